"""Figures that follow from the attributes (衍生屬性). Health and speed are in `size`."""

from fractions import Fraction

from rulecalc.infinite_horror.rules.defense import Defense
from rulecalc.infinite_horror.rules.ranks import legendary_rank
from rulecalc.infinite_horror.rules.size import size_modifiers

METERS_PER_SQUARE = Fraction("1.6")
SENSE_METERS_PER_POINT = 10
SENSE_METERS_PER_RANK = 20
VAGUE_RANGE_MULTIPLE = 10


def squares(speed: int) -> int:
    """Return the squares of one move. Each move is rounded down by itself."""
    return speed // METERS_PER_SQUARE


def base_defense(dexterity: int, perception: int, armor: int = 0) -> int:
    return max(min(dexterity, perception) - armor, 0)


def body_defense(dexterity: int, perception: int, size: int, armor: int = 0) -> Defense:
    """Return the defence that needs no gear or action. 感知's rank is 洞察, so `other`."""
    by_size = size_modifiers(size)
    return Defense(
        base=base_defense(dexterity, perception, armor),
        dodge=legendary_rank(dexterity) + by_size.dodge,
        natural=by_size.natural_defense,
        other=legendary_rank(perception),
    )


def defense_successes(dexterity: int, perception: int) -> int:
    return legendary_rank(dexterity) + legendary_rank(perception)


def sense_range(perception: int) -> int:
    return SENSE_METERS_PER_POINT * perception + SENSE_METERS_PER_RANK * legendary_rank(perception)


def vague_range(perception: int) -> int:
    return sense_range(perception) * VAGUE_RANGE_MULTIPLE
