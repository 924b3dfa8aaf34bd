"""The inputs that a rule itself names are in view, never folded away."""

import pytest

from rulecalc import registry

OPTIONAL_MAIN_INPUTS = {
    "infinite-horror/blast": "step",
    "infinite-horror/climb": "armor",
    "infinite-horror/dice-pool": "again bonus",
    "infinite-horror/energy-pool-repeat": "sources",
    "infinite-horror/health": "bashing lethal aggravated new_bashing new_lethal new_aggravated",
    "infinite-horror/jump": "run_up",
    "infinite-horror/jump-odds": "armor",
    "infinite-horror/sealed-room": "people",
    "infinite-horror/size": "size length_cm weapon_size resized",
    "infinite-horror/swim": "armor",
    "gothic-earth/reassure": "persuasion",
    "gothic-earth/resolve": "dexterity",
    "gothic-earth/save": "stress advantage",
    "gothic-earth/stress": "gain calm_minutes rest",
    "gothic-earth/threaten": "skilled",
}


@pytest.mark.parametrize(
    "calculator",
    [found for game in registry.games() for found in registry.calculators(game).values()],
    ids=lambda calculator: calculator.id,
)
def test_required_and_main_inputs_are_not_folded(calculator):
    required = {field.name for field in calculator.fields if field.required}
    in_view = {field.name for field in calculator.fields if not field.spec.advanced}
    assert required | set(OPTIONAL_MAIN_INPUTS.get(calculator.id, "").split()) <= in_view
