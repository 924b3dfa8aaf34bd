"""Joins the lines that an editor or a mail program broke at a fixed width."""

import re
from collections import Counter
from dataclasses import replace
from itertools import pairwise

from rulebook.importer.readers.margin import Line, Margin, Pair, closes, find_margin
from rulebook.importer.wording import BULLET, DIVIDER, HAN, NUMBERED, has_han, is_short

_CLOSER = re.compile(r"[，。、；：！？）」』》”,;)]")
# The rows of a numbered table are at most this many lines apart.
ROW_LINES = 6


def unwrap(lines: list[Line]) -> list[Line]:
    pairs = [pair for pair in pairwise(lines) if _could_continue(*pair)]
    if (margin := find_margin(lines, pairs)) is None:
        return lines
    habits = _Habits(lines, pairs, margin)
    gaps = {pair[1].number: habits.gap(*pair) for pair in pairs if habits.continues(*pair)}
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
    """How this text's author parts paragraphs, and how its lines were broken."""

    def __init__(self, lines: list[Line], pairs: list[Pair], margin: Margin) -> None:
        self._margin = margin
        neighbours = list(pairwise(lines))
        self._blank_parted = _mostly([b.after_blank for a, b in neighbours if closes(a)])
        self._titles_spaced = self._blank_parted and _mostly(
            [b.after_blank for a, b in neighbours if a.after_blank and is_short(a.text)]
        )
        self._hanging = _mostly([bool(b.indent) for a, b in pairs if margin.is_full(a, b)])
        # Some programs cut at the margin whatever stands there. Others keep words whole.
        unfinished = [a for a, _ in pairs if not closes(a) and not is_short(a.text)]
        self._cuts = _mostly([margin.room(line) <= 1 for line in unfinished], 0.93)
        gaps = Counter(re.findall(f"(?<=[{HAN}]) ?(?=\\d)", "\n".join(each.text for each in lines)))
        self._spaces_figures = gaps[" "] > gaps[""]
        self._rows = _numbered_rows(lines)

    def continues(self, line: Line, following: Line) -> bool:
        room = self._margin.room(line)
        if _CLOSER.match(following.text) or (len(line.text) == 1 and BULLET.match(line.text + "x")):
            return True
        if following.number in self._rows and (room > 0 or line.number in self._rows):
            return False
        if closes(line):
            indented = len(following.indent) > len(line.indent) + 1 and not self._hanging
            if indented or not self._blank_parted or NUMBERED.match(following.text):
                return False
        if self._cuts:
            return room <= 1 or (
                following.text[0].isascii() and self._margin.is_full(line, following)
            )
        return self._margin.is_full(line, following) or self._was_moved_down(line, following)

    def _was_moved_down(self, line: Line, following: Line) -> bool:
        """A program that breaks only at spaces moves a whole Chinese phrase to the next line."""
        margin, phrase = self._margin, following.text.split()[0]
        if not 0 <= margin.room(line) <= margin.measure(phrase) <= margin.width:
            return False
        if self._titles_spaced:
            return True
        could_be_title = is_short(line.text) and margin.measure(phrase) == margin.width
        if line.text[-1] in ":：." or could_be_title:
            return False
        at_space = line.text[-1].isascii() or not has_han(phrase[0])
        return at_space and (not is_short(line.text) or bool(re.search("[:：]", line.text)))

    def gap(self, line: Line, following: Line) -> str:
        """Return the space that the break took the place of, if there was one."""
        left, right = line.text[-1], following.text[0]
        if self._cuts:
            had_room = self._margin.room(line) >= self._margin.measure(right) > 0
            new_word = left.islower() and right.isupper()
            moved = had_room and not (
                has_han(left) and right.isascii() and not self._spaces_figures
            )
            return " " if moved or new_word or following.indent == " " else ""
        if left.isascii() and right.isascii():
            is_cut = self._margin.room(line) <= 0 and " " not in line.text and left.isalnum()
            return "" if is_cut or left == "-" else " "
        beside_han = has_han(left + right) and (left.isdigit() or right.isascii())
        return " " if left in ".•" or (self._spaces_figures and beside_han) else ""


def _numbered_rows(lines: list[Line]) -> set[int]:
    """Return the lines that start with the number after that of a line just above."""
    rows: set[int] = set()
    last: dict[int, int] = {}
    for line in lines:
        if found := re.match(r"\d{1,3}(?![\d ])", line.text):
            above = last.get(int(found[0]) - 1, -ROW_LINES)
            if line.number - above <= ROW_LINES:
                rows |= {above, line.number}
            last[int(found[0])] = line.number
    return rows
