"""Size from length, and how far a weapon reaches (觸及)."""

from fractions import Fraction
from math import ceil
from typing import Literal

from rulecalc.infinite_horror.rules.size import size_class

WeaponReach = Literal["length", "steps"]

CM_PER_SIZE = 40
METERS_PER_SIZE = Fraction(CM_PER_SIZE, 100)
STEPPED_REACH = (0, 0, 0, 0, 1, 2, 2)
"""The metres that a weapon adds under the `steps` ruling, by its size."""
LARGEST_STEPPED = len(STEPPED_REACH) - 1


def size_of_length(centimeters: Fraction) -> int:
    return max(ceil(centimeters / CM_PER_SIZE), 1)


def is_left_to_st(weapon_size: int, ruling: WeaponReach) -> bool:
    return ruling == "steps" and weapon_size > LARGEST_STEPPED


def added_reach(weapon_size: int, ruling: WeaponReach) -> Fraction:
    """Return the metres that a weapon adds, or the least that it adds where the ST decides."""
    if ruling == "length":
        return weapon_size * METERS_PER_SIZE
    return Fraction(STEPPED_REACH[min(weapon_size, LARGEST_STEPPED)])


def armed_reach(size: int, weapon_size: int, ruling: WeaponReach) -> Fraction:
    return size_class(size).reach + added_reach(weapon_size, ruling)
