"""A contest of wills (施压): the check's total is the DC of the target's save."""

from fractions import Fraction
from itertools import pairwise

from rulecalc.gothic_earth.rules.d20 import D20

MARGINS = (1, 5, 10)
"""How far a save must fall short for one, two and three levels of stress."""


def stress_inflicted(check: int, save: int) -> int:
    return sum(check - save >= margin for margin in MARGINS)


def highest_saves(check: int) -> list[int]:
    """Return the highest save that takes one, two and three levels."""
    return [check - margin for margin in MARGINS]


def odds_against(check: int, save: D20) -> list[Fraction]:
    """Return the chance of 0, 1, 2 and 3 levels once the check is rolled."""
    at_least = [save.fail_chance(highest + 1) for highest in highest_saves(check)]
    return [some - more for some, more in pairwise([Fraction(1), *at_least, Fraction(0)])]


def odds_before_rolling(check: D20, save: D20) -> list[Fraction]:
    by_total = [(chance, odds_against(total, save)) for total, chance in check.totals().items()]
    return [
        sum((chance * odds[levels] for chance, odds in by_total), Fraction())
        for levels in range(len(MARGINS) + 1)
    ]
