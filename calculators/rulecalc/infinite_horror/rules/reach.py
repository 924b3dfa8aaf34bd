"""Size from length, and how far a weapon reaches (觸及)."""

from fractions import Fraction
from math import ceil
from typing import Literal

from rulecalc.infinite_horror.rules.size import size_class

WeaponReach = Literal["length", "steps"]

CM_PER_SIZE = 40
STEPPED_REACH = (0, 0, 0, 0, 1, 2, 2)
"""The metres that a weapon adds under the `steps` ruling, by its size."""


def largest_stepped() -> int:
    return len(STEPPED_REACH) - 1


def size_of_length(centimeters: Fraction) -> int:
    return max(ceil(centimeters / CM_PER_SIZE), 1)


def is_left_to_st(weapon_size: int, ruling: WeaponReach) -> bool:
    return ruling == "steps" and weapon_size > largest_stepped()


def added_reach(weapon_size: int, ruling: WeaponReach) -> Fraction:
    """Return the metres that a weapon adds, or the least that it adds where the ST decides."""
    if ruling == "length":
        return Fraction(weapon_size * CM_PER_SIZE, 100)
    return Fraction(STEPPED_REACH[min(weapon_size, largest_stepped())])


def armed_reach(size: int, weapon_size: int, ruling: WeaponReach) -> Fraction:
    return size_class(size).reach + added_reach(weapon_size, ruling)
