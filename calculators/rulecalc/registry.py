"""Finds games and calculators by looking at the package, so there is no list to keep."""

import pkgutil
from collections.abc import Iterator
from functools import cache
from importlib import import_module

import rulecalc
from rulecalc.core.calculator import AnyCalculator, Calculator
from rulecalc.core.inputs import Field

# The packages of `rulecalc` that are not games.
SHARED = ("core", "dice", "figures", "render", "table")
# Its calculators belong to no game, and serve any book.
DICE = "dice"
# In a game's package, this lists the modules that a group added, whose calculators win.
OWN_MODULES = "_OWN_MODULES"


@cache
def games() -> tuple[str, ...]:
    found = pkgutil.iter_modules(rulecalc.__path__)
    names = (item.name for item in found if item.ispkg and item.name not in SHARED)
    return tuple(sorted(name.replace("_", "-") for name in names))


@cache
def calculators(game: str) -> dict[str, AnyCalculator]:
    """Return a game's calculators by name. A game with no package has none."""
    found: dict[str, AnyCalculator] = {}
    for one in _scan(game):
        found.setdefault(one.name, one)
    return found


def placeable(game: str) -> dict[str, AnyCalculator]:
    """Return what a book of this game, or of none, may put on a page, by name."""
    return calculators(DICE) | calculators(game)


def every() -> list[AnyCalculator]:
    return [found for package in (*games(), DICE) for found in calculators(package).values()]


def is_own(calculator: AnyCalculator) -> bool:
    """Return whether a group added it."""
    package, _, module = calculator.__module__.rpartition(".")
    return module in getattr(import_module(package), OWN_MODULES, ())


@cache
def find(calculator_id: str) -> AnyCalculator:
    """Return the calculator `GAME/NAME`, importing little else. Raises KeyError."""
    game, _, name = calculator_id.partition("/")
    for found in _scan(game, likely_module=name.replace("-", "_")):
        if found.name == name:
            return found
    raise KeyError(calculator_id)


def rulings(game: str) -> dict[str, Field]:
    """Return the switches that a game's calculators offer, by name."""
    every_field = (field for found in calculators(game).values() for field in found.fields)
    return {field.name: field for field in every_field if field.is_ruling}


def _scan(game: str, likely_module: str = "") -> Iterator[AnyCalculator]:
    if game not in (*games(), DICE):
        return
    package = import_module(f"rulecalc.{game.replace('-', '_')}")
    names = [item.name for item in pkgutil.iter_modules(package.__path__)]
    own = getattr(package, OWN_MODULES, ())
    for name in sorted(names, key=lambda name: (name not in own, name != likely_module, name)):
        module = import_module(f"{package.__name__}.{name}")
        for member in vars(module).values():
            if isinstance(member, Calculator) and member.__module__ == module.__name__:
                yield member
