"""Converts a passage: the built-in reading first, then a book's own terms over it."""

from collections.abc import Mapping, Sequence
from difflib import SequenceMatcher
from functools import cache
from itertools import accumulate, pairwise

from rulebook.conversion.glossary import read_pairs
from rulebook.conversion.reading import read_as
from rulebook.conversion.terms import Terms
from rulebook.support.scripts import Script


class Converter:
    """Converts text written in `source` to `target`.

    `terms` are a book's own spellings, from the text as written to the other script. They win over
    all that is built in, longest first.
    """

    def __init__(
        self, source: Script, target: Script, terms: Mapping[str, str] | None = None
    ) -> None:
        self._source = source
        self._target = target
        self._terms = Terms(terms or {})

    def convert(self, text: str) -> str:
        return self.convert_pieces([text])[0]

    def convert_pieces(self, pieces: Sequence[str]) -> list[str]:
        """Convert text that markup has cut up, reading it as one passage."""
        if self._source == self._target:
            return list(pieces)
        text = "".join(pieces)
        # One cell for each character as written, so that the cuts stay where they were.
        cells: Sequence[str] = read_as(text, self._target)
        if replacements := self._terms.find(text):
            cells = list(cells)
            for start, end, spelling in replacements:
                cells[start:end] = _spread(spelling, over="".join(cells[start:end]))
        cuts = accumulate(map(len, pieces), initial=0)
        return [_joined(cells[start:end]) for start, end in pairwise(cuts)]


def _joined(cells: Sequence[str]) -> str:
    return cells if isinstance(cells, str) else "".join(cells)


def _spread(spelling: str, over: str) -> list[str]:
    """Share `spelling` among the characters of `over`, keeping those that agree in their places."""
    if len(spelling) == len(over):
        return list(spelling)
    cells = [""] * len(over)
    for _, start, end, new_start, new_end in SequenceMatcher(None, over, spelling).get_opcodes():
        part = spelling[new_start:new_end]
        if start == end:
            cells[max(start - 1, 0)] += part
        for index in range(start, end):
            offset = index - start
            cells[index] += part[offset:] if index == end - 1 else part[offset : offset + 1]
    return cells


@cache
def interface_converter(target: Script) -> Converter:
    """Return the converter for the site's own wording, which is written in Traditional."""
    return Converter("zh-hant", target, dict(read_pairs("interface.txt")))


def wording(text: str, script: Script) -> str:
    """Return some of the site's own wording in a script."""
    return interface_converter(script).convert(text)
