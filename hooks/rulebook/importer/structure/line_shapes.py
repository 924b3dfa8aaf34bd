"""Judges one line of unformatted text as a heading, from its shape and its neighbours."""

import re

from rulebook.importer.model import Block, Divider, Paragraph
from rulebook.importer.wording import (
    BULLET,
    LEADS_IN,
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
    (re.compile(r"\d+\.\d+\s(?![倍米尺]|公[斤里尺分]|小[时時])"), SECTION + 1),
)
HASHES = re.compile(r"(#{1,6}) ")


def is_numbered_title(text: str) -> bool:
    """Tell a line whose own marks, such as 第二章 or 一、, make it a heading."""
    return any(pattern.match(text) for pattern, _ in _MARKED + _OUTLINED)


class Lines:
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

    def has_subtitle(self, index: int) -> bool:
        return self.is_title(index + 1) and not _is_field(self._line(index + 1).text)

    def follows_blank(self, index: int) -> bool:
        return self._line(index).after_blank or isinstance(self._block(index - 1), Divider)

    def beside_dividers(self) -> list[int]:
        """Return the titles that follow a divider, or those that one underlines."""
        dividers = [i for i, block in enumerate(self._blocks) if isinstance(block, Divider)]
        below = [i + 1 for i in dividers if self.is_title(i + 1) and self._block(i + 2)]
        above = [i - 1 for i in dividers if self.is_title(i - 1) and self._block(i + 1)]
        above = [i for i in above if self._starts_afresh(i) or self.follows_blank(i)]
        return above if len(above) > len(below) else below

    def level(self, index: int) -> int:
        """Return a line's level as a heading, or 0."""
        text = self._line(index).text
        if not self.is_title(index) or self._block(index + 1) is None:
            return 0
        if hashes := HASHES.match(text):
            return len(hashes[1])
        for pattern, level in _MARKED + _OUTLINED:
            if pattern.match(text):
                in_series = any(pattern.match(self._line(index + step).text) for step in (-1, 1))
                return 0 if in_series else level
        if not self._starts_afresh(index) or not self._heads_something(index):
            return 0
        if text.endswith((":", "：")):
            if LEADS_IN.search(text) or len(split_english(text[:-1])[0]) > 10:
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
        if re.search(r"[=＝+＋×*]|[:：\s]\d|\d[dD.]\d", NUMBERED.sub("", chinese, 1)):
            return False
        if re.search("[:：]", chinese):
            return bool(english) or line.after_blank or index == 0
        return has_han(chinese) or line.after_blank or index == 0


def _is_field(text: str) -> bool:
    return bool(re.search(r"[:：].|\d", text)) and not split_english(text)[1]
