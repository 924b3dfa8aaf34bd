"""Health boxes and held breath through an evening's play."""

from dataclasses import replace
from typing import Annotated

from rulecalc.core import FieldError, Input, Message, say
from rulecalc.infinite_horror import tracker_breath, tracker_state
from rulecalc.infinite_horror.damage import (
    STATE_NAMES,
    health_summary,
)
from rulecalc.infinite_horror.health import health
from rulecalc.infinite_horror.rules.health import Health
from rulecalc.infinite_horror.sheet import Sheet
from rulecalc.infinite_horror.tracker_state import State
from rulecalc.table import Change, Tracker, event

Bashing = Annotated[int, Input("衝擊（B）", 0, 9999, suffixes="B")]
Lethal = Annotated[int, Input("嚴重（L）", 0, 9999, suffixes="L")]
Aggravated = Annotated[int, Input("惡性（A）", 0, 9999, suffixes="A")]


def _headline(verb: Message, points: tuple[int, int, int], after: Health) -> Message:
    if not any(points):
        raise FieldError("bashing", "請至少填一種傷害。")
    return say(
        "{verb} {damage}：{state}（{held}）",
        verb=verb,
        damage=tuple(f"{n}{letter}" for n, letter in zip(points, "BLA", strict=True) if n),
        state=STATE_NAMES[after.state],
        held=health_summary(after),
    )


@event("受到傷害", "填實際受到的點數。")
def take_damage(
    sheet: Sheet, state: State, bashing: Bashing = 0, lethal: Lethal = 0, aggravated: Aggravated = 0
) -> Change[State]:
    points = (bashing, lethal, aggravated)
    after = state.health(sheet).take(*points)
    working = health(sheet.boxes, state.bashing, state.lethal, state.aggravated, *points).steps
    return Change(state.with_health(after), _headline("受到", points, after), working)


@event("治療", "填要清掉幾格。能治多少，看所用的能力或由 ST 決定。")
def heal(
    sheet: Sheet, state: State, bashing: Bashing = 0, lethal: Lethal = 0, aggravated: Aggravated = 0
) -> Change[State]:
    points = {"bashing": bashing, "lethal": lethal, "aggravated": aggravated}
    for kind, healed in points.items():
        if healed > getattr(state, kind):
            raise FieldError(kind, say("這種傷害只有 {held} 格。", held=getattr(state, kind)))
    after = replace(state, **{kind: getattr(state, kind) - n for kind, n in points.items()})
    headline = _headline("治好", (bashing, lethal, aggravated), after.health(sheet))
    return Change(after, headline, ("治好的格子變回完好。",))


TRACKER = Tracker(
    state_type=State,
    start=tracker_state.start,
    check=tracker_state.check,
    refit=tracker_state.refit,
    status=tracker_state.status,
    consequences=tracker_state.consequences,
    events=(take_damage, heal, tracker_breath.hold_breath, tracker_breath.breathe),
)
