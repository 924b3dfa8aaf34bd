"""What changes at the table: resolve, stress, hit points and hit dice."""

from dataclasses import dataclass, replace
from typing import Annotated, Literal

from rulecalc.core import FieldError, Input, Message, say
from rulecalc.gothic_earth.fields import MOST_POINTS
from rulecalc.gothic_earth.rules import resolve as pool
from rulecalc.gothic_earth.rules.basics import HIGHEST_LEVEL
from rulecalc.gothic_earth.rules.stress import HIGHEST_STRESS
from rulecalc.gothic_earth.sheet import Sheet
from rulecalc.gothic_earth.stress_levels import stress_effect
from rulecalc.table import Change, Gauge, Status

_RESTS = {"none": "没有", "short": "短休", "long": "长休"}
_POOLS = {"hit_points": "生命值", "resolve": "毅力", "hit_dice": "生命骰"}


@dataclass(frozen=True)
class State:
    hit_points: Annotated[int, Input("当前生命值", 0, MOST_POINTS, start="", unit="点")]
    resolve: Annotated[int, Input("当前毅力", 0, 99, start="", unit="点")]
    stress: Annotated[int, Input("当前压力", 0, HIGHEST_STRESS, start="", unit="级")]
    hit_dice: Annotated[int, Input("剩下的生命骰", 0, HIGHEST_LEVEL, start="", unit="颗")]
    rested: Annotated[
        Literal["none", "short", "long"], Input("刚完成的休息", start="none", options=_RESTS)
    ]
    bandaged: Annotated[bool, Input("这次休息已包扎", start=False)]


def _maximums(sheet: Sheet) -> dict[str, int]:
    return {
        "hit_points": sheet.max_hit_points,
        "resolve": pool.maximum_resolve(sheet.level),
        "hit_dice": sheet.level,
    }


def armor_class(sheet: Sheet, resolve: int) -> int:
    if sheet.worn_armor_class is not None:
        return sheet.worn_armor_class
    return pool.armor_class(sheet.level, sheet.dexterity, resolve)


def moved(label: Message, before: int, after: int) -> Message:
    template = "{label} {before} → {after}" if before != after else "{label}仍是 {after}"
    return say(template, label=label, before=before, after=after)


def effect_step(stress: int) -> Message:
    return say("压力 {n} 级：{effect}。", n=stress, effect=stress_effect(stress))


def start(sheet: Sheet) -> State:
    return State(**_maximums(sheet), stress=0, rested="none", bandaged=False)


def check(sheet: Sheet, state: State) -> None:
    for name, most in _maximums(sheet).items():
        if getattr(state, name) > most:
            raise FieldError(name, say("这名角色的上限是 {most}。", most=most))


def refit(old: Sheet, new: Sheet, state: State) -> Change[State]:
    """A higher maximum brings its new points with it, and a lower one caps what is left."""
    steps = []
    for name, most in _maximums(new).items():
        before = getattr(state, name)
        after = min(most, before + max(0, most - _maximums(old)[name]))
        if after != before:
            state = replace(state, **{name: after})  # type: ignore[arg-type]
            change = moved(_POOLS[name], before, after)
            steps.append(say("上限变为 {most}，{change}。", most=most, change=change))
    return Change(state, "修改角色卡", tuple(steps))


def status(sheet: Sheet, state: State) -> Status:
    hit_points, resolve, hit_dice = (
        Gauge(name, _POOLS[name], getattr(state, name), most, alarming=not getattr(state, name))
        for name, most in _maximums(sheet).items()
    )
    detached = state.stress == HIGHEST_STRESS
    stress = Gauge("stress", "压力", state.stress, HIGHEST_STRESS, alarming=detached)
    armor = Gauge("armor_class", "AC", armor_class(sheet, state.resolve))
    effect = effect_step(state.stress)
    warnings: list[Message] = [effect] if detached else []
    if state.resolve == 1 and (loss := armor_at_stake(sheet)):
        warnings.append(say("只剩 1 点毅力，再花掉，{loss}。", loss=loss))
    return Status(
        (hit_points, resolve, stress, hit_dice, armor),
        notes=(effect,) if state.stress and not detached else (),
        warnings=tuple(warnings),
    )


def armor_at_stake(sheet: Sheet) -> Message:
    """Say what the last point of resolve is worth, or nothing to a character in armour."""
    held, spent = armor_class(sheet, 1), armor_class(sheet, 0)
    return say("AC 从 {held} 降到 {spent}", held=held, spent=spent) if spent < held else ""


def consequences(sheet: Sheet, before: State, after: State) -> tuple[Message, ...]:
    warnings: list[Message] = []
    loss = armor_at_stake(sheet)
    if before.resolve and not after.resolve:
        if loss:
            warnings.append(say("毅力花光，无甲毅力失效：{loss}。", loss=loss))
        warnings.append("没有毅力，恐惧或惊骇豁免再失败就扛不住了。")
    if after.resolve and not before.resolve and loss:
        armor = armor_class(sheet, after.resolve)
        warnings.append(say("无甲毅力重新生效，AC 回到 {armor}。", armor=armor))
    if before.stress < after.stress == HIGHEST_STRESS:
        warnings.append("陷入出神：别人魅力检定成功后提出的建议，你会像中了暗示术一样照做。")
    if before.stress < after.stress == HIGHEST_STRESS - 1:
        warnings.append("再承受 1 级压力就会陷入出神。")
    return tuple(warnings)
