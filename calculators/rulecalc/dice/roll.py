"""Rolls any dice expression, and gives its exact odds."""

from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from functools import partial
from typing import Annotated

from rulecalc.core import (
    Die,
    Example,
    FieldError,
    Input,
    Message,
    Output,
    Result,
    Roll,
    Rolled,
    Table,
    Verbatim,
    calculator,
    say,
)
from rulecalc.dice.distribution import (
    MOST_DICE,
    MOST_TOTALS,
    Distribution,
    count_totals,
    distribution,
)
from rulecalc.dice.expression import Expression, read_expression
from rulecalc.figures.bars import MOST_BARS, Bar, BarChart

LARGEST_TOTAL = 999_999_999
_EXPRESSION = Input("算式", start="2d6+3", hint="例如 8d6、d20+5、1d8+2d6-1、2d4×10。")
_TOTAL = Input("點數", -LARGEST_TOTAL, LARGEST_TOTAL, hint="擲出的總和，或想達到的目標。")


@dataclass(frozen=True)
class DiceOdds(Result):
    mean: Annotated[Fraction, Output("平均")]
    minimum: Annotated[int, Output("最小")]
    maximum: Annotated[int, Output("最大")]
    exactly: Annotated[Fraction | None, Output("正好是這個點數", style="%")] = None
    at_least: Annotated[Fraction | None, Output("至少這個點數", style="%")] = None
    at_most: Annotated[Fraction | None, Output("至多這個點數", style="%")] = None


@calculator(
    page="",
    title="擲骰與機率",
    examples=(
        Example("d20+5 達到 15", expression="d20+5", total=15),
        Example("8d6", expression="8d6"),
        Example("d100", expression="d100"),
    ),
)
def roll(
    expression: Annotated[str, _EXPRESSION], total: Annotated[int | None, _TOTAL] = None
) -> DiceOdds:
    """Return the mean and distribution of an expression, and the odds of one total."""
    read = _checked(expression)
    odds = distribution(read)
    name, least, most = Verbatim(str(read)), read.minimum, read.maximum
    headline = say(
        "{name}：平均 {mean}，範圍 {least} 到 {most}",
        name=name,
        mean=read.mean,
        least=least,
        most=most,
    )
    exactly = at_least = at_most = None
    if total is not None:
        exactly = odds.chance(total, total)
        at_least, at_most = odds.chance(total, most), odds.chance(least, total)
        headline = say(
            "{name}：平均 {mean}，至少擲出 {total} 的機率是 {chance:%}",
            name=name,
            mean=read.mean,
            total=total,
            chance=at_least,
        )
    groups = _groups(odds)
    return DiceOdds(
        mean=read.mean,
        minimum=least,
        maximum=most,
        exactly=exactly,
        at_least=at_least,
        at_most=at_most,
        headline=headline,
        steps=_steps(read),
        figures=(_chart(odds, groups, total),),
        tables=(_table(odds, groups, total),),
        rolls=(Roll(say("擲 {name}", name=name), partial(_throw, read)),),
    )


def _checked(text: str) -> Expression:
    read = read_expression(text)
    if read is None:
        problem: Message = "看不懂這個算式，請寫成 2d6+3 這樣。"
    elif sum(dice.count for dice in read.dice) > MOST_DICE:
        problem = say("一次最多擲 {most} 顆骰。", most=MOST_DICE)
    elif count_totals(read) > MOST_TOTALS:
        problem = say("可能的點數太多，最多能算 {most} 種。", most=MOST_TOTALS)
    elif max(read.maximum, -read.minimum) > LARGEST_TOTAL:
        problem = say("點數太大，最多到 {most}。", most=LARGEST_TOTAL)
    else:
        return read
    raise FieldError("expression", problem)


def _steps(read: Expression) -> tuple[Message, ...]:
    each = (
        say(
            "{name} 是 {count} 顆 {sides} 面骰，平均 {mean}。",
            name=Verbatim(str(dice)),
            count=dice.count,
            sides=dice.sides,
            mean=abs(Fraction(sum(dice.ends), 2)),
        )
        for dice in read.dice
    )
    means = [Fraction(sum(dice.ends), 2) for dice in read.dice] + [read.bonus] * bool(read.bonus)
    together = say("合起來平均是 {parts:sum} = {mean}。", parts=tuple(means), mean=read.mean)
    return (*each, together) if len(means) > 1 else tuple(each)


def _throw(read: Expression, die: Callable[[int], int]) -> Rolled:
    faces = read.throw(die)
    parts = tuple(read.parts(faces))
    summary = "{parts:sum} = {total}" if len(parts) > 1 else "合計 {total}"
    return Rolled(
        dice=tuple(Die(face) for term in faces for face in term),
        summary=say(summary, parts=parts, total=sum(parts)),
        fills={"total": sum(parts)},
    )


def _groups(odds: Distribution) -> list[range]:
    """Return each total alone or, where they are too many to show, runs of them."""
    size = -(-len(odds.totals) // MOST_BARS)
    return [odds.totals[start : start + size] for start in range(0, len(odds.totals), size)]


def _current(groups: list[range], total: int | None) -> int | None:
    holding = (at for at, group in enumerate(groups) if total is not None and total in group)
    return next(holding, None)


def _chart(odds: Distribution, groups: list[range], total: int | None) -> BarChart:
    current = _current(groups, total)
    bars = (
        Bar(group[0], odds.chance(group[0], group[-1]), highlighted=at == current)
        for at, group in enumerate(groups)
    )
    size = len(groups[0])
    title = "各點數的機率" if size == 1 else say("各點數的機率（每 {n} 種點數合成一條）", n=size)
    return BarChart(title, tuple(bars), style="%")


def _table(odds: Distribution, groups: list[range], total: int | None) -> Table:
    rows = (
        (
            group[0] if len(group) == 1 else say("{low} 到 {high}", low=group[0], high=group[-1]),
            say("{chance:%}", chance=odds.chance(group[0], group[-1])),
            say("{chance:%}", chance=odds.chance(group[0], odds.totals[-1])),
        )
        for group in groups
    )
    return Table("精確分布", ("點數", "正好", "至少"), tuple(rows), _current(groups, total))
