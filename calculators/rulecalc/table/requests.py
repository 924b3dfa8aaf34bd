"""Answers the table screen about one character or foe."""

from collections.abc import Mapping
from dataclasses import replace
from functools import lru_cache
from typing import Any

from rulecalc.core.inputs import FieldError
from rulecalc.core.text import Catalog, Verbatim, render, say
from rulecalc.render.table_screen import status_markup
from rulecalc.table.border import AtTable, CharacterReply, CharacterRequest, Figures, Report
from rulecalc.table.characters import Character, CharacterRules, character_rules
from rulecalc.table.tracker import Change, Dice, Status, followed


def reply(request: CharacterRequest, catalog: Catalog) -> CharacterReply:
    """Wrong inputs raise FieldError."""
    rules = rules_for(request, request.get("foe", False))
    if request["action"] in ("create", "draft"):
        new = created(rules, request, request["inputs"])
        if request["action"] == "create":
            return {"character": new.stored()}
        guide = new.sheet.guide() if hasattr(new.sheet, "guide") else Status(())
        return status_markup(guide, catalog)
    try:
        character = opened(rules, request["character"], request)
    except FieldError as error:
        return {"refused": render(rules.explain(error), catalog)}
    if request["action"] == "show":
        return _show(character, catalog)
    change = _change(character, request)
    return {"character": change.state.stored(), "report": report_of(change, catalog)}


def rules_for(request: AtTable, foe: bool) -> CharacterRules:
    rules = character_rules(request["game"])
    if rules is None:
        raise KeyError(request["game"])
    return rules.foes if foe else rules


def created(rules: CharacterRules, request: AtTable, inputs: Mapping[str, str]) -> Character:
    readings = followed(rules.sheet_fields, request["rulings"]) if "rulings" in request else {}
    return rules.create({**inputs, **readings})


def opened(rules: CharacterRules, stored: Figures, request: AtTable) -> Character:
    """Return a stored character under the table's rulings. Raises FieldError."""
    character = _read(rules, tuple(stored["sheet"].items()), tuple(stored["state"].items()))
    return rules.following(character, request["rulings"]) if "rulings" in request else character


@lru_cache(maxsize=128)
def _read(rules: CharacterRules, sheet: tuple[Any, ...], state: tuple[Any, ...]) -> Character:
    """Each tap of a fight brings every creature, and most of them are as they were."""
    return rules.read({"sheet": dict(sheet), "state": dict(state)})


def dice_for(request: AtTable) -> Dice:
    # Imported late: showing a character needs no dice.
    from random import Random

    dice = Random(request["seed"])
    return lambda sides: dice.randint(1, sides)


def report_of(change: Change[Any], catalog: Catalog) -> Report:
    return {
        "headline": render(change.headline, catalog),
        "steps": [render(step, catalog) for step in change.steps],
        "warnings": [render(warning, catalog) for warning in change.warnings],
    }


def _change(old: Character, request: CharacterRequest) -> Change[Character]:
    inputs = request["inputs"]
    if request["action"] == "edit":
        change = old.rules.edit(old, inputs)
        was = request.get("was", "")
        if (name := request.get("name", was)) == was:
            return change
        renamed = say("名字：{was} → {name}", was=Verbatim(was), name=Verbatim(name))
        return replace(change, steps=(renamed, *change.steps))
    if request["action"] == "adjust":
        return old.rules.adjust(old, inputs)
    return old.rules.apply(old, request["event"], inputs, request["rulings"], dice_for(request))


def _show(character: Character, catalog: Catalog) -> CharacterReply:
    events, figures = character.rules.events, (character.sheet, character.state)
    return status_markup(character.status(), catalog) | {
        "character": character.stored(),
        "hints": {name: render(event.hint(*figures), catalog) for name, event in events.items()},
        "offered": character.offered(),
    }
