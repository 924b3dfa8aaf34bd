"""Finds listed terms in a text."""

import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple


class Replacement(NamedTuple):
    start: int
    end: int
    text: str


class Terms:
    """Spellings by the text that they replace. Nothing is compiled per term, so it is cheap."""

    def __init__(self, spellings: Mapping[str, str]) -> None:
        self._spellings = {term: spelling for term, spelling in spellings.items() if term}
        self._lengths: dict[str, set[int]] = {}
        for term in self._spellings:
            self._lengths.setdefault(term[0], set()).add(len(term))
        initials = re.escape("".join(sorted(self._lengths)))
        self._initial = re.compile(f"[{initials}]" if initials else "(?!)")

    def find(self, text: str) -> list[Replacement]:
        """Return the terms in `text`, in order. Of two that overlap, the longer wins."""
        if not self._spellings:
            return []
        taken = bytearray(len(text))
        kept = []
        for found in sorted(self._occurrences(text), key=lambda each: each.start - each.end):
            if not taken[found.start] and not taken[found.end - 1]:
                taken[found.start : found.end] = b"\1" * (found.end - found.start)
                kept.append(found)
        return sorted(kept)

    def _occurrences(self, text: str) -> Iterator[Replacement]:
        for initial in self._initial.finditer(text):
            start = initial.start()
            for length in self._lengths[initial[0]]:
                spelling = self._spellings.get(text[start : start + length])
                if spelling is not None and start + length <= len(text):
                    yield Replacement(start, start + length, spelling)
