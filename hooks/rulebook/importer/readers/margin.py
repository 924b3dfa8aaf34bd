"""Tells whether a text was hard-wrapped, and at what width."""

import re
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass

from rulebook.importer.wording import DIVIDER, columns, ends_sentence, has_han

NARROWEST_COLUMNS = 18
# Below this, lines are often of one length by chance, so more of them must be.
NARROW_COLUMNS, NARROW_LINES = 28, 8
# Wrapping stops short of the margin, or passes it, to keep punctuation with its word.
SLACK = 2


@dataclass(frozen=True)
class Line:
    number: int
    text: str
    indent: str
    after_blank: bool
    ends_in_space: bool


Pair = tuple[Line, Line]


@dataclass(frozen=True)
class Margin:
    measure: Callable[[str], int]  # characters, or columns
    width: int

    def room(self, line: Line) -> int:
        return self.width - self.measure(line.indent + line.text)

    def is_full(self, line: Line, following: Line) -> bool:
        """Tell whether the next line's first word could not have fitted on this one."""
        word = re.match(r"[A-Za-z0-9]+", following.text)
        return -SLACK <= self.room(line) <= max(len(word[0]) if word else 0, SLACK)


def closes(line: Line) -> bool:
    """Tell whether a line ends a sentence. Among Chinese, a dot is more often that of 3.5."""
    return ends_sentence(line.text) and not (line.text[-1] == "." and has_han(line.text))


def find_margin(lines: list[Line], pairs: list[Pair]) -> Margin | None:
    """Return the width at which sentences keep breaking off, if the text has one."""
    broken = [(a, b) for a, b in pairs if not closes(a) and columns(a.text) >= NARROWEST_COLUMNS]
    prose = [line for line in lines if not DIVIDER.fullmatch(line.text)]
    best, best_score = None, 0
    for measure in (len, columns, _terminal_columns):
        widths = Counter(measure(line.indent + line.text) for line, _ in broken)
        for width in sorted({*sorted(widths)[-2:], *dict(widths.most_common(1))}):
            margin = Margin(measure, width)
            full = [pair for pair in broken if margin.is_full(*pair)]
            overlong = sum(margin.room(line) < -SLACK for line in prose)
            in_prose = sum(bool(re.search("[，。,.]", a.text + b.text)) for a, b in full)
            if _are_enough(full) and in_prose > len(full) / 2 and overlong <= len(full) / 8:
                exact = sum(0 <= margin.room(a) < measure(b.text[0]) for a, b in full)
                score = len(full) + 2 * exact - overlong
                if score > best_score and not _are_items(full):
                    best, best_score = margin, score
    return best


def _are_enough(full: list[Pair]) -> bool:
    """Narrow lines must be many, and some must lead to a sentence's end, as a list's do not."""
    if len({line.text for line, _ in full if columns(line.text) >= NARROW_COLUMNS}) >= 2:
        return True
    return len(full) >= NARROW_LINES and any(closes(following) for _, following in full)


def _terminal_columns(text: str) -> int:
    """Return the width where curly quotes, bullets and the like take one column, and not two."""
    return columns(text) - len(re.findall("[\x80-\u2e7f]", text))


def _are_items(full: list[Pair]) -> bool:
    """Rows of a table or a list are of one length too, but they start alike."""
    shapes = [[re.sub(r"\d+", "0", line.text)[:2] for line in pair] for pair in full]
    alike = sum(first == second or first[0] == second[0] == "0" for first, second in shapes)
    labelled = sum(all(re.match(r"\w{1,6}[:：]", line.text) for line in pair) for pair in full)
    return max(alike, labelled) >= len(full) / 2
