"""The conditions' words, and what gives, ticks and ends them."""

from dataclasses import replace
from typing import Annotated

from rulecalc.core import FieldError, Input, Message, say
from rulecalc.gothic_earth.rules import conditions as rules
from rulecalc.gothic_earth.tracker.sheet import Sheet
from rulecalc.gothic_earth.tracker.state import State, moved
from rulecalc.table import Change, Condition, Effect, Shortcut, conditions, event, never

_HELPLESS = "力量和敏捷豁免必定失败，对它的攻击有优势"
_WORDS: dict[str, tuple[str, Message]] = {
    "prone": ("倒地", "攻击有劣势；5 英尺内对它的攻击有优势，更远则有劣势。起身花一半的速度。"),
    "frightened": ("恐惧", "看得见恐惧的来源时，攻击和属性检定有劣势；不能主动靠近它。"),
    "poisoned": ("中毒", "攻击和属性检定有劣势。"),
    "grappled": ("受擒", "速度是 0。擒抱者失能，或两者被分开，就结束。"),
    "restrained": ("束缚", "速度是 0，攻击和敏捷豁免有劣势，对它的攻击有优势。"),
    "blinded": ("目盲", "要用视觉的检定必定失败；攻击有劣势，对它的攻击有优势。"),
    "deafened": ("耳聋", "要用听觉的检定必定失败。"),
    "charmed": ("魅惑", "不能攻击或伤害魅惑者；魅惑者对它的社交检定有优势。"),
    "invisible": ("隐形", "攻击有优势，对它的攻击有劣势。"),
    "incapacitated": ("失能", "不能做动作或反应。"),
    "stunned": ("震慑", say("失能，不能移动；{it}。", it=_HELPLESS)),
    "paralyzed": ("麻痹", say("失能，不能移动；{it}，5 英尺内命中就是重击。", it=_HELPLESS)),
    "unconscious": ("昏迷", say("失能并倒地；{it}，5 英尺内命中就是重击。", it=_HELPLESS)),
    "petrified": ("石化", say("失能，不能移动；{it}；抵抗所有伤害，免疫毒素。", it=_HELPLESS)),
    "exhaustion": ("力竭", ""),
}
_EXHAUSTION = (
    "属性检定有劣势",
    "速度减半",
    "攻击和豁免有劣势",
    "生命值上限减半",
    "速度是 0",
    "死亡",
)
NAMES = {name: words[0] for name, words in _WORDS.items()}
end_condition = conditions.ending(NAMES)


def named(ids: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(NAMES[name] for name in ids)


def _rule(condition: Condition) -> Message:
    if condition.name == "exhaustion":
        return say("{levels}。", levels=_EXHAUSTION[: condition.points])
    return _WORDS[condition.name][1] if condition.name in _WORDS else ""


def effects(state: State) -> tuple[Effect, ...]:
    ease = Shortcut("降 1 级", "ease-exhaustion", {})
    return tuple(
        Effect(
            one.label(NAMES), _rule(one), (ease if one.points > 1 else conditions.end_button(one),)
        )
        for one in state.conditions
    )


@event("加上状态")
def add_condition(
    sheet: Sheet,
    state: State,
    condition: Annotated[str, Input("状态", options=NAMES | {"own": "自订"})] = "prone",
    rounds: conditions.Rounds = None,
    own_name: conditions.OwnName = "",
) -> Change[State]:
    """Exhaustion rises by one level."""
    name = conditions.chosen_name(condition, own_name)
    level = min(state.held.get(name, 0) + 1, len(rules.EXHAUSTION)) if name == "exhaustion" else 0
    if level and rounds:
        raise FieldError("rounds", "力竭不会按轮数结束，请把这一栏留空。")
    new = Condition(name, level, conditions.longer(state.conditions, name, rounds))
    after = replace(state, conditions=conditions.including(state.conditions, new))
    after = replace(after, hit_points=min(after.hit_points, after.maximum(sheet)))
    if rules.causes(after.held, "dead"):
        after = after.with_vitality(after.vitality.killed())
    steps = [_rule(new)] if name in NAMES else []
    if after.hit_points != state.hit_points:
        steps.append(moved("生命值", state.hit_points, after.hit_points))
    return Change(after, say("加上{name}", name=new.label(NAMES)), tuple(steps))


def _less_exhausted(state: State, levels: int) -> Change[State]:
    before = state.held.get("exhaustion", 0)
    level = max(before - levels, 0)
    left = conditions.without(state.conditions, ["exhaustion"])
    if level:
        left = conditions.including(state.conditions, Condition("exhaustion", level))
    return Change(replace(state, conditions=left), moved("力竭", before, level))


@event("力竭降 1 级", when=never)
def ease_exhaustion(sheet: Sheet, state: State) -> Change[State]:
    return _less_exhausted(state, 1)


def slept_off(state: State) -> Change[State]:
    """What a long rest ends: temporary hit points, and some exhaustion."""
    eased = _less_exhausted(state, rules.EXHAUSTION_REMOVED_BY_LONG_REST)
    steps: list[Message] = ["临时生命值消失。"] if state.temporary else []
    if "exhaustion" in state.held:
        steps.append(say("有吃有喝的长休：{change}。", change=eased.headline))
    return Change(replace(eased.state, temporary=0), "", tuple(steps))


def turn_begins(sheet: Sheet, state: State) -> Change[State]:
    reminders: list[Message] = []
    if state.vitality.is_dying:
        reminders.append("濒死，现在要做死亡豁免：点这一行的生命值。")
    elif helpless := rules.causes(state.held, "incapacitated"):
        reminders.append(say("{why}，不能做动作或反应。", why=named(helpless)))
    return Change(state, "", warnings=tuple(reminders))


def turn_ends(sheet: Sheet, state: State) -> Change[State]:
    left, reminders = conditions.counted_down(state.conditions, NAMES)
    if conditions.find(left, "frightened"):
        reminders += ("若是恐惧豁免失败造成的恐惧，现在可以再豁免一次。",)
    return Change(replace(state, conditions=left), "", warnings=reminders)
