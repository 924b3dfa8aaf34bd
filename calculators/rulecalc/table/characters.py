"""A game's characters: made, read back, changed, and turned into what forms prefill from."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cache, cached_property
from importlib import import_module
from typing import Any

from rulecalc.core.inputs import FieldError
from rulecalc.core.parsing import as_typed
from rulecalc.core.text import Message, Verbatim, say
from rulecalc.table.border import Snapshot
from rulecalc.table.shapes import Shape
from rulecalc.table.tracker import Change, Dice, Status, Tracker, followed

Inputs = Mapping[str, object]


@dataclass(frozen=True)
class Character:
    typed: Any
    """What its form holds: the sheet itself, or a foe's few figures."""
    state: Any
    """None in a game with no tracker."""
    rules: "CharacterRules" = field(compare=False, repr=False)

    @cached_property
    def sheet(self) -> Any:
        return self.rules.whole_sheet(self.typed)

    def status(self) -> Status:
        tracker = self.rules.tracker
        return tracker.status(self.sheet, self.state) if tracker else Status(())

    def offered(self) -> list[str]:
        events = self.rules.events.values()
        return [event.name for event in events if event.is_offered(self.sheet, self.state)]

    def stored(self) -> Snapshot:
        """Return the character as the browser keeps it: every figure as a form would hold it."""
        sheet, state = self.rules.sheet.text(self.typed), self.rules.state_text(self.state)
        derived = self.sheet.derived() if hasattr(self.sheet, "derived") else {}
        if hasattr(self.state, "derived"):
            derived |= self.state.derived(self.sheet)
        # A blank is prefilled too, or a form's example would pass for the character's figure.
        prefill = sheet | state | {name: as_typed(value) for name, value in derived.items()}
        return {"sheet": sheet, "state": state, "prefill": prefill}


class CharacterRules:
    """A game's `Sheet`, with its `TRACKER` if any. Methods raise FieldError."""

    def __init__(self, sheet_type: type, tracker: Tracker[Any, Any] | None) -> None:
        self.sheet_type = sheet_type
        self.tracker = tracker
        self.combat = tracker.combat if tracker else None
        self.sheet = Shape(sheet_type)
        self._state = Shape(tracker.state_type if tracker else _NoState)
        self.sheet_fields, self.state_fields = self.sheet.fields, self._state.fields
        events = (*(tracker.events if tracker else ()), *(self.combat.quick if self.combat else ()))
        self.events = {event.name: event for event in events}

    @cached_property
    def foes(self) -> "CharacterRules":
        """The same rules behind a foe's short form. A game without one uses the sheet."""
        foe_type = self.combat and self.combat.foe_type
        return CharacterRules(foe_type, self.tracker) if foe_type else self

    def whole_sheet(self, typed: Any) -> Any:
        is_foe = self.combat and self.sheet_type is self.combat.foe_type
        return typed.sheet() if is_foe else typed

    def state_text(self, state: object) -> dict[str, str]:
        return self._state.text(state)

    def create(self, inputs: Inputs) -> Character:
        typed = self.sheet.read(inputs)
        state = self.tracker.start(self.whole_sheet(typed)) if self.tracker else None
        return Character(typed, state, self)

    def read(self, stored: Mapping[str, Any]) -> Character:
        return self._checked(self.sheet.read(stored["sheet"]), stored["state"])

    def following(self, old: Character, rulings: Mapping[str, str]) -> Character:
        """Carry a character over to the table's readings of the rulings on its sheet."""
        readings = followed(self.sheet_fields, rulings)
        fields = (field for field in self.sheet_fields if field.is_ruling)
        is_same = all(getattr(old.typed, f.name) == (readings[f.name] or f.default) for f in fields)
        return old if is_same else self.edit(old, readings).state

    def edit(self, old: Character, inputs: Inputs) -> Change[Character]:
        """Change the figures of the sheet that `inputs` names, and carry the state over."""
        new = replace(old, typed=self.sheet.read({**self.sheet.text(old.typed), **inputs}))
        steps = self.sheet.differences(old.typed, new.typed)
        if not self.tracker:
            return Change(new, "修改角色卡", steps)
        refitted = self.tracker.refit(old.sheet, new.sheet, old.state)
        return self.settle(new, replace(refitted, steps=(*steps, *refitted.steps)))

    def adjust(self, old: Character, inputs: Inputs) -> Change[Character]:
        """Set the figures of the state that `inputs` names, by no rule."""
        state = self._checked(old.typed, {**self.state_text(old.state), **inputs}).state
        steps = self._state.differences(old.state, state)
        return self.settle(old, Change(state, "手動調整", steps))

    def apply(
        self, old: Character, name: str, inputs: Inputs, rulings: Mapping[str, str], dice: Dice
    ) -> Change[Character]:
        return self.settle(old, self.events[name].run(old.sheet, old.state, inputs, rulings, dice))

    def settle(self, old: Character, change: Change[Any]) -> Change[Character]:
        """Give a character the state of a change, and add the warnings that follow."""
        # Read back, so that nothing is ever saved that could not be opened again.
        new = self._checked(old.typed, self.state_text(change.state))
        follows = self.tracker.consequences(new.sheet, old.state, new.state) if self.tracker else ()
        return Change(new, change.headline, change.steps, (*change.warnings, *follows))

    def _checked(self, typed: object, inputs: Inputs) -> Character:
        state = self._state.read(inputs)
        character = Character(typed, state if self.tracker else None, self)
        if self.tracker:
            self.tracker.check(character.sheet, state)
        return character

    def explain(self, error: FieldError) -> Message:
        """Name the figure that is wrong, where there is no form to point at."""
        labelled = (*self.sheet.labelled(), *self._state.labelled())
        labels = {field.name: label for field, label in labelled}
        label = labels.get(error.name, Verbatim(error.name[:40]))
        return say("{label}：{problem}", label=label, problem=error.message)


@dataclass(frozen=True)
class _NoState:
    pass


@cache
def character_rules(game: str) -> CharacterRules | None:
    """Return a game's rules for characters, or None if it has no sheet.

    `Sheet` is in its `sheet.py`, or its `tracker` package offers it beside `TRACKER`.
    """
    tracker = _module(game, "tracker")
    sheet = _module(game, "sheet") or tracker
    if not hasattr(sheet, "Sheet"):
        return None
    return CharacterRules(sheet.Sheet, tracker.TRACKER if tracker else None)


def _module(game: str, name: str) -> Any:
    wanted = f"rulecalc.{game.replace('-', '_')}.{name}"
    try:
        return import_module(wanted)
    except ModuleNotFoundError as missing:
        if missing.name != wanted:
            raise
        return None
