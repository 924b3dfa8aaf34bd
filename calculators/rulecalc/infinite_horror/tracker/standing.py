"""A creature's defence as it stands now, under its conditions and stances."""

from dataclasses import dataclass, replace
from typing import Self

from rulecalc.core import Message, say
from rulecalc.infinite_horror.rules import maneuvers
from rulecalc.infinite_horror.rules.defense import Defense, Situation, Standing
from rulecalc.infinite_horror.tracker.conditions import NAMES
from rulecalc.infinite_horror.tracker.derived import defense_sum, total
from rulecalc.infinite_horror.tracker.rolls import hindrances
from rulecalc.infinite_horror.tracker.sheet import Sheet
from rulecalc.infinite_horror.tracker.state import State


@dataclass(frozen=True)
class Guard:
    own: Defense
    situation: Situation
    changes: dict[str, int]
    """What comes off the whole of it, by name."""
    causes: tuple[Message, ...]
    """What has lowered its agile part."""
    successes: int
    """The 防禦附加成功 that it has left."""

    @classmethod
    def of(cls, sheet: Sheet, state: State) -> Self:
        held, unguarded = state.held, state.having(sheet, "unguarded")
        slowed = hindrances(sheet, state, ["agile_defense"])
        situation = Situation(
            attacks=state.attacks * (2 if "deaf" in state.states(sheet) else 1),
            full_defense="full_defense" in held,
            agile_penalty=-sum(slowed.values()),
            unguarded=bool(unguarded),
        )
        changes = hindrances(sheet, state, ["defense"]) | {
            NAMES["all_out"]: maneuvers.ALL_OUT_DEFENSE if "all_out" in held else 0,
            NAMES["charging"]: -held.get("charging", 0),
        }
        causes: list[Message] = [say("{name} {n}", name=name, n=n) for name, n in slowed.items()]
        causes += [say("這一輪已被攻擊 {n} 次", n=state.attacks)] if state.attacks else []
        causes += [NAMES["full_defense"]] if situation.full_defense else []
        left = max(sheet.figures.defense_successes.value - state.successes_spent, 0)
        return cls(
            replace(sheet.figures.parts, block=state.block, shield=state.shield(sheet)),
            situation,
            changes,
            tuple(NAMES[name] for name in unguarded) or tuple(causes),
            0 if unguarded else left,
        )

    @property
    def standing(self) -> Standing:
        other = self.own.other + sum(self.changes.values())
        return replace(self.own, other=other).against(self.situation)

    def working(self) -> Message:
        met = self.situation
        traits = {"高速": met.high_speed, "破甲": met.piercing, "意志力": met.willpower_defense}
        causes = (
            *self.causes,
            *(say("{name} {n}", name=name, n=n) for name, n in traits.items() if n),
            *(["接觸攻擊"] if met.touch else []),
            *([total(self.changes)] if any(self.changes.values()) else []),
        )
        template = "防禦：{parts}；計入{causes}後是 {n}。" if causes else "防禦：{parts} = {n}。"
        return say(template, parts=defense_sum(self.own), causes=causes, n=self.standing.total)
