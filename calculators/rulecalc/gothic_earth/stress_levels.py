"""How stress rises and falls (压力), and what each level does to a d20."""

from typing import Literal

from rulecalc.core import Message, say
from rulecalc.gothic_earth.basics import ABILITIES, Ability
from rulecalc.gothic_earth.d20 import D20

RecoveryOrder = Literal["calm-first", "halve-first"]

HIGHEST_STRESS = 7
"""The level at which a creature is detached (出神)."""
CALM_MINUTES_PER_LEVEL = 10

_MENTAL = ("int", "wis", "cha")
_SAVE_DISADVANTAGE_FROM = 4
_CHECK_DISADVANTAGE_FROM = {"int": 4, "cha": 5, "wis": 6}


def gain_stress(stress: int, gain: int) -> int:
    return min(HIGHEST_STRESS, stress + gain)


def stress_after_calm(stress: int, minutes: int) -> int:
    return max(0, stress - minutes // CALM_MINUTES_PER_LEVEL)


def stress_after_rest(
    stress: int, calm_minutes: int = 0, order: RecoveryOrder = "calm-first"
) -> int:
    """Return the stress after a rest of either length, with its calm time."""
    if order == "calm-first":
        return stress_after_calm(stress, calm_minutes) // 2
    return stress_after_calm(stress // 2, calm_minutes)


def save_penalty(stress: int) -> int:
    """Return 0 or less. Levels do not stack, so the penalty ends where disadvantage starts."""
    return -stress if stress < _SAVE_DISADVANTAGE_FROM else 0


def stress_effect(stress: int) -> Message:
    """Return all that a level does, as a clause."""
    if not stress:
        return "没有任何影响"
    if save_penalty(stress):
        return say("智力、感知、魅力豁免 {penalty}", penalty=save_penalty(stress))
    if stress == HIGHEST_STRESS:
        return "陷入出神，智力、感知、魅力的豁免和检定都有劣势，别人对其做魅力检定有优势"
    checks = tuple(ABILITIES[name] for name in _MENTAL if stress >= _CHECK_DISADVANTAGE_FROM[name])
    return say("智力、感知、魅力豁免有劣势，{checks}检定也有劣势", checks=checks)


def saving_throw(ability: Ability, die: D20, stress: int) -> D20:
    """Return a save's die once the roller's stress has acted on it."""
    if not stress:
        return die
    if ability not in _MENTAL:
        return die.changed(say("压力不影响{ability}豁免。", ability=ABILITIES[ability]))
    if penalty := save_penalty(stress):
        reason = say("压力 {stress} 级：这项豁免 {penalty}。", stress=stress, penalty=penalty)
        return die.changed(reason, modifier=penalty)
    reason = say("压力 {stress} 级：这项豁免有劣势，但没有减值。", stress=stress)
    return die.changed(reason, disadvantage=True)


def ability_check(ability: Ability, die: D20, stress: int, target_stress: int = 0) -> D20:
    """Return a check's die once the stress of the roller, and of any target, has acted on it."""
    if ability in _MENTAL and stress >= _CHECK_DISADVANTAGE_FROM[ability]:
        reason = say(
            "自己有 {stress} 级压力：{ability}检定有劣势。",
            stress=stress,
            ability=ABILITIES[ability],
        )
        die = die.changed(reason, disadvantage=True)
    if ability == "cha" and target_stress == HIGHEST_STRESS:
        die = die.changed("对方压力 7 级，处于出神：对其做魅力检定有优势。", advantage=True)
    return die
