"""Draws a calculator's form from its signature, with its first answer already in it."""

import json

from markupsafe import Markup

from rulebook.books.catalog import catalogs
from rulebook.books.model import calculator_anchor
from rulebook.site.templating import render
from rulebook.support.scripts import Script
from rulecalc.core.calculator import AnyCalculator
from rulecalc.core.inputs import Field
from rulecalc.core.parsing import as_typed
from rulecalc.core.text import render as render_message
from rulecalc.render.answer import answer


def calculator_title(calculator: AnyCalculator, script: Script) -> str:
    return render_message(calculator.title, catalogs()[script])


def calculator_form(calculator: AnyCalculator, script: Script) -> Markup:
    catalog = catalogs()[script]
    anchor = calculator_anchor(calculator.name)
    first = answer(calculator, calculator.starting_inputs(), catalog)
    # A ruling is never folded away: the reader must see which reading gave the number.
    fields = sorted(calculator.fields, key=lambda field: field.is_ruling)
    controls = [(field, control(field, script, anchor, field.start)) for field in fields]
    return render(
        "calculator.html",
        script,
        calculator=calculator,
        anchor=anchor,
        text=lambda message: render_message(message, catalog),
        controls=[html for field, html in controls if not field.spec.advanced],
        advanced_controls=[html for field, html in controls if field.spec.advanced],
        presets=[
            (example.label, json.dumps({name: as_typed(v) for name, v in example.inputs.items()}))
            for example in calculator.examples
        ],
        outputs=calculator.result_type.outputs(),
        values={name: json.dumps(value) for name, value in first.values.items()},
        answer=first,
    )


def control(field: Field, script: Script, id_prefix: str, value: object) -> Markup:
    """Return one labelled control that shows `value`."""
    catalog = catalogs()[script]
    return render(
        "control.html",
        script,
        field=field,
        spec=field.spec,
        id=f"{id_prefix}--{field.name}",
        value=as_typed(value),
        omitted=as_typed(field.start if field.required else field.default),
        text=lambda message: render_message(message, catalog),
    )
