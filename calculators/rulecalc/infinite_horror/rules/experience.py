"""The price of improving a character (經驗值)."""

from typing import Literal

Purchase = Literal["attribute", "skill", "feat"]

XP_PER_ATTRIBUTE = 4
POINTS_PER_ATTRIBUTE = 200
XP_PER_SKILL = 2
LEAST_SKILL_XP = 1
NEW_SKILL_XP = 3
NEW_SKILL_POINTS = 100
"""These 獎勵點 bring a new skill down to `LEAST_SKILL_XP`."""
XP_PER_FEAT_LEVEL = 3


def step_xp(kind: Purchase, current: int) -> int:
    """Return the XP of one step up from `current`."""
    match kind:
        case "attribute":
            return XP_PER_ATTRIBUTE * current
        case "skill":
            return max(XP_PER_SKILL * (current - 1), LEAST_SKILL_XP) if current else NEW_SKILL_XP
        case "feat":
            return XP_PER_FEAT_LEVEL * (current + 1)


def total_xp(kind: Purchase, current: int, target: int) -> int:
    return sum(step_xp(kind, level) for level in range(current, target))


def attribute_points(current: int, target: int) -> int:
    """Return the 獎勵點 that buy an attribute in place of XP."""
    return POINTS_PER_ATTRIBUTE * sum(range(current, target))
