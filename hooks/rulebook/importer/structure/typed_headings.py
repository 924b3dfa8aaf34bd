"""Finds the headings of unformatted text, from each line's shape and its neighbours."""

import re

from rulebook.importer.model import Block, Divider, Heading, Paragraph, slice_runs
from rulebook.importer.wording import (
    BULLET,
    DIVIDER,
    HAN,
    NUMBERED,
    NUMERALS,
    ends_sentence,
    has_han,
    is_short,
    split_english,
)

TITLE, SECTION, MINOR = 0, 5, 9
# Marks that make a line a heading wherever it stands, and the level that each gives.
_MARKED = (
    (re.compile(rf"第\s*[{NUMERALS}\d]+\s*[部卷篇](?!分钟|分鐘)"), 1),
    (re.compile(rf"第\s*[{NUMERALS}\d]+\s*章|chapter\s+\d", re.IGNORECASE), 2),
    (re.compile(rf"第\s*[{NUMERALS}\d]+\s*[节節]"), 3),
    (re.compile(r"【[^【】]+】$|=+[^=]+=+$"), SECTION),
)
_OUTLINED = (
    (re.compile(rf"[{NUMERALS}]+[、.．]"), SECTION - 1),
    (re.compile(rf"[（(][{NUMERALS}]+[)）]"), SECTION + 1),
    (re.compile(r"\d+\.\d+\.\d+\s"), SECTION + 2),
    (re.compile(r"\d+\.\d+\s"), SECTION + 1),
)
_HASHES = re.compile(r"(#{1,6}) ")
_LEADS_IN = re.compile(r"如下|以下|下列|例如|比如|包括|[时時是为為有如例说說][:：]$|^[当當若]")
_RUN_IN = re.compile(rf"[{HAN}]{{2,10}} ?[A-Z][a-z][A-Za-z’' -]{{1,48}}[.。](?=\s*[{HAN}])")


def find_dividers(blocks: list[Block]) -> list[Block]:
    return [
        Divider() if isinstance(block, Paragraph) and DIVIDER.fullmatch(block.text) else block
        for block in blocks
    ]


def find_typed_headings(blocks: list[Block]) -> list[Block]:
    lines = _Lines(blocks)
    levels = {index: level for index in range(len(blocks)) if (level := lines.level(index))}
    major = {index for index, level in levels.items() if level < MINOR}
    divided = lines.beside_dividers()
    second = 2 if len(blocks) > 1 and isinstance(blocks[1], Divider) else 1
    has_title = lines.is_title(0) and second in (*major, *divided)
    if divided and 3 * len(divided) >= len(major):
        # Where dividers part the rules, any other heading is inside a rule.
        levels = {index: MINOR if level >= SECTION else level for index, level in levels.items()}
        divided += [second] if has_title else [0] if lines.is_title(0) else []
    levels |= {index: min(levels.get(index, SECTION), SECTION) for index in divided}
    if has_title and levels.get(0, SECTION) >= SECTION:
        levels[0] = TITLE
    return [
        _heading(block, levels[index])
        if index in levels and isinstance(block, Paragraph)
        else block
        for index, block in enumerate(blocks)
    ]


def _heading(line: Paragraph, level: int) -> Heading:
    if hashes := _HASHES.match(line.text):
        line.runs = slice_runs(line.runs, hashes.end())
    return Heading(line, level, guessed=True)


def embolden_run_in(line: Paragraph) -> None:
    """Restore the bold of a name that opens a paragraph, as in 閃避Dodge. 你可以…"""
    if found := _RUN_IN.match(line.text):
        name = slice_runs(line.runs, 0, found.end())
        bold = [run._replace(style=run.style._replace(bold=True)) for run in name]
        line.runs = bold + slice_runs(line.runs, found.end())


class _Lines:
    def __init__(self, blocks: list[Block]) -> None:
        self._blocks = blocks
        lines = [block for block in blocks if isinstance(block, Paragraph)]
        self._all_spaced = sum(line.after_blank for line in lines) > 0.7 * len(lines)

    def _block(self, index: int) -> Block | None:
        return self._blocks[index] if 0 <= index < len(self._blocks) else None

    def _line(self, index: int) -> Paragraph:
        block = self._block(index)
        return block if isinstance(block, Paragraph) else Paragraph([], 0)

    def is_title(self, index: int) -> bool:
        """Tell whether a line has the shape of a title, wherever it stands."""
        line = self._line(index)
        if not is_short(line.text) or BULLET.match(line.text) or line.runs[0].style.link:
            return False
        return any(map(str.isalpha, line.text)) and not line.text.startswith(("“", "「", "——"))

    def beside_dividers(self) -> list[int]:
        """Return the titles that follow a divider, or those that one underlines."""
        dividers = [i for i, block in enumerate(self._blocks) if isinstance(block, Divider)]
        below = [i + 1 for i in dividers if self.is_title(i + 1) and self._block(i + 2)]
        above = [i - 1 for i in dividers if self.is_title(i - 1) and self._block(i + 1)]
        return above if len(above) > len(below) else below

    def level(self, index: int) -> int:
        """Return a line's level as a heading, or 0."""
        text = self._line(index).text
        if not self.is_title(index) or self._block(index + 1) is None:
            return 0
        if hashes := _HASHES.match(text):
            return len(hashes[1])
        for pattern, level in _MARKED + _OUTLINED:
            if pattern.match(text):
                in_series = any(pattern.match(self._line(index + step).text) for step in (-1, 1))
                return 0 if in_series else level
        if not self._starts_afresh(index) or not self._heads_something(index):
            return 0
        if text.endswith((":", "：")):
            if _LEADS_IN.search(text) or len(split_english(text[:-1])[0]) > 10:
                return 0
            return SECTION if self._is_set_off(index) or index == 0 else MINOR
        return SECTION if self._is_name(index) else 0

    def _is_set_off(self, index: int) -> bool:
        """Tell whether a line has a blank above it where most lines have none, or none below."""
        if not self._line(index).after_blank:
            return False
        return not self._all_spaced or not self._line(index + 1).after_blank

    def _starts_afresh(self, index: int) -> bool:
        before = self._line(index - 1).text
        if before.endswith((":", "：", "，", "、", "；")):
            return False
        if index == 1 and self.is_title(0):
            return not self.is_title(2) or self._is_set_off(1)
        closed = not before or ends_sentence(before) or not self.is_title(index - 1)
        marked = any(pattern.match(before) for pattern, _ in _MARKED)
        bilingual = bool(split_english(self._line(index).text)[1]) and not split_english(before)[1]
        return closed or marked or bilingual or self._is_set_off(index)

    def _heads_something(self, index: int) -> bool:
        """Tell a heading from the first of a list of short lines."""
        text, after = self._line(index).text, self._line(index + 1).text
        if NUMBERED.match(text):
            neighbours = (after, self._line(index - 1).text)
            return not any(map(NUMBERED.match, neighbours)) and not self.is_title(index + 1)
        if isinstance(self._block(index + 1), Divider):
            return False
        if not self.is_title(index + 1) or NUMBERED.match(after) or self._is_set_off(index):
            return True
        fields = (self._line(index + step).text for step in (1, 2))
        return index == 0 or (any(map(_is_field, fields)) and not _is_field(text))

    def _is_name(self, index: int) -> bool:
        """Tell 新狀態：出神 from a field such as 射程：30米, and a name from a formula."""
        line = self._line(index)
        chinese, english = split_english(line.text)
        if re.search(r"[=＝+＋×*]|[:：\s]\d|\d[dD]\d", NUMBERED.sub("", chinese, 1)):
            return False
        if re.search("[:：]", chinese):
            return bool(english) or line.after_blank or index == 0
        return has_han(chinese) or line.after_blank or index == 0


def _is_field(text: str) -> bool:
    return bool(re.search(r"[:：].|\d", text)) and not split_english(text)[1]
