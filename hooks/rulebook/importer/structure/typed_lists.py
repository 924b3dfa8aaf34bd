"""Turns lines that start with a bullet character or a number into lists."""

from dataclasses import replace
from itertools import groupby

from rulebook.importer.model import Block, Listing, Paragraph, inner_blocks, slice_runs
from rulebook.importer.wording import BULLET, NUMBERED

DEEPEST = 9


def find_lists(blocks: list[Block]) -> list[Block]:
    found: list[Block] = []
    for is_item, group in groupby(blocks, _is_item):
        run = list(group)
        lines = [block for block in run if isinstance(block, Paragraph)]
        found += _nested(lines) if is_item and not _marks_matter(lines) else run
    for inner in (inner for block in blocks for inner in inner_blocks(block)):
        # A cell or an item that is one marked line is no list.
        if len(inner) > 1 or not all(map(_is_item, inner)):
            inner[:] = find_lists(inner)
    return found


def _is_item(block: Block) -> bool:
    if not isinstance(block, Paragraph):
        return False
    marker = BULLET.match(block.text) or NUMBERED.match(block.text)
    # ●●○ is a rating.
    return bool(marker and not BULLET.match(block.text[marker.end() :] + "x"))


def _marks_matter(lines: list[Paragraph]) -> bool:
    """Tell whether filled and hollow marks stand side by side, and so may mean something."""
    marks = {(line.indent, line.text[0]) for line in lines}
    pairs = {"●": "○", "■": "□", "◆": "◇"}
    return any((indent, pairs.get(mark, "")) in marks for indent, mark in marks)


def _nested(lines: list[Paragraph]) -> list[Block]:
    found: list[Block] = []
    open_lists: list[tuple[int, Listing]] = []  # outermost first, each with its indent
    for words, number in map(_without_marker, lines):
        # An indent of one is a stray space, and not a level.
        while len(open_lists) > 1 and words.indent < open_lists[-1][0] - 1:
            open_lists.pop()
        deeper = open_lists and words.indent > open_lists[-1][0] + 1 and len(open_lists) < DEEPEST
        if open_lists and not deeper:
            if _continues(open_lists[-1][1], number):
                open_lists[-1][1].items.append([words])
                continue
            open_lists.pop()
        listing = Listing([[words]], number)
        (open_lists[-1][1].items[-1] if open_lists else found).append(listing)
        open_lists.append((words.indent, listing))
    return found


def _without_marker(line: Paragraph) -> tuple[Paragraph, int | None]:
    """Return an item's words, and its number if it has one."""
    numbered = NUMBERED.match(line.text)
    marker = numbered or BULLET.match(line.text)
    runs = slice_runs(line.runs, marker.end() if marker else 0)
    return replace(line, runs=runs, after_break=False), int(numbered[1]) if numbered else None


def _continues(listing: Listing, number: int | None) -> bool:
    return number == (None if listing.start is None else listing.start + len(listing.items))
