"""Says how an input was understood, where its text alone does not show it."""

from fractions import Fraction
from itertools import groupby

from rulecalc.core.inputs import Field, Numbers
from rulecalc.core.parsing import as_typed
from rulecalc.core.text import Message, say


def reading(field: Field, typed: object, value: object) -> Message:
    """Return "" where the value is what the field shows."""
    text = as_typed(typed).strip()
    if isinstance(value, Numbers):
        shown: object = _runs(value)
    elif field.kind in ("integer", "decimal") and isinstance(value, int | Fraction):
        if text.removeprefix("+") == as_typed(value):
            return ""
        shown = (
            say("{value} {unit}", value=value, unit=field.spec.unit) if field.spec.unit else value
        )
    else:
        return ""
    return say("讀作 {value}" if text else "留空，當作 {value}", value=shown)


def _runs(numbers: Numbers) -> object:
    runs = [(number, len(list(run))) for number, run in groupby(numbers)]
    return tuple(
        say(
            "{count} 個 {number}{letter}" if count > 1 else "{number}{letter}",
            count=count,
            number=number,
            letter=numbers.suffix,
        )
        for number, count in runs
    ) or say("沒有數字")
