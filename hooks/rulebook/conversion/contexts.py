"""Chooses a character's spelling from its neighbours, by the rules in `data/to-<script>.txt`.

The notation is explained at the top of `to-zh-hant.txt`.
"""

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from rulebook.conversion.glossary import read_lines
from rulebook.support.scripts import Script

# How many characters a rule can see on each side. A bound keeps conversion linear.
REACH = 8

# In the window that a rule sees, one of these stands for the character and tells its place in its
# word. They are lone surrogates, which the text never holds.
ALONE, FIRST, LAST, INNER = "\ud800\ud801\ud802\ud803"
MARKS = {(True, True): ALONE, (True, False): FIRST, (False, True): LAST, (False, False): INNER}
PLACES = {
    "<_>": ALONE,
    "<_": f"[{ALONE}{FIRST}]",
    "_>": f"[{ALONE}{LAST}]",
    "_": f"[{ALONE}-{INNER}]",
}
NOTATION = re.compile(r"<?_>?|\{[a-z-]+\}")


class Rule(NamedTuple):
    spelling: str
    context: re.Pattern[str]


class Contexts:
    """The rules for one target script."""

    def __init__(self, target: Script) -> None:
        self._rules: dict[str, list[Rule]] = {}
        meanings = dict(PLACES)
        for head, patterns in _entries(target):
            expanded = NOTATION.sub(lambda sign: meanings[sign[0]], "|".join(patterns))
            if head.startswith("{"):
                meanings[head] = f"(?:{expanded})"
            else:
                character, spelling = head.split("=")
                self._rules.setdefault(character, []).append(Rule(spelling, re.compile(expanded)))
        self._doubtful = re.compile(f"[{''.join(self._rules)}]")

    def doubtful_places(self, text: str) -> Iterator[int]:
        """Yield the index of each character that has rules."""
        return (found.start() for found in self._doubtful.finditer(text))

    def choose(self, text: str, index: int, *, starts_word: bool, ends_word: bool) -> str | None:
        """Return the spelling that the first matching rule gives to `text[index]`, if any."""
        before = text[max(index - REACH, 0) : index].rjust(REACH)
        after = text[index + 1 : index + 1 + REACH].ljust(REACH)
        window = before + MARKS[starts_word, ends_word] + after
        for spelling, context in self._rules[text[index]]:
            if context.search(window):
                return spelling
        return None


def _entries(target: Script) -> list[tuple[str, list[str]]]:
    """Return each class or rule with its patterns, which go on over lines that start with `|`."""
    entries: list[tuple[str, list[str]]] = []
    for head, *patterns in read_lines(f"to-{target}.txt"):
        if head == "|":
            entries[-1][1].extend(patterns)
        else:
            entries.append((head, patterns))
    return entries


@cache
def contexts(target: Script) -> Contexts:
    return Contexts(target)
