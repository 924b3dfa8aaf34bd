"""A contest of wills that inflicts stress (施压)."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Annotated

from rulecalc.core import Example, Input, Message, Output, Result, Table, calculator, say
from rulecalc.figures import Bar, BarChart
from rulecalc.gothic_earth import fields
from rulecalc.gothic_earth.d20 import D20
from rulecalc.gothic_earth.rules.stress import HIGHEST_STRESS, gain_stress
from rulecalc.gothic_earth.stress_levels import ability_check, saving_throw

MARGINS = (1, 5, 10)
"""How far a save must fall short for one, two and three levels."""
_CHECK, _SAVE = "你的魅力检定", "目标的感知豁免"


@dataclass(frozen=True)
class Influence(Result):
    stress_gained: Annotated[int, Output("目标承受的压力", unit="级")]
    stress_after: Annotated[int, Output("目标之后的压力", unit="级")]
    chance_none: Annotated[Fraction, Output("掷骰前：没有效果", style="%")]
    chance_one: Annotated[Fraction, Output("掷骰前：造成 1 级", style="%")]
    chance_two: Annotated[Fraction, Output("掷骰前：造成 2 级", style="%")]
    chance_three: Annotated[Fraction, Output("掷骰前：造成 3 级", style="%")]


@calculator(
    page="influence",
    title="施压",
    examples=(
        Example("平手", check=15, save=15),
        Example("差 5 点", check=17, save=12),
        Example("差 10 点", check=19, save=9),
    ),
)
def influence(
    check: Annotated[int, Input("你的检定总值", *fields.TOTALS, start=17, hint="魅力检定。")],
    save: Annotated[
        int, Input("目标豁免总值", *fields.TOTALS, start=12, hint="感知豁免，含压力的减值。")
    ],
    modifier: Annotated[
        int, Input("你的检定加值", *fields.MODIFIERS, hint="含适用技能的熟练加值。")
    ] = 0,
    save_modifier: Annotated[
        int,
        Input("目标豁免加值", *fields.MODIFIERS, hint="不含压力的减值。加值只用来掷骰和算概率。"),
    ] = 0,
    target_stress: fields.TargetStress = 0,
    own_stress: fields.OwnStress = 0,
    advantage: fields.Advantage = False,
    disadvantage: fields.Disadvantage = False,
    save_advantage: fields.TargetAdvantage = False,
    save_disadvantage: fields.TargetDisadvantage = False,
) -> Influence:
    """Return the stress that two totals give, and the odds of each outcome before the dice."""
    gained = sum(check - save >= margin for margin in MARGINS)
    after = gain_stress(target_stress, gained)
    ours = ability_check("cha", D20(modifier, advantage, disadvantage), own_stress, target_stress)
    theirs = saving_throw(
        "wis", D20(save_modifier, save_advantage, save_disadvantage), target_stress
    )
    by_check = [(chance, _outcomes(theirs, total)) for total, chance in ours.totals().items()]
    odds = [
        sum((chance * outcomes[levels] for chance, outcomes in by_check), Fraction())
        for levels in range(len(MARGINS) + 1)
    ]
    return Influence(
        stress_gained=gained,
        stress_after=after,
        chance_none=odds[0],
        chance_one=odds[1],
        chance_two=odds[2],
        chance_three=odds[3],
        headline=say("目标承受 {n} 级压力", n=gained) if gained else "目标豁免成功，不承受压力",
        steps=(
            say("你的魅力检定总值 {check} 就是目标感知豁免的 DC。", check=check),
            _margin_step(check, save, gained),
            *ours.explanations(),
            *theirs.explanations(),
            say(
                "掷骰前的概率：你掷 {ours}，目标掷 {theirs}，至少造成 1 级的概率是 {chance:%}。",
                ours=ours.notation(),
                theirs=theirs.notation(),
                chance=1 - odds[0],
            ),
        ),
        warnings=("目标的压力已到 7 级上限，处于出神。",) if after == HIGHEST_STRESS else (),
        figures=(_chart(odds),),
        tables=(_thresholds(theirs, check, gained),),
        rolls=(ours.roll(_CHECK, "check"), theirs.roll(_SAVE, "save", check)),
    )


def _outcomes(save: D20, dc: int) -> list[Fraction]:
    """Return the chance of 0, 1, 2 and 3 levels once the DC is known."""
    at_least = [Fraction(1), *(1 - save.chance(dc - margin + 1) for margin in MARGINS)]
    return [some - more for some, more in zip(at_least, [*at_least[1:], Fraction()], strict=True)]


def _margin_step(check: int, save: int, gained: int) -> Message:
    if not gained:
        return say("豁免 {save} 不低于 DC，成功；平手也算成功。", save=save)
    return say(
        "豁免 {save} 比 DC 低 {margin}：低 1–4 是 1 级，低 5–9 是 2 级，低 10 以上是 3 级。",
        save=save,
        margin=check - save,
    )


def _chart(odds: list[Fraction]) -> BarChart:
    return BarChart(
        "双方都还没掷骰时，各种结果的概率",
        tuple(Bar(levels, chance, levels > 0) for levels, chance in enumerate(odds)),
        axis="造成的压力等级",
        style="%",
        highlight="施压奏效",
    )


def _thresholds(save: D20, dc: int, gained: int) -> Table:
    one, two, three = (dc - margin for margin in MARGINS)
    spans = (
        say("至少 {low}", low=dc),
        say("{low} 到 {high}", low=two + 1, high=one),
        say("{low} 到 {high}", low=three + 1, high=two),
        say("至多 {high}", high=three),
    )
    rows = tuple(
        (say("{levels} 级", levels=levels), spans[levels], say("{chance:%}", chance=chance))
        for levels, chance in enumerate(_outcomes(save, dc))
    )
    return Table(say("你已掷出 {dc} 时", dc=dc), ("压力", "目标的豁免总值", "概率"), rows, gained)
