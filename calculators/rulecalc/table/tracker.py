"""A tracker: pure functions from a sheet, a state and an event to the next state."""

import inspect
from collections.abc import Callable, Mapping
from dataclasses import KW_ONLY, dataclass
from typing import Any, Generic, TypeVar

from rulecalc.core.inputs import fields_of
from rulecalc.core.parsing import parse_all
from rulecalc.core.results import Figure
from rulecalc.core.text import Message

SheetT = TypeVar("SheetT")
StateT = TypeVar("StateT")

Dice = Callable[[int], int]
"""Gives a face for a die's sides. An event that rolls takes it as a parameter named `dice`."""


@dataclass(frozen=True)
class Change(Generic[StateT]):
    """The next state, with what happened and why."""

    state: StateT
    headline: Message
    steps: tuple[Message, ...] = ()
    warnings: tuple[Message, ...] = ()


@dataclass(frozen=True)
class Gauge:
    """One figure to read at a glance. With `most`, it is drawn as a bar too."""

    name: str
    label: Message
    value: int | Message
    most: int | None = None
    _: KW_ONLY
    alarming: bool = False


@dataclass(frozen=True)
class Status:
    gauges: tuple[Gauge, ...]
    figures: tuple[Figure, ...] = ()
    notes: tuple[Message, ...] = ()
    warnings: tuple[Message, ...] = ()


class Event:
    """A function of `sheet`, `state` and its inputs. Its name, with hyphens, is the event's."""

    def __init__(
        self,
        function: Callable[..., Change[Any]],
        title: str,
        hint: Message | Callable[[Any, Any], Message],
    ) -> None:
        self._function = function
        self._hint = hint
        self.name = function.__name__.replace("_", "-")
        self.title = title
        self._rolls = "dice" in inspect.signature(function).parameters
        self._fields = fields_of(function, skipping=("sheet", "state", "dice"))
        self.fields = tuple(field for field in self._fields if not field.is_ruling)
        """What the reader is asked. Rulings come from the table."""

    def hint(self, sheet: object, state: object) -> Message:
        return self._hint(sheet, state) if callable(self._hint) else self._hint

    def run(
        self,
        sheet: object,
        state: object,
        inputs: Mapping[str, object],
        rulings: Mapping[str, str],
        dice: Dice,
    ) -> Change[Any]:
        """Raises FieldError. A ruling that this release does not offer stays at its default."""
        followed = {
            field.name: rulings[field.name]
            for field in self._fields
            if field.is_ruling and rulings.get(field.name) in field.spec.options
        }
        values = parse_all(self._fields, {**inputs, **followed})
        return self._function(sheet, state, **values, **({"dice": dice} if self._rolls else {}))


def event(
    title: str, hint: Message | Callable[[Any, Any], Message] = ""
) -> Callable[[Callable[..., Change[Any]]], Event]:
    """Make a function an event. `hint` heads its form, and may depend on the sheet and state."""
    return lambda function: Event(function, title, hint)


@dataclass(frozen=True, kw_only=True)
class Tracker(Generic[SheetT, StateT]):
    state_type: type[StateT]
    """A dataclass whose fields are annotated as inputs."""
    start: Callable[[SheetT], StateT]
    check: Callable[[SheetT, StateT], None]
    """Raises FieldError for a state that the sheet does not allow."""
    refit: Callable[[SheetT, SheetT, StateT], Change[StateT]]
    """Carries a state from an old sheet to a new one."""
    status: Callable[[SheetT, StateT], Status]
    consequences: Callable[[SheetT, StateT, StateT], tuple[Message, ...]]
    """Warns of what follows from one state becoming another, whichever event did it."""
    events: tuple[Event, ...]
