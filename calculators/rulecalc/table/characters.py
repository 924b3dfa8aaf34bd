"""A game's characters: made, read back, changed, and turned into what forms prefill from."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cache
from importlib import import_module
from typing import Any

from rulecalc.core.inputs import Field, FieldError, fields_of
from rulecalc.core.parsing import as_typed, parse_all
from rulecalc.core.text import Message, Verbatim, say
from rulecalc.table.tracker import Change, Dice, Tracker

Inputs = Mapping[str, object]


@dataclass(frozen=True)
class Character:
    sheet: Any
    state: Any
    """None in a game with no tracker."""

    def stored(self) -> dict[str, dict[str, str]]:
        """Return the character as the browser keeps it: every figure as a form would hold it."""
        sheet, state = _as_text(self.sheet), _as_text(self.state)
        derived = self.sheet.derived() if hasattr(self.sheet, "derived") else {}
        if hasattr(self.state, "derived"):
            derived |= self.state.derived(self.sheet)
        figures = sheet | state | {name: as_typed(value) for name, value in derived.items()}
        prefill = {name: text for name, text in figures.items() if text}
        return {"sheet": sheet, "state": state, "prefill": prefill}


class CharacterRules:
    """A game's `sheet.Sheet`, with its `tracker.TRACKER` if any. Methods raise FieldError."""

    def __init__(self, sheet_type: type, tracker: Tracker[Any, Any] | None) -> None:
        self._sheet_type = sheet_type
        self.tracker = tracker
        self.sheet_fields = fields_of(sheet_type)
        self.state_fields = fields_of(tracker.state_type) if tracker else ()
        self.events = {event.name: event for event in tracker.events} if tracker else {}

    def create(self, inputs: Inputs) -> Character:
        sheet = self._sheet(inputs)
        return Character(sheet, self.tracker.start(sheet) if self.tracker else None)

    def read(self, stored: Mapping[str, Inputs]) -> Character:
        sheet = self._sheet(stored["sheet"])
        return Character(sheet, self._state(sheet, stored["state"]))

    def edit(self, old: Character, inputs: Inputs) -> Change[Character]:
        """Change the figures of the sheet that `inputs` names, and carry the state over."""
        sheet = self._sheet({**vars(old.sheet), **inputs})
        steps = _differences(self.sheet_fields, old.sheet, sheet)
        if not self.tracker:
            return Change(Character(sheet, None), "修改角色卡", steps)
        refitted = self.tracker.refit(old.sheet, sheet, old.state)
        return self._settle(old, sheet, replace(refitted, steps=(*steps, *refitted.steps)))

    def adjust(self, old: Character, inputs: Inputs) -> Change[Character]:
        """Set the figures of the state that `inputs` names, by no rule."""
        state = self._state(old.sheet, {**_as_text(old.state), **inputs})
        steps = _differences(self.state_fields, old.state, state)
        return self._settle(old, old.sheet, Change(state, "手動調整", steps))

    def apply(
        self, old: Character, name: str, inputs: Inputs, rulings: Mapping[str, str], dice: Dice
    ) -> Change[Character]:
        change = self.events[name].run(old.sheet, old.state, inputs, rulings, dice)
        return self._settle(old, old.sheet, change)

    def _sheet(self, inputs: Inputs) -> object:
        return self._sheet_type(**parse_all(self.sheet_fields, inputs))

    def _state(self, sheet: object, inputs: Inputs) -> object:
        values = parse_all(self.state_fields, inputs)
        if not self.tracker:
            return None
        state = self.tracker.state_type(**values)
        self.tracker.check(sheet, state)
        return state

    def _settle(self, old: Character, sheet: object, change: Change[Any]) -> Change[Character]:
        # Read back, so that nothing is ever saved that could not be opened again.
        new = Character(sheet, self._state(sheet, _as_text(change.state)))
        follows = self.tracker.consequences(sheet, old.state, new.state) if self.tracker else ()
        return Change(new, change.headline, change.steps, (*change.warnings, *follows))

    def explain(self, error: FieldError) -> Message:
        """Name the figure that is wrong, where there is no form to point at."""
        labels = {field.name: field.spec.label for field in self.sheet_fields + self.state_fields}
        label = labels.get(error.name, Verbatim(error.name[:40]))
        return say("{label}：{problem}", label=label, problem=error.message)


@cache
def character_rules(game: str) -> CharacterRules | None:
    """Return a game's rules for characters, or None if it has no sheet."""
    sheet, tracker = (_module(game, name) for name in ("sheet", "tracker"))
    return CharacterRules(sheet.Sheet, tracker.TRACKER if tracker else None) if sheet else None


def _module(game: str, name: str) -> Any:
    wanted = f"rulecalc.{game.replace('-', '_')}.{name}"
    try:
        return import_module(wanted)
    except ModuleNotFoundError as missing:
        if missing.name != wanted:
            raise
        return None


def _as_text(figures: object) -> dict[str, str]:
    return {name: as_typed(value) for name, value in vars(figures).items()} if figures else {}


def _differences(fields: Iterable[Field], old: object, new: object) -> tuple[Message, ...]:
    def shown(field: Field, figures: object) -> Message:
        typed = as_typed(getattr(figures, field.name))
        words = {"": "未填", "true": "是", "false": "否", **field.spec.options}
        return words.get(typed, typed)

    return tuple(
        say("{label}：{old} → {new}", label=field.spec.label, old=before, new=after)
        for field in fields
        if (before := shown(field, old)) != (after := shown(field, new))
    )
