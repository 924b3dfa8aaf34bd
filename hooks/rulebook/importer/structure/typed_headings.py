"""Finds the headings of unformatted text, and ranks them by the habits of the whole."""

import re

from rulebook.importer.model import Block, Divider, Heading, Paragraph, slice_runs
from rulebook.importer.structure.line_shapes import HASHES, MINOR, SECTION, TITLE, Lines
from rulebook.importer.wording import (
    DIVIDER,
    HAN,
)

_RUN_IN = re.compile(rf"[{HAN}]{{2,10}} ?[A-Z][a-z][A-Za-z’' -]{{1,48}}[.。](?=\s*[{HAN}])")


def find_dividers(blocks: list[Block]) -> list[Block]:
    return [
        Divider() if isinstance(block, Paragraph) and DIVIDER.fullmatch(block.text) else block
        for block in blocks
    ]


def find_typed_headings(blocks: list[Block]) -> list[Block]:
    lines = Lines(blocks)
    levels = {index: level for index in range(len(blocks)) if (level := lines.level(index))}
    set_off = {index for index in levels if index == 0 or lines.follows_blank(index)}
    if len(set_off) > max(len(levels) / 2, 1):
        # Where titles follow a blank line, one that does not is at most a subheading.
        levels |= {
            index: MINOR
            for index in levels.keys() - set_off
            if levels[index] == SECTION and index > 1
        }
        # Where each title has a subtitle, as a spell has its school, so has the first.
        if levels.get(1) == SECTION and 1 not in set_off and all(map(lines.has_subtitle, set_off)):
            del levels[1]
    elif list(levels.values()).count(MINOR) == len(levels) - 1 and _ends_in_colon(blocks[0]):
        # The first title is written as the others are, so they are its equals.
        levels = dict.fromkeys(levels, SECTION)
    major = {index for index, level in levels.items() if level < MINOR}
    divided = lines.beside_dividers()
    second = 2 if len(blocks) > 1 and isinstance(blocks[1], Divider) else 1
    has_title = lines.is_title(0) and second in (*major, *divided)
    if divided and 3 * len(divided) >= len(major):
        # Where dividers part the rules, any other heading is inside a rule.
        levels = {index: MINOR if level >= SECTION else level for index, level in levels.items()}
        divided += [second] if has_title else [0] if lines.is_title(0) else []
    levels |= {index: min(levels.get(index, SECTION), SECTION) for index in divided}
    # A plain first line above numbered chapters is the title too.
    has_title |= 0 in levels and min(levels.values()) < SECTION and len(major) > 2
    if has_title and levels.get(0, SECTION) >= SECTION:
        levels[0] = TITLE
    return [
        _heading(block, levels[index])
        if index in levels and isinstance(block, Paragraph)
        else block
        for index, block in enumerate(blocks)
    ]


def _ends_in_colon(block: Block) -> bool:
    return isinstance(block, Paragraph) and block.text.endswith((":", "："))


def _heading(line: Paragraph, level: int) -> Heading:
    if hashes := HASHES.match(line.text):
        line.runs = slice_runs(line.runs, hashes.end())
    return Heading(line, level, guessed=True)


def embolden_run_in(line: Paragraph) -> None:
    """Restore the bold of a name that opens a paragraph, as in 閃避Dodge. 你可以…"""
    if found := _RUN_IN.match(line.text):
        name = slice_runs(line.runs, 0, found.end())
        bold = [run._replace(style=run.style._replace(bold=True)) for run in name]
        line.runs = bold + slice_runs(line.runs, found.end())
