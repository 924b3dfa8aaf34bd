"""How much a character can carry (負重), in kilograms."""

from fractions import Fraction
from typing import NamedTuple

from rulecalc.infinite_horror.rules.ranks import listed
from rulecalc.infinite_horror.rules.size import size_class


class Loads(NamedTuple):
    light: int
    medium: int
    heavy: int


BY_STRENGTH = {
    0: Loads(0, 0, 0),
    1: Loads(13, 26, 40),
    2: Loads(16, 33, 50),
    3: Loads(21, 43, 65),
    4: Loads(29, 58, 88),
    5: Loads(37, 76, 115),
    6: Loads(50, 100, 150),
    7: Loads(66, 133, 200),
    8: Loads(86, 173, 260),
    9: Loads(126, 233, 350),
    10: Loads(153, 306, 460),
    12: Loads(200, 400, 600),
}
STRENGTH_PER_MULTIPLE = 10
UNLISTED_MULTIPLE = 12
SIZE_MULTIPLES = {
    "tiny": Fraction(1, 2),
    "small": Fraction(3, 4),
    "medium": Fraction(1),
    "large": Fraction(2),
    "huge": Fraction(4),
    "gargantuan": Fraction(8),
    "colossal": Fraction(16),
}
KILOGRAMS_BY_RANK = (0, 500, 1000, 2000, 4000, 8000)


def table_loads(strength: int) -> Loads:
    """Return a row of the table, or twelve times the loads of ten 力量 less."""
    if strength in BY_STRENGTH:
        return BY_STRENGTH[strength]
    weaker = table_loads(strength - STRENGTH_PER_MULTIPLE)
    return Loads(*(limit * UNLISTED_MULTIPLE for limit in weaker))


def size_multiple(size: int) -> Fraction:
    return SIZE_MULTIPLES[size_class(size).category]


def legendary_load(strength: int) -> int:
    return listed(KILOGRAMS_BY_RANK, strength)


def load_limits(strength: int, size: int) -> Loads:
    multiple, extra = size_multiple(size), legendary_load(strength)
    return Loads(*(int(limit * multiple) + extra for limit in table_loads(strength)))
