"""A sheet or a state as flat text, which is how a form holds it and how the browser keeps it."""

import inspect
from collections.abc import Iterator, Mapping
from dataclasses import KW_ONLY, dataclass, replace
from typing import Any, get_args

from rulecalc.core.inputs import Field, FieldError, fields_of
from rulecalc.core.parsing import as_typed, parse_all
from rulecalc.core.text import Message, Verbatim, say


@dataclass(frozen=True)
class Several:
    """Annotates `tuple[Item, ...]`, where `Item` is a dataclass of inputs that all have defaults.

    The second item's `name` in `weapons` is the input `weapons_2_name`. An item left at its
    defaults is absent.
    """

    label: str
    most: int


@dataclass(frozen=True)
class Section:
    """A heading of a sheet's form, over the fields that it names. `layout` lists a sheet's."""

    title: str
    names: tuple[str, ...]
    _: KW_ONLY
    hint: Message = ""
    folded: bool = False
    compact: bool = False
    """For many small numbers with short labels."""


@dataclass(frozen=True)
class Slot:
    """The place of one item of a `Several`."""

    member: str
    label: Message
    item_type: type
    fields: dict[str, Field]
    """Under its flat name, by the item's own name for it."""

    def item(self, values: Mapping[str, object]) -> object:
        try:
            return self.item_type(**values)
        except FieldError as error:
            raise FieldError(self.fields[error.name].name, error.message) from error


class Shape:
    def __init__(self, made: type) -> None:
        self._made = made
        self.slots = tuple(_slots(made))
        self.fields = fields_of(made, skipping={slot.member for slot in self.slots})
        """The single figures, without the slots."""

    def read(self, inputs: Mapping[str, object]) -> Any:
        """Raises FieldError."""
        used = [s for s in self.slots if any(field.name in inputs for field in s.fields.values())]
        listed = (field for slot in used for field in slot.fields.values())
        values: dict[str, Any] = parse_all((*self.fields, *listed), inputs)
        for slot in used:
            item = slot.item({own: values.pop(f.name) for own, f in slot.fields.items()})
            if item != slot.item_type():
                values[slot.member] = (*values.get(slot.member, ()), item)
        return self._made(**values)

    def text(self, figures: object) -> dict[str, str]:
        typed = {field.name: as_typed(getattr(figures, field.name)) for field in self.fields}
        items = {slot.member: iter(getattr(figures, slot.member)) for slot in self.slots}
        for slot in self.slots:
            if item := next(items[slot.member], None):
                typed |= {f.name: as_typed(getattr(item, own)) for own, f in slot.fields.items()}
        return typed

    def labelled(self) -> Iterator[tuple[Field, Message]]:
        """Yield every field, with a label that is clear away from its form."""
        yield from ((field, field.spec.label) for field in self.fields)
        for slot in self.slots:
            for field in slot.fields.values():
                yield field, say("{slot}，{label}", slot=slot.label, label=field.spec.label)

    def differences(self, old: object, new: object) -> tuple[Message, ...]:
        before, after = self.text(old), self.text(new)
        return tuple(
            say("{label}：{old} → {new}", label=label, old=was, new=now)
            for field, label in self.labelled()
            if (was := _shown(field, before)) != (now := _shown(field, after))
        )


def _slots(made: type) -> Iterator[Slot]:
    for member, given in inspect.signature(made).parameters.items():
        match get_args(given.annotation):
            case (listed, Several(label, most)):
                item_type = get_args(listed)[0]
                fields = fields_of(item_type)
                for n in range(1, most + 1):
                    flat = {f.name: replace(f, name=f"{member}_{n}_{f.name}") for f in fields}
                    yield Slot(member, say("{label} {n}", label=label, n=n), item_type, flat)


def _shown(field: Field, figures: Mapping[str, str]) -> Message:
    typed = figures.get(field.name, as_typed(field.default))
    words = {"true": "是", "false": "否"} if field.kind == "flag" else field.spec.options
    return words.get(typed, Verbatim(typed)) if typed else "未填"
