"""The bonus actions of a social contest: 评估, 安抚 and 威胁."""

from fractions import Fraction

from rulecalc.gothic_earth.rules.basics import passive_score, proficiency_bonus
from rulecalc.gothic_earth.rules.d20 import D20
from rulecalc.gothic_earth.rules.stress import gain_stress

ASSESS_RANGE_FEET = 15
REASSURE_DC_BASE = 13
REASSURE_RELIEF = 1
THREATEN_DC_BASE = 9
THREATEN_STRESS = 1


def assess_dc(deception: int) -> int:
    return passive_score(deception)


def reassure_dc(stress: int) -> int:
    """Return the DC of your check, and then of the target's save. Both must pass."""
    return REASSURE_DC_BASE + stress


def reassure_chance(check: D20, save: D20, stress: int) -> Fraction:
    return check.chance(reassure_dc(stress)) * save.chance(reassure_dc(stress))


def reassured(check_passed: bool | None, save_passed: bool | None) -> bool | None:
    """Return None while a roll that matters is still to come."""
    return False if save_passed is False else check_passed and save_passed


def stress_after_reassuring(stress: int, passed: bool) -> int:
    return max(0, stress - REASSURE_RELIEF) if passed else stress


def threaten_dc(level: int, modifier: int, skilled: bool) -> int:
    return THREATEN_DC_BASE + modifier + (proficiency_bonus(level) if skilled else 0)


def threatening_damage(damage: int) -> int:
    return damage // 2


def stress_after_threat(stress: int, saved: bool) -> int:
    return stress if saved else gain_stress(stress, THREATEN_STRESS)
