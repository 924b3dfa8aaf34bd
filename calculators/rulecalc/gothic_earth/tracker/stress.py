"""Events that raise or lower stress."""

from dataclasses import replace
from typing import Annotated

from rulecalc.core import FieldError, Input, Message, say
from rulecalc.gothic_earth.rules.stress import (
    CALM_MINUTES_PER_LEVEL,
    HIGHEST_STRESS,
    gain_stress,
    stress_after_calm,
)
from rulecalc.gothic_earth.tracker.sheet import Sheet
from rulecalc.gothic_earth.tracker.state import State, effect_step, moved
from rulecalc.table import Change, event

MOST_MINUTES = 99_999


def _to_level(state: State, stress: int, cause: Message, reason: Message) -> Change[State]:
    headline = say("{cause}：{change}", cause=cause, change=moved("压力", state.stress, stress))
    return Change(replace(state, stress=stress), headline, (reason, effect_step(stress)))


@event("承受压力", "豁免失败、被施压或被威胁时，照效应写明的级数填。")
def take_stress(
    sheet: Sheet, state: State, levels: Annotated[int, Input("承受的压力", 1, 99, unit="级")] = 1
) -> Change[State]:
    cause = say("承受 {levels} 级压力", levels=levels)
    reason = say("压力逐级累加，最高 {top} 级。", top=HIGHEST_STRESS)
    return _to_level(state, gain_stress(state.stress, levels), cause, reason)


@event(
    "平静一阵",
    say(
        "压力没有增加、也没接触压力源的一整段时间，每满 {n} 分钟降 1 级。", n=CALM_MINUTES_PER_LEVEL
    ),
)
def stay_calm(
    sheet: Sheet,
    state: State,
    minutes: Annotated[int, Input("连续平静的时间", 1, MOST_MINUTES, unit="分钟")] = 10,
) -> Change[State]:
    cause = say("平静 {minutes} 分钟", minutes=minutes)
    reason = say("连续平静每满 {n} 分钟，压力降 1 级；零头不算。", n=CALM_MINUTES_PER_LEVEL)
    return _to_level(state, stress_after_calm(state.stress, minutes), cause, reason)


@event("被安抚成功")
def be_reassured(sheet: Sheet, state: State) -> Change[State]:
    if not state.stress:
        raise FieldError("stress", "现在没有压力。")
    reason = "同伴的检定和你的感知豁免都成功，压力降 1 级。"
    return _to_level(state, state.stress - 1, "安抚", reason)
