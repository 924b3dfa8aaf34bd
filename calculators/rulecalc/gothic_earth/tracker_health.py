"""Events that take or restore hit points."""

from dataclasses import replace
from typing import Annotated

from rulecalc.core import Input, Message, say
from rulecalc.gothic_earth import healing
from rulecalc.gothic_earth.d20 import D20
from rulecalc.gothic_earth.fields import MOST_POINTS
from rulecalc.gothic_earth.rules import healing as rules
from rulecalc.gothic_earth.sheet import Sheet
from rulecalc.gothic_earth.tracker_state import State, moved
from rulecalc.table import Change, Dice, event

Rolled = Annotated[
    int | None, Input("掷出的治疗量", 0, MOST_POINTS, unit="点", hint="留空就替你掷。")
]


@event("受到伤害", "每个来源的每次伤害分开记，才能判断致命创伤。")
def take_damage(
    sheet: Sheet,
    state: State,
    damage: Annotated[int, Input("伤害", 1, MOST_POINTS, start="", unit="点")],
) -> Change[State]:
    left = max(0, state.hit_points - damage)
    change = moved("生命值", state.hit_points, left)
    return Change(
        replace(state, hit_points=left, rested="none", bandaged=False),
        say("受到 {damage} 点伤害：{change}", damage=damage, change=change),
        warnings=() if left else (_at_zero(sheet, state.hit_points, damage),),
    )


def _at_zero(sheet: Sheet, hit_points: int, damage: int) -> Message:
    if rules.kills_outright(damage, hit_points, sheet.max_hit_points):
        return healing.death_warning(damage - hit_points, sheet.max_hit_points)
    if not rules.is_devastating(damage, hit_points):
        return "生命值是 0，但这次伤害不触发致命创伤。"
    dc = rules.injury_dc(damage)
    odds: Message = ""
    if sheet.save_con is not None:
        odds = say("，成功率 {chance:%}", chance=D20(sheet.save_con).chance(dc))
    return say(
        "致命创伤：做一次 DC {dc} 的体质豁免{odds}。"
        "成功就点“承受压力”记 1 级，失败要掷毁灭性创伤表。",
        dc=dc,
        odds=odds,
    )


def _heal(sheet: Sheet, state: State, healed: int) -> Change[State]:
    after = rules.heal(state.hit_points, healed, sheet.max_hit_points)
    _, steps = healing.healing_outcome(healed, state.hit_points, sheet.max_hit_points)
    return Change(replace(state, hit_points=after), moved("生命值", state.hit_points, after), steps)


def heal_by_dice(
    sheet: Sheet, state: State, healing_dice: healing.HealingDice, healed: int | None, dice: Dice
) -> Change[State]:
    """Heal by the total that the player rolled, or roll it for them."""
    healing_dice.check(healed)
    if healed is not None:
        return _heal(sheet, state, healed)
    faces = tuple(die.face for die in healing_dice.roll().throw(dice).dice)
    total = sum(map(healing_dice.healed_by, faces))
    change = _heal(sheet, state, total)
    step = say("替你掷出 {faces}，共恢复 {total} 点。", faces=faces, total=total)
    return replace(change, steps=(step, *change.steps))


@event("接受治疗", "法术、药水等其他来源的治疗。")
def receive_healing(
    sheet: Sheet,
    state: State,
    healed: Annotated[int, Input("恢复的生命值", 1, MOST_POINTS, start="", unit="点")],
) -> Change[State]:
    change = _heal(sheet, state, healed)
    return replace(change, headline=say("接受治疗：{change}", change=change.headline))
