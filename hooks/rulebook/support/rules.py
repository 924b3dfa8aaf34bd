"""The Python files of the rules: ours, and a project's own calculators beside them."""

import os
import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import rulecalc
from rulebook.support.scripts import Script
from rulecalc import registry

RULES_FOLDER = Path(rulecalc.__file__).parent
# The only folders of a project's that are ever run. `overlay.use_own_folders` sets them.
own_folders: list[Path] = []
_SCRIPT = re.compile(rb"""^(?:\xef\xbb\xbf)?SCRIPT\b[^=\n]*=\s*["']([\w-]*)""", re.MULTILINE)


@dataclass(frozen=True)
class RuleFile:
    folder: Path
    """RULES_FOLDER, or one of a project's."""
    path: Path

    @property
    def is_own(self) -> bool:
        return self.folder != RULES_FOLDER

    @property
    def module(self) -> str:
        parts = self.path.relative_to(self.folder).with_suffix("").parts
        return ".".join(("rulecalc", *parts)).removesuffix(".__init__")

    @property
    def game(self) -> str:
        """Return "" for a file that all games share."""
        first, *rest = self.path.relative_to(self.folder).parts
        return first.replace("_", "-") if rest and first not in registry.SHARED else ""

    @property
    def script(self) -> Script:
        """Return the script of its messages: the `SCRIPT` of its game's folder, or Traditional."""
        for folder in (self.folder, RULES_FOLDER) if self.game else ():
            if script := declared_script(folder / self.game.replace("-", "_")):
                return script
        return "zh-hant"


def rule_files() -> list[RuleFile]:
    """Return every file, ours first."""
    return [file for folder in (RULES_FOLDER, *own_folders) for file in files_in(folder)]


def files_in(folder: Path) -> Iterator[RuleFile]:
    for parent, folders, names in os.walk(folder):
        folders[:] = sorted(name for name in folders if not name.startswith((".", "__")))
        for name in sorted(names):
            if name.endswith(".py") and not name.startswith("."):
                yield RuleFile(folder, Path(parent, name))


@cache
def declared_script(package: Path) -> Script | None:
    path = package / "__init__.py"
    if not (path.is_file() and (found := _SCRIPT.search(path.read_bytes()))):
        return None
    return "zh-hans" if found[1].lower() == b"zh-hans" else "zh-hant"
