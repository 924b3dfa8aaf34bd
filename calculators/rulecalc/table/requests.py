"""Answers the table screen. The page holds the characters, so each request brings its own."""

from collections.abc import Mapping
from typing import Any

from rulecalc.core.inputs import FieldError
from rulecalc.core.text import Catalog, render
from rulecalc.render.html import paragraphs_html, render_html
from rulecalc.table.characters import Character, CharacterRules, character_rules
from rulecalc.table.tracker import Change, Gauge, Status

Request = Mapping[str, Any]


def reply(request: Request, catalog: Catalog) -> object:
    """Answer `{"game", "action", ...}`. Wrong inputs raise FieldError.

    The actions are `create`, and with a stored `character`: `show`, `edit`, `adjust` and `event`.
    A stored character that its game does not allow is answered with `{"refused": reason}`.
    """
    rules = character_rules(request["game"])
    if rules is None:
        raise KeyError(request["game"])
    if request["action"] == "create":
        return {"character": rules.create(request["inputs"]).stored()}
    try:
        character = rules.read(request["character"])
    except FieldError as error:
        return {"refused": render(rules.explain(error), catalog)}
    if request["action"] == "show":
        return _show(rules, character, catalog)
    change = _change(rules, character, request)
    return {
        "character": change.state.stored(),
        "report": {
            "headline": render(change.headline, catalog),
            "steps": [render(step, catalog) for step in change.steps],
            "warnings": [render(warning, catalog) for warning in change.warnings],
        },
    }


def _change(rules: CharacterRules, character: Character, request: Request) -> Change[Character]:
    if request["action"] == "edit":
        return rules.edit(character, request["inputs"])
    if request["action"] == "adjust":
        return rules.adjust(character, request["inputs"])
    # Imported late: showing a character needs no dice.
    from random import Random

    dice = Random(request["seed"])
    return rules.apply(
        character,
        request["event"],
        request["inputs"],
        request["rulings"],
        lambda sides: dice.randint(1, sides),
    )


def _show(rules: CharacterRules, character: Character, catalog: Catalog) -> object:
    sheet, state = character.sheet, character.state
    status = rules.tracker.status(sheet, state) if rules.tracker else Status(())
    return {
        "character": character.stored(),
        "gauges_html": "".join(_gauge(gauge, catalog) for gauge in status.gauges),
        "status_html": "".join(figure.svg(catalog) for figure in status.figures)
        + paragraphs_html("rb-hint", status.notes, catalog)
        + paragraphs_html("rb-warning", status.warnings, catalog),
        "hints": {
            name: render(event.hint(sheet, state), catalog) for name, event in rules.events.items()
        },
    }


def _gauge(gauge: Gauge, catalog: Catalog) -> str:
    value = f"<b>{render_html(gauge.value, catalog)}</b>"
    if gauge.most and isinstance(gauge.value, int):
        filled = 100 * gauge.value // gauge.most
        value += f'/{gauge.most}<span class="rb-gauge-bar" style="--filled:{filled}%"></span>'
    alarm = " data-alarming" if gauge.alarming else ""
    label = render_html(gauge.label, catalog)
    return f'<div data-gauge="{gauge.name}"{alarm}><dt>{label}</dt><dd>{value}</dd></div>'
