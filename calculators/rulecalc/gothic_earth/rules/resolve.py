"""How much resolve a character holds, spends and regains (毅力), and the armour that it gives."""

from typing import Literal

from rulecalc.gothic_earth.rules.basics import proficiency_bonus

Rounding = Literal["down", "up"]
RESOLVE_HEALING_DIE = 4
ARMOR_BASE = 10
RESOLUTE_ARMOR_BASE = 11
BUY_OFF_COST = 1
BUY_OFF_STRESS = 1
"""A failed save against fear or horror is bought off with resolve, for stress in its place."""


def maximum_resolve(level: int) -> int:
    return level + proficiency_bonus(level)


def spend_limit(level: int) -> int:
    """Return the most resolve that one use of a feature may spend."""
    return proficiency_bonus(level)


def long_rest_resolve(level: int, rounding: Rounding = "down") -> int:
    """Return half the maximum: what a long rest returns to a pool with room for it."""
    return (maximum_resolve(level) + (rounding == "up")) // 2


def resolve_after_long_rest(level: int, current: int, rounding: Rounding = "down") -> int:
    return min(maximum_resolve(level), current + long_rest_resolve(level, rounding))


def armor_class(level: int, dexterity: int, resolve: int, worn: int | None = None) -> int:
    """Return the armour class. Armour or a shield gives `worn`, and resolve then adds nothing."""
    if worn is not None:
        return worn
    if resolve:
        return RESOLUTE_ARMOR_BASE + dexterity + proficiency_bonus(level)
    return ARMOR_BASE + dexterity
