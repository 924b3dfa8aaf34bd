"""Turns lines that start with a bullet character or a number into lists."""

from dataclasses import replace

from rulebook.importer.model import Block, Listing, Paragraph, inner_blocks, slice_runs
from rulebook.importer.wording import BULLET, NUMBERED

DEEPEST = 9


def find_lists(blocks: list[Block]) -> list[Block]:
    found: list[Block] = []
    open_lists: list[tuple[int, Listing]] = []  # outermost first, each with its indent
    for block in blocks:
        for inner in inner_blocks(block):
            inner[:] = (
                find_lists(inner) if not isinstance(block, Listing) or len(inner) > 1 else inner
            )
        item = _item(block) if isinstance(block, Paragraph) else None
        if item is None:
            open_lists.clear()
            found.append(block)
            continue
        words, number = item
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


def _item(line: Paragraph) -> tuple[Paragraph, int | None] | None:
    """Return an item's words without its marker, and its number if it has one."""
    marker = BULLET.match(line.text) or NUMBERED.match(line.text)
    # ●●○ is a rating, and ○ alone among ● may be one.
    if marker is None or BULLET.match(line.text[marker.end() :] + "x"):
        return None
    number = int(marker[1]) if marker.groups() else None
    return replace(line, runs=slice_runs(line.runs, marker.end()), after_break=False), number


def _continues(listing: Listing, number: int | None) -> bool:
    return number == (None if listing.start is None else listing.start + len(listing.items))
