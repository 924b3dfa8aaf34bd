"""What a rule returns: its values, and the working behind them."""

from collections.abc import Callable, Mapping
from dataclasses import KW_ONLY, dataclass, field, fields
from fractions import Fraction
from typing import Literal, Protocol, get_args

from rulecalc.core.text import Catalog, Message, say


@dataclass(frozen=True)
class Output:
    """Annotates a value of a result. A value of None does not apply, and is not shown."""

    label: str
    _: KW_ONLY
    unit: str = ""
    style: Literal["", "+", "%"] = ""
    labels: Mapping[str, str] | Mapping[bool, str] = field(default_factory=dict)
    """What to show for each value of a string or a flag."""


@dataclass(frozen=True)
class Table:
    """A small table. Cells are what `say` takes as values, and each row's first is its heading."""

    title: Message
    columns: tuple[Message, ...]
    rows: tuple[tuple[object, ...], ...]
    current: int | None = None
    """The row that the inputs fall on."""


class Figure(Protocol):
    def svg(self, catalog: Catalog) -> str:
        """Return the picture as accessible markup."""


@dataclass(frozen=True)
class Die:
    face: int
    mark: Literal["", "success", "botch", "dropped"] = ""
    added: bool = False


@dataclass(frozen=True)
class Rolled:
    dice: tuple[Die, ...]
    summary: Message
    fills: Mapping[str, object]
    """The inputs that take the outcome."""


@dataclass(frozen=True)
class BotCommand:
    bots: Message
    command: str


@dataclass(frozen=True)
class Roll:
    """A roll that the answer invites. `throw` gets a function from a die's sides to its face."""

    label: Message
    throw: Callable[[Callable[[int], int]], Rolled]
    commands: tuple[BotCommand, ...] = ()
    note: Message = ""
    """What to apply by hand to a bot's result."""


@dataclass(frozen=True, kw_only=True)
class Result:
    """Subclass it, with a field `Annotated[type, Output(...)]` for each value."""

    headline: Message
    steps: tuple[Message, ...]
    warnings: tuple[Message, ...] = ()
    figures: tuple[Figure, ...] = ()
    tables: tuple[Table, ...] = ()
    rolls: tuple[Roll, ...] = ()
    units: Mapping[str, str] = field(default_factory=dict)
    """Letters that follow a value and depend on the inputs, such as the L of 7L."""

    @classmethod
    def outputs(cls) -> dict[str, Output]:
        return {
            member.name: note
            for member in fields(cls)
            for note in get_args(member.type)
            if isinstance(note, Output)
        }

    def values(self) -> dict[str, object]:
        """Return the values as JSON holds them."""
        exact = {name: getattr(self, name) for name in self.outputs()}
        return {
            name: float(value) if isinstance(value, Fraction) else value
            for name, value in exact.items()
        }

    def shown(self) -> dict[str, Message]:
        """Return the values as a reader sees them."""
        return {name: self._show(name, output) for name, output in self.outputs().items()}

    def _show(self, name: str, output: Output) -> Message:
        value = getattr(self, name)
        if value is None:
            return "—"
        if output.labels:
            return output.labels[value]
        if isinstance(value, bool):
            return "是" if value else "否"
        template = "{value:" + output.style + "}{letter}" + (" {unit}" if output.unit else "")
        return say(template, value=value, letter=self.units.get(name, ""), unit=output.unit)
