"""Willpower (意志力): the size of the pool, and what one point buys."""

from rulecalc.infinite_horror.rules.ranks import legendary_rank

WILLPOWER_DICE = 3
WILLPOWER_DEFENSE = 3


def will_value(resolve: int, composure: int) -> int:
    """Return 意志值, which is fixed, unlike the points that are spent."""
    return resolve + composure


def willpower_maximum(resolve: int, composure: int) -> int:
    return will_value(resolve, composure) + legendary_rank(resolve) + legendary_rank(composure)
