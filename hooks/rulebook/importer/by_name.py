"""Finds a file by its name alone, wherever it lies, as the links of Obsidian and wikis do."""

import unicodedata
from collections import defaultdict
from pathlib import Path
from typing import Generic, TypeVar
from urllib.parse import unquote

from rulebook.importer.sources import path_key

Target = TypeVar("Target")


class Names(Generic[Target]):
    def __init__(self) -> None:
        self._known: defaultdict[str, list[tuple[str, Target]]] = defaultdict(list)

    def add(self, path: Path, target: Target) -> None:
        key = _spelling(path_key(path))
        self._known[key.rpartition("/")[2]].append((key, target))

    def find(self, address: str) -> Target | None:
        """Return the file, nearest the top, whose path ends as the address does."""
        name = _spelling(unquote(address.partition("#")[0]))
        alike = self._known.get(name.rpartition("/")[2], ())
        fitting = (each for each in alike if each[0].endswith(f"/{name}"))
        nearest = min(fitting, key=lambda each: each[0].count("/"), default=None)
        return nearest[1] if nearest else None


def _spelling(name: str) -> str:
    return unicodedata.normalize("NFC", name).casefold().replace("_", " ")
