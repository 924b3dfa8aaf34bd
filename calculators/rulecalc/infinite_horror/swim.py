"""The swimming check (游泳)."""

from dataclasses import dataclass
from fractions import Fraction
from math import ceil
from typing import Annotated

from rulecalc.core import Example, Input, Output, Result, calculator, say
from rulecalc.infinite_horror.checks import athletics_check, odds_step, successes_chart
from rulecalc.infinite_horror.common_inputs import (
    SPEED,
    Again,
    Armor,
    Athletics,
    Modifier,
    Strength,
    Successes,
)
from rulecalc.infinite_horror.rolling import check_roll

DICE_PER_ARMOR = 4
_GOAL = Input("想游多遠", 0, 9999, unit="米", hint="留空的話，算的是游到上限的機率。")


@dataclass(frozen=True)
class Swim(Result):
    pool: Annotated[int, Output("骰池", unit="顆")]
    distance: Annotated[int, Output("游了多遠", unit="米")]
    max_distance: Annotated[int, Output("一次最多", unit="米")]
    chance: Annotated[Fraction, Output("一次游到目標的機率", style="%")]


@calculator(
    page="swim",
    title="游泳檢定",
    examples=(
        Example("4 個成功", strength=4, athletics=3, speed=12, successes=4),
        Example("超過速度的一半", strength=4, athletics=3, speed=12, successes=8),
        Example(
            "穿著盔甲游 2 米", strength=4, athletics=3, armor=1, speed=11, successes=1, meters=2
        ),
    ),
)
def swim(
    successes: Successes,
    speed: Annotated[Fraction, SPEED],
    strength: Strength,
    athletics: Athletics,
    armor: Armor = 0,
    meters: Annotated[Fraction | None, _GOAL] = None,
    modifier: Modifier = 0,
    again: Again = 10,
) -> Swim:
    """Return the pool, the distance swum, and the chance of covering a distance in one check."""
    check, steps = athletics_check(
        strength, athletics, armor_dice=armor * DICE_PER_ARMOR, modifier=modifier, again=again
    )
    most = speed // 2
    distance = min(successes, most)
    needed = most if meters is None else ceil(meters)
    template = (
        "每個成功游 1 米，最多到基礎速度 {speed} 的一半（{most} 米）：{n} 個成功游 {distance} 米。"
    )
    steps.append(say(template, speed=speed, most=most, n=successes, distance=distance))
    chance = check.chance(needed) if needed <= most else Fraction(0)
    if needed <= most:
        goal = "游到上限" if meters is None else say("游 {meters} 米", meters=meters)
        steps.append(say("{goal}：{odds}", goal=goal, odds=odds_step(check, needed, chance)))
    elif most:
        template = "{meters} 米超過一次的上限，至少要檢定 {checks} 次。"
        steps.append(say(template, meters=meters, checks=-(-needed // most)))
    else:
        steps.append("基礎速度不到 2 米，一半捨去小數後是 0，游不動。")
    template = "游了 {distance} 米（已達上限）" if successes >= most else "游了 {distance} 米"
    headline = say(template, distance=distance)
    if meters is not None:
        template = "{swum}；一次游 {meters} 米的機率是 {chance:%}"
        headline = say(template, swum=headline, meters=meters, chance=chance)
    return Swim(
        pool=check.pool,
        distance=distance,
        max_distance=most,
        chance=chance,
        headline=headline,
        steps=tuple(steps),
        figures=(successes_chart(check, needed),) if needed <= most else (),
        rolls=(check_roll(check),),
    )
