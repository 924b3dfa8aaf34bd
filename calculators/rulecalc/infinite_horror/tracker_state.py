"""What changes at the table: the damage in the health boxes, and held breath."""

from dataclasses import dataclass, replace
from typing import Annotated

from rulecalc.core import FieldError, Input, Message, say
from rulecalc.infinite_horror.breath import STAGES
from rulecalc.infinite_horror.common_inputs import AGGRAVATED, BASHING, LETHAL
from rulecalc.infinite_horror.damage import (
    STATE_NAMES,
    checked_health,
    health_figure,
    health_summary,
)
from rulecalc.infinite_horror.rules.breath import breath_dc, free_rounds
from rulecalc.infinite_horror.rules.checks import stamina_check
from rulecalc.infinite_horror.rules.health import Health
from rulecalc.infinite_horror.sheet import Sheet
from rulecalc.table import Change, Gauge, Status

_DROWNING = Input("溺水第幾輪", 0, len(STAGES), start="", hint="沒有溺水就是 0。")


@dataclass(frozen=True)
class State:
    bashing: Annotated[int, replace(BASHING, start="")]
    lethal: Annotated[int, replace(LETHAL, start="")]
    aggravated: Annotated[int, replace(AGGRAVATED, start="")]
    breath_rounds: Annotated[int, Input("已閉氣的時間", 0, 99_999, start="", unit="輪")]
    drowning: Annotated[int, _DROWNING]

    def health(self, sheet: Sheet) -> Health:
        return checked_health(sheet.boxes, self.bashing, self.lethal, self.aggravated)

    def derived(self, sheet: Sheet) -> dict[str, int]:
        return {"intact": self.health(sheet).intact}

    def with_health(self, health: Health) -> "State":
        return replace(
            self, bashing=health.bashing, lethal=health.lethal, aggravated=health.aggravated
        )


def start(sheet: Sheet) -> State:
    return State(bashing=0, lethal=0, aggravated=0, breath_rounds=0, drowning=0)


def check(sheet: Sheet, state: State) -> None:
    try:
        state.health(sheet)
    except FieldError as error:
        # The state has no field for the boxes, so the fault is laid on the damage.
        raise FieldError("bashing", error.message) from error


def refit(old: Sheet, new: Sheet, state: State) -> Change[State]:
    before = state.health(old)
    after = before.resized(new.boxes)
    steps: list[Message] = []
    if new.boxes != old.boxes:
        steps.append(say("生命值：{before} → {after} 格", before=old.boxes, after=new.boxes))
    if new.boxes < old.boxes:
        template = "照體積變小的規則，從最接近完好的格子開始移除，剩下{held}。"
        steps.append(say(template, held=health_summary(after)))
    return Change(state.with_health(after), "修改角色卡", tuple(steps))


def status(sheet: Sheet, state: State) -> Status:
    health = state.health(sheet)
    grave = health.state in ("dying", "dead")
    free = free_rounds(sheet.stamina)
    air = max(0, free - state.breath_rounds)
    gauges = (
        Gauge("state", "狀態", STATE_NAMES[health.state], alarming=grave),
        Gauge("intact", "完好的格子", health.intact, health.boxes, alarming=not health.intact),
        Gauge("breath", "還能閉氣（輪）", air, free, alarming=not air),
    )
    speed = say("基礎速度 {speed} 米。", speed=sheet.speed)
    in_danger = health.state != "dead" and (state.drowning or not air)
    return Status(
        gauges,
        (health_figure(health, "生命槽"),),
        notes=(speed,),
        warnings=(next_round(sheet, state),) if in_danger else (),
    )


def next_round(sheet: Sheet, state: State) -> Message:
    """Say what one more round without air would bring."""
    if state.drowning == len(STAGES):
        return "已經溺斃。"
    if state.drowning:
        now, following = STAGES[state.drowning - 1 : state.drowning + 1]
        return say(
            "正在溺水，已經{now}；再一輪沒有空氣就{following}。", now=now, following=following
        )
    number = state.breath_rounds + 1
    dc = breath_dc(sheet.stamina, number)
    if dc is None:
        left = free_rounds(sheet.stamina) - state.breath_rounds
        return say("還能閉氣 {left} 輪，之後每輪都要做耐力檢定。", left=left)
    return say(
        "閉氣的第 {number} 輪要做耐力檢定：DC {dc}，成功率 {chance:%}，失敗就昏迷。",
        number=number,
        dc=dc,
        chance=stamina_check(sheet.stamina).chance(dc),
    )


def consequences(sheet: Sheet, before: State, after: State) -> tuple[Message, ...]:
    health = after.health(sheet)
    if health.state == "dead":
        return ("每一格都是惡性傷害：角色死亡。",)
    if health.state == "dying":
        template = "沒有完好的格子，也沒有衝擊傷害：瀕死。再受 {points} 點任何傷害就會死亡。"
        return (say(template, points=health.lethal),)
    if after.drowning > before.drowning:
        return (next_round(sheet, after),)
    if health.intact or before.with_health(health) == before:
        return ()
    return ("沒有完好的格子了，再受的傷害會讓舊傷加重。",)
