"""Dice expressions against icepool, and their throws against their odds."""

import random
from fractions import Fraction

import icepool
from hypothesis import given, settings
from hypothesis import strategies as st

from rulecalc.dice.distribution import distribution
from rulecalc.dice.expression import read_expression
from rulecalc.dice.roll import roll

TERMS = st.tuples(st.integers(1, 4), st.integers(1, 12), st.sampled_from([1, 1, -1, 2, -3, 10]))


@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.lists(TERMS, min_size=1, max_size=3), st.integers(-9, 9))
def test_every_chance_agrees_with_icepool(terms, bonus):
    signed = (f"{'-' if k < 0 else '+'}{n}d{sides}x{abs(k)}" for n, sides, k in terms)
    text = "".join(signed) + f"{bonus:+}"
    reference = sum((n @ icepool.d(sides)) * k for n, sides, k in terms) + bonus
    odds = distribution(read_expression(text))
    ours = {total: odds.chance(total, total) for total in odds.totals}
    theirs = {total: Fraction(ways, reference.denominator()) for total, ways in reference.items()}
    assert {total: chance for total, chance in ours.items() if chance} == theirs

    total = roll(text).rolls[0].throw(lambda sides: random.Random(bonus).randint(1, sides))
    result = roll(text, total.fills["total"])
    assert len(total.dice) == sum(n for n, _, _ in terms)
    assert result.mean == reference.mean()
    assert result.exactly == theirs[total.fills["total"]]
    assert result.at_least == reference.probability(">=", total.fills["total"])


def test_a_wide_distribution_is_grouped_and_loses_no_chance():
    (chart,) = roll("100d100").figures
    assert len(chart.bars) <= 100
    assert sum(bar.value for bar in chart.bars) == 1
