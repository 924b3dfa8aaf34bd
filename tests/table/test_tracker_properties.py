"""What holds for every game's characters, through the requests that the page sends."""

import json
import re

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from rulebook.books.catalog import catalogs
from rulecalc import registry
from rulecalc.bridge import Bridge
from rulecalc.core.parsing import as_typed, parse
from rulecalc.table.characters import character_rules

each_game = pytest.mark.parametrize("game", [g for g in registry.games() if character_rules(g)])
quick = settings(
    max_examples=40, derandomize=True, deadline=None, suppress_health_check=list(HealthCheck)
)


def ask(game, action, script="zh-hant", **request):
    request |= {"op": "table", "game": game, "action": action, "script": script}
    return json.loads(Bridge(catalogs())(json.dumps(request)))


def allowed(field):
    low, high = field.spec.minimum, field.spec.maximum
    if field.kind == "flag":
        return st.booleans()
    if field.kind == "choice":
        return st.sampled_from(list(field.spec.options))
    # Mostly small, since an event refuses what the character cannot afford.
    return st.integers(low, min(high, max(low, 0) + 3)) | st.sampled_from([low, high])


def forms(fields, values=allowed):
    return st.fixed_dictionaries(
        {field.name: values(field) for field in fields if field.required},
        optional={field.name: values(field) for field in fields if not field.required},
    )


def changes(game, values=allowed):
    rules = character_rules(game)
    rulings = forms(registry.rulings(game).values())

    def request(action, fields, **more):
        given = {"action": st.just(action), "inputs": forms(fields, values)}
        return st.fixed_dictionaries(given | more)

    events = (
        request(
            "event", event.fields, event=st.just(name), rulings=rulings, seed=st.integers(0, 99)
        )
        for name, event in rules.events.items()
    )
    by_hand = request("edit", rules.sheet_fields), request("adjust", rules.state_fields)
    return st.one_of(*events, *by_hand)


def new_character(game, data):
    inputs = data.draw(forms(character_rules(game).sheet_fields))
    return ask(game, "create", inputs=inputs)["character"]


def prefilled_fields(game):
    """Yield each input that a character prefills, with each key that it may ask for."""
    for calculator in registry.calculators(game).values():
        by_name = {field.name: field for field in calculator.fields}
        for field in (field for field in calculator.fields if field.spec.sheet):
            slot = re.search(r"\{(\w+)\}", field.spec.sheet)
            for option in by_name[slot[1]].spec.options if slot else [""]:
                yield field, re.sub(r"\{\w+\}", option, field.spec.sheet)


@each_game
@quick
@given(st.data())
def test_any_evening_leaves_a_character_that_opens_again(game, data):
    character = new_character(game, data)
    for request in data.draw(st.lists(changes(game), min_size=1, max_size=12)):
        hant, hans = (ask(game, script=s, character=character, **request) for s in catalogs())
        if "errors" in hant:
            # The state was checked again before saving, and no event may fail that check.
            assert "這名角色的上限" not in str(hant) or request["action"] == "adjust"
            continue
        assert hant["report"]["headline"]
        assert hant["character"] == hans["character"]
        character = hant["character"]
        assert ask(game, "show", character=character)["character"] == character


@each_game
@quick
@given(st.data())
def test_any_text_gives_a_change_or_a_field_error(game, data):
    request = data.draw(changes(game, lambda field: allowed(field) | st.text(max_size=6)))
    reply = ask(game, character=new_character(game, data), **request)
    assert set(reply) in ({"errors"}, {"character", "report"})


@each_game
@quick
@given(st.data())
def test_a_stored_figure_that_is_wrong_is_refused_by_name(game, data):
    character, rules = new_character(game, data), character_rules(game)
    field = data.draw(st.sampled_from(rules.sheet_fields + rules.state_fields))
    character["sheet" if field in rules.sheet_fields else "state"][field.name] = "100000"
    label = catalogs()["zh-hant"].get(field.spec.label, field.spec.label)
    assert ask(game, "show", character=character)["refused"].startswith(label)


@each_game
def test_a_full_sheet_provides_every_key_that_a_calculator_asks_for(game):
    fields = character_rules(game).sheet_fields
    inputs = {field.name: 5 for field in fields if field.kind == "integer"}
    prefill = ask(game, "create", inputs=inputs)["character"]["prefill"]
    wanted = list(prefilled_fields(game))
    assert wanted
    for field, key in wanted:
        assert as_typed(parse(field, prefill[key])) == prefill[key]
