"""Keeps a module importable at the path where a release had it."""

import sys
from collections.abc import Callable, Mapping
from importlib import import_module
from importlib.machinery import ModuleSpec
from types import ModuleType


def keep_old_paths(package: str, moved: Mapping[str, str]) -> None:
    """`moved` gives each old path's new one, both from `package`. Nothing is imported yet."""
    paths = {f"{package}.{old}": f"{package}.{new}" for old, new in moved.items()}
    sys.meta_path.append(_OldPaths(paths))


def names_moved_to(module: str, new_home: str) -> Callable[[str], object]:
    """Return a `__getattr__` for a module that gave released names to another of its package."""

    def find(name: str) -> object:
        if name.startswith("_"):
            raise AttributeError(f"module {module!r} has no attribute {name!r}")
        return getattr(import_module(f"{module.rpartition('.')[0]}.{new_home}"), name)

    return find


class _OldPaths:
    """A finder and a loader, without importlib.abc, which is slow to import in a browser."""

    def __init__(self, moved: Mapping[str, str]) -> None:
        self._moved = moved

    def find_spec(
        self, name: str, path: object = None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        return ModuleSpec(name, self) if name in self._moved else None  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> None:
        """Leave it to the import system, since this one is only a stand-in."""

    def exec_module(self, module: ModuleType) -> None:
        # The import gives whatever this leaves in sys.modules, so both paths name one module.
        sys.modules[module.__name__] = import_module(self._moved[module.__name__])
