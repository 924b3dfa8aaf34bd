"""Runs in the browser, at the top of the shipped library, beside the catalogs."""

import gc
import marshal
import sys
from collections.abc import Callable
from types import ModuleType, SimpleNamespace
from zipimport import zipimporter


def put_off_importing(name: str) -> None:
    """Stand in for a module until something in it is used."""
    stand_in = sys.modules[name] = ModuleType(name)

    def member(attribute: str) -> object:
        if attribute == "__path__":  # The import system's question, and no use of the module.
            raise AttributeError(attribute)
        if sys.modules[name] is stand_in:
            del sys.modules[name]
        return getattr(__import__(name), attribute)

    vars(stand_in)["__getattr__"] = member


def hasten_dataclasses() -> None:
    """Give `dataclasses` its code as the build compiled it. Any other it compiles as usual."""
    import dataclasses
    import inspect

    from dataclass_code import CODE  # type: ignore[import-not-found]

    def run(source: str, *scopes: dict[str, object]) -> None:
        exec(marshal.loads(CODE[source]) if source in CODE else source, *scopes)

    # It asks for a signature only to make up a docstring.
    without_signatures = SimpleNamespace(**vars(inspect) | {"signature": lambda _: ""})
    vars(dataclasses).update(exec=run, inspect=without_signatures)


def start() -> Callable[[str], str]:
    """Return the function that answers the page."""
    # Imports leave little garbage, and looking for it would slow them by a tenth.
    gc.disable()
    # `inspect` imports these for reading source code, of which the browser has none.
    for name in ("ast", "linecache", "token", "tokenize"):
        put_off_importing(name)
    hasten_dataclasses()
    import json

    from rulecalc.bridge import Bridge

    library = zipimporter(__file__.rpartition("/")[0])
    bridge = Bridge(json.loads(library.get_data("catalogs.json")))
    gc.freeze()
    gc.enable()
    return bridge


answer = start()
