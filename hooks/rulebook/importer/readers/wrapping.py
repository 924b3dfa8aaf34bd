"""Joins the lines that an editor or a mail program broke at a fixed width."""

import re
from dataclasses import replace
from itertools import pairwise

from rulebook.importer.readers.breaking import CLOSERS, Breaking
from rulebook.importer.readers.margin import SLACK, Line, Margin, Pair, closes, find_margin
from rulebook.importer.structure.typed_tables import FEWEST_ROWS
from rulebook.importer.wording import BULLET, DIVIDER, NUMBERED, has_han, is_short

# The rows of a numbered table are at most this many lines apart.
ROW_LINES = 8
# How a row of a typed table ends, as in 逆流 -2減值.
_LAST_CELL = re.compile(r"[^,，、] [-+]\d+\w{2,3}$")


def unwrap(lines: list[Line]) -> list[Line]:
    pairs = [pair for pair in pairwise(lines) if _could_continue(*pair)]
    if (margin := find_margin(lines, pairs)) is None:
        return lines
    breaking = Breaking(lines, pairs, margin)
    habits = _Habits(lines, pairs, margin, breaking)
    gaps: dict[int, str] = {}
    for line, following in pairs:
        if habits.continues(line, following, is_inside=line.number in gaps):
            gaps[following.number] = breaking.gap(line, following)
    groups: list[list[Line]] = []
    for line in lines:
        if line.number in gaps:
            groups[-1].append(replace(line, text=gaps[line.number] + line.text))
        else:
            groups.append([line])
    return [replace(group[0], text="".join(line.text for line in group)) for group in groups]


def _could_continue(line: Line, following: Line) -> bool:
    if following.after_blank or (BULLET.match(following.text) and following.text[0] not in "+·"):
        return False
    return not any("\t" in each.text or DIVIDER.fullmatch(each.text) for each in (line, following))


def _mostly(answers: list[bool], share: float = 0.5) -> bool:
    return sum(answers) > share * len(answers)


class _Habits:
    """How this text's author parts paragraphs."""

    def __init__(
        self, lines: list[Line], pairs: list[Pair], margin: Margin, breaking: Breaking
    ) -> None:
        self._margin, self._breaking = margin, breaking
        neighbours = list(pairwise(lines))
        self._blank_parted = _mostly([b.after_blank for a, b in neighbours if closes(a)])
        # At a narrow margin, the first lines of many paragraphs are as short as titles.
        self._titles_spaced = self._blank_parted and _mostly(
            [b.after_blank for a, b in neighbours if a.after_blank and is_short(a.text)], 0.2
        )
        self._hanging = _mostly([bool(b.indent) for a, b in pairs if margin.is_full(a, b)])
        self._rows = _numbered_rows(lines)
        self._titles = _titles_under_dividers(lines, margin)

    def continues(self, line: Line, following: Line, *, is_inside: bool) -> bool:
        """Tell whether two lines are one paragraph. `is_inside`: the first continues another."""
        if following.text[0] in CLOSERS or (len(line.text) == 1 and BULLET.match(line.text + "x")):
            return True
        if following.number in self._rows or line.number in self._titles:
            return False
        if closes(line):
            indented = len(following.indent) > len(line.indent) + 1 and not self._hanging
            if indented or not self._blank_parted or NUMBERED.match(following.text):
                return False
        if not self._blank_parted and (line.text[-1] in ":：" or _LAST_CELL.search(line.text)):
            return False
        if self._titles_spaced and not closes(line) and self._margin.room(line) <= 2 * SLACK:
            return True  # Programs differ on the width of a bullet or a quotation mark.
        forced = self._breaking.is_forced(line, following)
        return forced or self._was_moved_down(line, following, is_inside)

    def _was_moved_down(self, line: Line, following: Line, is_inside: bool) -> bool:
        if not self._breaking.may_have_moved(line, following):
            return False
        if self._titles_spaced or line.text[-1] == "-":
            return True
        if line.text[-1] in ":：.":
            return False
        is_prose = is_inside or not is_short(line.text) or bool(re.search("[:：].", line.text))
        at_space = not has_han(line.text[-1]) or not has_han(following.text[0])
        return at_space and (is_prose or following.text[0] in "+-")


def _titles_under_dividers(lines: list[Line], margin: Margin) -> set[int]:
    """Where dividers announce titles, return the titles that prose follows, full lines or not."""
    openings = [
        lines[index + 1 : index + 4]
        for index, line in enumerate(lines[:-2])
        if DIVIDER.fullmatch(line.text)
    ]
    if not _mostly([is_short(a.text) and not margin.is_full(a, b) for a, b, *_ in openings]):
        return set()
    return {
        title.number
        for title, second, *rest in openings
        if is_short(title.text) and rest and margin.is_full(second, rest[0])
    }


def _numbered_rows(lines: list[Line]) -> set[int]:
    """Return the lines whose opening numbers count up, as those of a table's rows do."""
    rows: set[int] = set()
    series: dict[int, list[int]] = {}  # the last few lines, by the number that they reached
    for line in lines:
        if found := re.match(r"\d{1,3}(?![\d ])", line.text):
            above = series.get(int(found[0]) - 1, [])
            is_near = above and line.number - above[-1] <= ROW_LINES
            run = [*above[-FEWEST_ROWS:], line.number] if is_near else [line.number]
            series[int(found[0])] = run
            if len(run) >= FEWEST_ROWS:
                rows.update(run)
    return rows
