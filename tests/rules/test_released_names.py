"""A calculator written against the release finds the rules where they were."""

from importlib import import_module

import pytest

RELEASED = {
    "gothic_earth.basics": "ABILITIES Ability HIGHEST_LEVEL proficiency_bonus",
    "gothic_earth.d20": "D20 FACES bot_commands passes",
    "gothic_earth.healing": "HealingDice injury_dc kills_outright kit_needed",
    "gothic_earth.resolve_pool": "armor_class maximum_resolve",
    "gothic_earth.stress_levels": "gain_stress saving_throw stress_after_rest",
    "gothic_earth.tracker_health": "heal_by_dice receive_healing take_damage",
    "gothic_earth.tracker_state": "State armor_class check consequences moved refit start status",
    "infinite_horror.accident": "accident_chance",
    "infinite_horror.body": "base_speed health_boxes size_class",
    "infinite_horror.breath": "HeldBreath breath_dc stamina_check suffocate",
    "infinite_horror.climb": "DICE_PER_ARMOR",
    "infinite_horror.damage": "Health State",
    "infinite_horror.dice": "Check attribute_bonus",
    "infinite_horror.opposed": "chance_to_lead",
    "infinite_horror.overlap": "Overlap threshold",
    "infinite_horror.tracker": "Aggravated Bashing Lethal TRACKER heal take_damage",
    "infinite_horror.tracker_state": "State check consequences next_round refit start status",
}


@pytest.mark.parametrize(("path", "names"), RELEASED.items())
def test_a_released_module_still_offers_its_names(path, names):
    module = import_module(f"rulecalc.{path}")
    assert [name for name in names.split() if not hasattr(module, name)] == []
    assert not hasattr(module, "never_released")
