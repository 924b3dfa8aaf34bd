"""The fifth-edition facts that the setting assumes (SRD 5.1)."""

from typing import Literal

HIGHEST_LEVEL = 20
PASSIVE_BASE = 10
SAVE_DC_BASE = 8

Ability = Literal["str", "dex", "con", "int", "wis", "cha"]


def proficiency_bonus(level: int) -> int:
    """Return +2 at level 1, and one more at 5, 9, 13 and 17."""
    return 2 + (level - 1) // 4


def passive_score(modifier: int) -> int:
    return PASSIVE_BASE + modifier


def save_dc(level: int, modifier: int) -> int:
    """Return the DC of a save that a character forces, by fanning or with a targeted strike."""
    return SAVE_DC_BASE + proficiency_bonus(level) + modifier
