"""Joins the lines that an editor or a mail program broke at a fixed width."""

import re
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, replace
from itertools import pairwise

from rulebook.importer import wording
from rulebook.importer.wording import HAN, columns, ends_sentence

NARROWEST_COLUMNS = 28
# Wrapping stops short of the margin, or passes it, to keep punctuation with its word.
SLACK = 2
_WORD = re.compile(r"[!-~]+|.")
_CLOSER = re.compile(r"[，。、；：！？）」』》”,;)]")


@dataclass(frozen=True)
class Line:
    number: int
    text: str
    indent: str
    after_blank: bool


@dataclass(frozen=True)
class _Margin:
    measure: Callable[[str], int]
    width: int

    def room(self, line: Line) -> int:
        return self.width - self.measure(line.indent + line.text)

    def is_full(self, line: Line, following: Line) -> bool:
        """Tell whether the next line's first word could not have fitted on this one."""
        word = _WORD.match(following.text)
        needed = self.measure(word[0]) + 1 if word and word[0].isascii() else 0
        return -SLACK <= self.room(line) < max(needed, SLACK + 1)


def unwrap(lines: list[Line]) -> list[Line]:
    pairs = [pair for pair in pairwise(lines) if _could_continue(*pair)]
    margin = _find_margin(lines, pairs)
    if margin is None:
        return lines
    full = [pair for pair in pairs if margin.is_full(*pair)]
    # Where blank lines part the paragraphs, a full stop at the margin does not end one.
    ends = [after for line, after in pairwise(lines) if ends_sentence(line.text)]
    blank_parted = sum(after.after_blank for after in ends) > len(ends) / 2
    hanging = sum(bool(after.indent) for _, after in full) > len(full) / 2
    joined = {
        after.number
        for line, after in pairs
        if _continues(line, after, margin, blank_parted)
        and (hanging or len(after.indent) <= len(line.indent) or not ends_sentence(line.text))
    }
    spaced = _spaces_around_ascii(lines)
    groups: list[list[Line]] = []
    for line in lines:
        if line.number in joined:
            gap = _gap(groups[-1][-1], line, margin, spaced)
            groups[-1].append(replace(line, text=gap + line.text))
        else:
            groups.append([line])
    return [replace(group[0], text="".join(line.text for line in group)) for group in groups]


def _could_continue(line: Line, following: Line) -> bool:
    return not (
        following.after_blank
        or any(
            "\t" in each.text or wording.DIVIDER.fullmatch(each.text) for each in (line, following)
        )
        or (wording.BULLET.match(following.text) and following.text[0] not in "+·")
    )


def _find_margin(lines: list[Line], pairs: list[tuple[Line, Line]]) -> _Margin | None:
    """Return the width at which sentences keep breaking off, if the text has one."""
    broken = [
        (line, after)
        for line, after in pairs
        if not ends_sentence(line.text) and columns(line.text) >= NARROWEST_COLUMNS
    ]
    prose = [line for line in lines if not wording.DIVIDER.fullmatch(line.text)]
    best, most = None, 0.0
    for measure in (len, columns):
        widths = Counter(measure(line.indent + line.text) for line, _ in broken)
        for width in {*sorted(widths)[-2:], *(width for width, _ in widths.most_common(1))}:
            margin = _Margin(measure, width)
            full = [pair for pair in broken if margin.is_full(*pair)]
            overlong = sum(margin.room(line) < -SLACK for line in prose)
            in_prose = sum(bool(re.search("[，。,.]", a.text + b.text)) for a, b in full)
            if len(full) >= 2 and in_prose > len(full) / 2 and overlong <= len(full) / 8:
                score = len(full) + widths[width] - overlong
                if score > most and not _are_items(full):
                    best, most = margin, score
    return best


def _are_items(full: list[tuple[Line, Line]]) -> bool:
    """Rows of a table or a list are of one length too, but they start alike."""
    shapes = [[re.sub(r"\d+", "0", line.text)[:2] for line in pair] for pair in full]
    alike = sum(first == second or first[0] == second[0] == "0" for first, second in shapes)
    labelled = sum(all(re.match(r"\w{1,6}[:：]", line.text) for line in pair) for pair in full)
    return max(alike, labelled) >= len(full) / 2


def _continues(line: Line, following: Line, margin: _Margin, blank_parted: bool) -> bool:
    if _CLOSER.match(following.text):
        return True
    if wording.NUMBERED.match(following.text) and ends_sentence(line.text):
        return False
    if margin.is_full(line, following):
        return blank_parted or not ends_sentence(line.text)
    # Some programs break only at spaces, and so move a whole phrase down.
    phrase = following.text.split()[0]
    at_space = line.text[-1].isascii() or phrase[0].isascii()
    moved = 0 <= margin.room(line) <= margin.measure(phrase) <= margin.width
    if not (at_space and moved) or ends_sentence(line.text) or line.text[-1] in ":：":
        return False
    return not wording.is_short(line.text) or margin.room(line) < margin.width / 2


def _spaces_around_ascii(lines: list[Line]) -> bool:
    """Tell whether the author writes 消耗 1 點, or 消耗1點."""
    gaps = Counter(re.findall(f"(?<=[{HAN}]) ?(?=\\d)", "\n".join(line.text for line in lines)))
    return gaps[" "] > gaps[""]


def _gap(line: Line, following: Line, margin: _Margin, spaced: bool) -> str:
    """Return the space that the break took the place of, if there was one."""
    left, right = line.text[-1], following.text[0]
    if left.isascii() and right.isascii():
        # A program that cuts at the margin whatever stands there splits 15 into 1 and 5.
        cut = margin.room(line) <= 0 and not following.indent and not (left + right).isalpha()
        return "" if cut and not (left in ",.;:" and right.isalpha()) else " "
    beside_han = wording.has_han(left + right) and (left.isdigit() or right.isdigit())
    return " " if spaced and beside_han else ""
