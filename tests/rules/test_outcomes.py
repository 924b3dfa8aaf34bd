"""A roll is settled only against what the reader has entered or rolled."""

from random import Random

import pytest

from rulecalc import registry

CALCULATORS = [found for game in registry.games() for found in registry.calculators(game).values()]


def fills_of(roll):
    dice = Random(1)
    return roll.throw(lambda sides: dice.randint(1, sides)).fills


@pytest.mark.parametrize("calculator", CALCULATORS, ids=lambda found: found.id)
def test_a_roll_fills_outcomes_and_meets_no_sample_outcome(calculator):
    start = calculator.starting_inputs()
    outcomes = {field.name for field in calculator.fields if field.spec.outcome}
    samples = {name for name in outcomes if start[name]}
    required = {field.name: field.start for field in calculator.fields if field.required}
    for inputs in (start, *(required | example.inputs for example in calculator.examples)):
        for fills in filter(None, map(fills_of, calculator.run(inputs).rolls)):
            assert samples <= set(fills) <= outcomes
