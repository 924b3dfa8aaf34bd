"""Knows a field, such as 射程：30米, from a name and from a sentence that opens with a label."""

import re
from dataclasses import replace
from itertools import pairwise, takewhile
from typing import NamedTuple

from rulebook.importer.model import GAP, Block, Paragraph, Run, slice_runs
from rulebook.importer.wording import ASIDE, BULLET, HAN, NUMERALS, split_english

FEW_WORDS = 12
LONGEST_VALUE = 60
LONGEST_SUBTITLE = 50
_WORD = r"[^\W\d_][\w /·・&'’-]{0,15}?"
_LABEL = re.compile(
    rf"【(?P<boxed>{_WORD})】[:：]?\s*"
    rf"|(?P<bare>{_WORD}(?:[（(][^（）()：:]{{1,12}}[)）])?)\s*(?:：|:(?!//))\s*"
)
_BETWEEN_FIELDS = re.compile(rf"(?:[；;｜|]\s*|[{GAP} ]+)(?=[^\W\d_]{{1,8}}[：:])")
PRICE = re.compile(r"[A-SＡ-Ｓ]{1,3}[+＋]\d+")
# So many characters with no figure or mark among them are a sentence that lacks its full stop.
_CLAUSE = re.compile(f"^[^（(]*[{HAN}]{{15}}")
# A rank heads what a character gains at it: D级, 第三级.
TIER = re.compile(rf"(?:[A-SＡ-Ｓ]{{1,3}}|第?[{NUMERALS}]+|第\d+)\s?[级級阶階](?=$|[:：\s（(])")


class Field(NamedTuple):
    label: str
    value: str
    label_start: int
    value_start: int

    @property
    def is_brief(self) -> bool:
        return len(self.value) <= LONGEST_VALUE and not re.search("[。！？].", self.value)

    @property
    def is_terse(self) -> bool:
        """Tell data, even where its author closed it with a full stop."""
        is_few = len(self.value) <= FEW_WORDS
        return (self._replace(value=self.value.removesuffix("。")) if is_few else self).is_data

    @property
    def is_data(self) -> bool:
        """Tell a figure or a few words from a sentence."""
        is_prose = re.search("[。！？]|[：:，]$", self.value) or ASIDE.fullmatch(self.label)
        return self.is_brief and not is_prose and not _CLAUSE.search(self.value)


def field_of(block: Block | None) -> Field | None:
    """Return the label and value of a line that has both."""
    if not isinstance(block, Paragraph) or TIER.match(text := block.text):
        return None
    if found := _LABEL.match(text):
        group = "boxed" if found["boxed"] else "bare"
        field = Field(found[group], text[found.end() :], found.start(group), found.end())
    else:
        field = _after_bold_label(block)
    return field if field.value and not split_english(field.label)[1] else None


def _after_bold_label(line: Paragraph) -> Field:
    """Read **AC** 15, where only the type parts the label from the value."""
    bold = "".join(run.text for run in takewhile(lambda run: run.style.bold, line.runs))
    value = line.text[len(bold) :].lstrip()
    start = len(line.text) - len(value)
    is_parted = len(bold.rstrip()) < start and re.fullmatch(_WORD, bold.strip())
    return Field(bold.strip(), value if is_parted and "。" not in value else "", 0, start)


def fields_from(blocks: list[Block], start: int) -> list[Field]:
    """Return the fields of the lines in a row from `start`."""
    fields = []
    for index in range(start, len(blocks)):
        if not (field := field_of(blocks[index])):
            break
        fields.append(field)
    return fields


def is_subtitle(block: Block | None) -> bool:
    """Tell a line that may stand between a name and its fields, as a spell's school does."""
    if not isinstance(block, Paragraph) or not 0 < len(block.text) <= LONGEST_SUBTITLE:
        return False
    is_speech = re.search("[。！？“「]|[：:，]$|^[—-]", block.text)
    return not (is_speech or BULLET.match(block.text) or field_of(block))


def split_fields(line: Paragraph) -> list[Paragraph]:
    """Part 价格：10　体积：1 into a line for each field."""
    gaps = [found.span() for found in _BETWEEN_FIELDS.finditer(line.text)]
    edges = [(0, 0), *gaps, (len(line.text) + 1, 0)]
    parts = [
        replace(line, runs=slice_runs(line.runs, start, stop))
        for (_, start), (stop, _) in pairwise(edges)
    ]
    fields = list(map(field_of, parts))
    # In 职业：法师（新增；扩展：牧师） the second label is part of the value.
    is_whole = all(len(re.findall("[（()）]", part.text)) % 2 == 0 for part in parts)
    return parts if is_whole and all(field and field.is_data for field in fields) else [line]


def as_item(line: Paragraph) -> Paragraph:
    """Return a field as a book writes it: a plain label, a colon, and the value."""
    if (field := field_of(line)) is None:
        return line
    end = field.label_start + len(field.label)
    label = slice_runs(line.runs, field.label_start, end)
    colon = ":" if ":" in line.text[end : field.value_start] else "："
    # 射程:30 is a field, but the 1:2 of 等级1:2 would be a ratio.
    colon = "：" if field.label[-1].isdigit() else colon
    return item([*label, Run(colon), *slice_runs(line.runs, field.value_start)], line)


def item(runs: list[Run], line: Paragraph) -> Paragraph:
    """The site sets fields in its own type, so their emphasis goes."""
    plain = [run._replace(style=run.style._replace(bold=False, italic=False)) for run in runs]
    return Paragraph(plain, line.line, line.anchors)
