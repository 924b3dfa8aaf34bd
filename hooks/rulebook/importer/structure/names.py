"""Finds the plain lines that name an entry, by what stands above and below them."""

import re
from collections import Counter
from dataclasses import replace
from itertools import pairwise

from rulebook.importer.model import GAP, Block, Divider, Heading, Paragraph
from rulebook.importer.structure.fields import PRICE, TIER, field_of, fields_from, is_subtitle
from rulebook.importer.structure.stat_tables import table_fields
from rulebook.importer.wording import (
    ASIDE,
    BULLET,
    COST,
    LEADS_IN,
    ends_sentence,
    is_short,
    names_in,
    split_english,
)

# Levels, all below those that a file's own type or numbering gives.
GROUP, RANK, NAME, PART = 10, 11, 12, 13
LONGEST_NAME = 120
LONGEST_PART = 10
# How many lines may stand between a name and its first sentence.
LONGEST_PREAMBLE = 3
_REMARK = re.compile(r"(?<=\w)[（(][^。]{1,30}[)）]$")
_COUNTS_KINDS = re.compile("分[为為]|[两兩二三四五几幾][种種类類点點个個]")


def name_of(block: Block | None) -> str:
    """Return a line without its cost and closing colon, if it has the shape of a name."""
    if not isinstance(block, Paragraph) or any(r.picture or r.style.link for r in block.runs):
        return ""
    if len(name := block.text.rstrip("：: ")) > LONGEST_NAME:
        return ""
    if PRICE.fullmatch(_REMARK.sub("", name)):
        return ""
    if TIER.match(name):
        return name if is_short(name) else ""
    if (field := field_of(block)) and not field.label_start and PRICE.match(field.value):
        return ""
    name = COST.sub("", name)
    chinese, english = split_english(name)
    if not is_short(_REMARK.sub("", name).replace("，", "", 1)):
        return ""
    if re.search(f'[=＝{GAP}]|^「.*」$|^[“"—(（?？*※-]|[、？?]$', chinese) or BULLET.match(name):
        return ""
    is_labelled = re.search("[:：]", _REMARK.sub("", chinese)) and not english
    if is_labelled or ASIDE.fullmatch(name) or not any(map(str.isalpha, name)):
        return ""
    return name


class Names:
    def __init__(self, blocks: list[Block]) -> None:
        self._blocks = blocks
        self._names = list(map(name_of, blocks))
        lines = [block for block in blocks if isinstance(block, Paragraph)]
        self._all_spaced = sum(line.after_blank for line in lines) > 0.7 * len(lines)
        self._uses = Counter(self._names)
        self._subtitles: set[int] = set()

    def _block(self, index: int) -> Block | None:
        return self._blocks[index] if 0 <= index < len(self._blocks) else None

    def _name(self, index: int) -> str:
        return self._names[index] if 0 <= index < len(self._names) else ""

    def _text(self, index: int) -> str:
        block = self._block(index)
        return block.text if isinstance(block, Paragraph) else ""

    def _is_set_off(self, index: int) -> bool:
        line = self._block(index)
        is_spaced = isinstance(line, Paragraph) and line.after_blank and not self._all_spaced
        return is_spaced or isinstance(self._block(index - 1), Divider)

    def _starts_afresh(self, index: int) -> bool:
        before = self._text(index - 1)
        return not before or ends_sentence(before) or self._is_set_off(index)

    def above_fields(self) -> list[int]:
        """Return the names that fields follow, at once or after a subtitle."""
        runs = self._field_runs()
        # A book gives all the entries of one kind a subtitle, or none of them.
        subtitled: Counter[str] = Counter()
        for start, (label, _) in runs.items():
            if self._may_be_subtitle(start - 1):
                subtitled[label] += 1
            elif self._name(start - 1):
                subtitled[label] -= 1
        openers = Counter(label for label, _ in runs.values())
        found = []
        for start, (label, count) in runs.items():
            # In a tie, the line under the page's title is the first of its entries.
            has_subtitle = self._may_be_subtitle(start - 1) and subtitled[label] >= (start == 2)
            index = start - 1 - has_subtitle
            if has_subtitle and count > 1:
                self._subtitles.add(start - 1)
            is_usual = openers[label] > 1
            if not (name := self._name(index)) or TIER.fullmatch(COST.sub("", name)):
                continue
            if self._is_set_off(start) and not self._starts_afresh(index):
                continue
            if (count > 1 and is_usual) or ((count > 1 or is_usual) and self._starts_afresh(index)):
                found.append(index)
        # A line that stands above the fields of several entries is a part of each.
        return [i for i in found if self._uses[self._names[i]] < 3 or self._is_set_off(i)]

    def _field_runs(self) -> dict[int, tuple[str, int]]:
        """Return where each run of fields starts, with its first label and its length."""
        runs = {}
        for index, block in enumerate(self._blocks):
            if stats := table_fields(block):
                runs[index] = (stats[0].text[:2], len(stats))
            elif field_of(block) and not field_of(self._block(index - 1)):
                fields = fields_from(self._blocks, index)
                if any(field.is_data for field in fields[:LONGEST_PREAMBLE]):
                    runs[index] = (fields[0].label, len(fields))
        return runs

    def _may_be_subtitle(self, index: int) -> bool:
        if not is_subtitle(self._block(index)):
            return False
        above = self._text(index - 1)
        if split_english(self._name(index - 1))[1] and not split_english(self._text(index))[1]:
            return True
        if self._is_set_off(index) or TIER.match(above) or above.endswith((":", "：")):
            return False
        return isinstance(self._block(index - 1), Heading) or bool(self._name(index - 1))

    def levels(self) -> dict[int, int]:
        """Return the level of every line that is a name, with or without fields."""
        fielded = set(self.above_fields())
        found: dict[int, int] = {}
        for index in range(len(self._blocks)):
            if index in fielded:
                found[index] = NAME
            elif index - 1 in fielded or index in self._subtitles:
                continue
            elif level := self._level(index, index - 1 in found):
                found[index] = level
        ranks = [self._names[index][:2] for index, level in found.items() if level == RANK]
        for index, below in zip(list(found), list(found)[1:], strict=False):
            # Where the ranks start again, the name above them heads them all.
            starts_ranks = found[below] == RANK and self._names[below][:2] == ranks[0]
            is_bare = below == index + 1 and found[below] == NAME
            if found[index] >= NAME and index not in fielded and (starts_ranks or is_bare):
                found[index] = GROUP if starts_ranks else RANK
        return found

    def _level(self, index: int, follows_name: bool) -> int:
        if not (name := self._names[index]) or not self._heads_something(index):
            return 0
        text, is_set_off = self._text(index), self._is_set_off(index)
        if TIER.match(name):
            return RANK if is_set_off or TIER.fullmatch(name) else 0
        ends_in_colon = text.endswith((":", "："))
        leads_in = LEADS_IN.search(text) or _COUNTS_KINDS.search(text)
        if ends_in_colon and (leads_in or len(split_english(name)[0]) > LONGEST_PART):
            return 0
        is_defined = self._text(index + 1).startswith(names_in(name)[0])
        if "，" in _REMARK.sub("", name) and names_in(name)[0] not in self._text(
            index + 1
        ) + self._text(index + 2):
            return NAME if COST.search(text) else 0
        if is_set_off:
            return NAME
        if not (follows_name or self._starts_afresh(index)) or self._name(index + 1):
            return 0
        if COST.search(text) or (split_english(name)[1] and self._text(index - 1)):
            return NAME
        if ends_in_colon and self._uses[name] == 1:
            return PART
        return NAME if is_defined and not field_of(self._block(index + 1)) else 0

    def _heads_something(self, index: int) -> bool:
        """Tell a name from the first of a list of short lines, or the last words of an entry."""
        for below in range(index + 1, index + 2 + LONGEST_PREAMBLE):
            block = self._block(below)
            if block is None or isinstance(block, Divider | Heading):
                return False
            if not isinstance(block, Paragraph) or field_of(block) or not is_short(block.text):
                return True
        return False


def with_names_first(blocks: list[Block]) -> list[Block]:
    """Where an entry opens with its price and then its name, turn the two lines round."""
    found = list(blocks)
    for index, (price, name) in enumerate(pairwise(blocks)):
        if isinstance(price, Paragraph) and isinstance(name, Paragraph) and not name.after_blank:
            opens = price.after_blank or (index and TIER.match(name_of(blocks[index - 1])))
            if opens and PRICE.fullmatch(price.text) and name_of(name):
                found[index] = replace(name, after_blank=True)
                found[index + 1] = replace(price, after_blank=False)
    return found
