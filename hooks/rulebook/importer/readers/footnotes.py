"""Sets each footnote at the end of the section that cites it, so that both get one page."""

import re
from collections import defaultdict

from rulebook.importer.model import Block, Heading, Listing, Paragraph, Run, paragraphs

# The anchors that mammoth, markdown-it and our own readers give a note.
_NOTE = re.compile(r"(?:foot|end)note-\d+|fn\d+")


def place_footnotes(blocks: list[Block]) -> list[Block]:
    listing = blocks[-1] if blocks else None
    if not isinstance(listing, Listing) or not all(map(_anchor, listing.items)):
        return blocks
    section, cited_in = 0, {}
    for block in blocks[:-1]:
        section += isinstance(block, Heading)
        for words in paragraphs([block]):
            cited_in.update(
                {run.style.link: section for run in words.runs if run.style.link not in cited_in}
            )
    notes: defaultdict[int, list[Block]] = defaultdict(list)
    for number, note in enumerate(listing.items, listing.start or 1):
        next(paragraphs(note)).runs.insert(0, Run(f"[{number}] "))
        notes[cited_in.get(f"#{_anchor(note)}", section)] += note
    placed: list[Block] = []
    section = 0
    for block in blocks[:-1]:
        if isinstance(block, Heading):
            placed += notes[section]
            section += 1
        placed.append(block)
    return placed + notes[section]


def _anchor(note: list[Block]) -> str:
    anchors = note[0].anchors if note and isinstance(note[0], Paragraph) else []
    return next(filter(_NOTE.fullmatch, anchors), "")
