"""How a character's attribute and skill become a check (骰池)."""

from typing import Literal

from rulecalc.infinite_horror.rules.dice import (
    SIDES,
    UNTRAINED_LOSS,
    Check,
    attribute_bonus,
    skill_bonus,
)
from rulecalc.infinite_horror.rules.ranks import legendary_rank

SkillKind = Literal["none", "physical", "social", "mental"]


def fails_outright(skill: int, kind: SkillKind) -> bool:
    """A mental skill at 0 is not rolled at all."""
    return kind == "mental" and not skill


def skill_check(
    attribute: int,
    skill: int,
    kind: SkillKind,
    *,
    dice: int = 0,
    again: int = SIDES,
    presence: int = 1,
) -> Check:
    """Return attribute + skill, with `dice` more or fewer. Ask `fails_outright` first."""
    return Check(
        pool=attribute + skill + dice,
        again=again,
        bonus=attribute_bonus(attribute) + skill_bonus(skill),
        loss=0 if skill else UNTRAINED_LOSS.get(kind, 0),
        luck=legendary_rank(presence),
    )


def strength_dice(strength: int) -> int:
    """Return the dice that any roll on 力量 gains. 智力 and 耐力 gain none."""
    return legendary_rank(strength)


def athletics_check(
    strength: int, athletics: int, *, dice: int = 0, again: int = SIDES, presence: int = 1
) -> Check:
    """Return the 力量 + 運動 check that climbs, swims and jumps."""
    dice += strength_dice(strength)
    return skill_check(strength, athletics, "physical", dice=dice, again=again, presence=presence)


def stamina_check(stamina: int) -> Check:
    return Check(stamina, bonus=attribute_bonus(stamina))
