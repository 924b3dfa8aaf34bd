"""A page's markup as plain text, by section."""

import re
from collections.abc import Iterable, Iterator

from lxml import etree

from rulebook.books.sanitize import INLINE_TAGS
from rulebook.support.markup import parse_fragment

# Words count as being together when they share a passage, so a huge section must be cut up.
PASSAGE_CHARACTERS = 1200
_WITHIN_WORDS = INLINE_TAGS - {"img", "rp", "rt", "ruby"}
_PASSAGE = re.compile(
    rf".{{1,{PASSAGE_CHARACTERS}}}(?:\Z|(?<=[。！？；]))"  # Up to the end of a sentence,
    rf"|.{{1,{PASSAGE_CHARACTERS}}}(?<=[ ，、])"  # or else of a word,
    rf"|.{{1,{PASSAGE_CHARACTERS}}}"  # or else anywhere.
)


def text_of(html: str) -> str:
    return section_texts(html, ())[""]


def passages(text: str) -> Iterator[str]:
    """Cut text into pieces of a bounded length. Empty text is one piece."""
    if len(text) <= PASSAGE_CHARACTERS:
        yield text
    else:
        yield from (found[0].strip() for found in _PASSAGE.finditer(text))


def section_texts(html: str, headings: Iterable[str]) -> dict[str, str]:
    """Return the text under each heading by its id, and under "" what comes before the first."""
    heading_ids = set(headings)
    pieces: list[str] = []
    sections = {"": pieces}
    for event, element in etree.iterwalk(parse_fragment(html), events=("start", "end")):
        # Cells and list items must not run together into words that nobody wrote.
        if element.tag not in _WITHIN_WORDS:
            pieces.append(" ")
        if (anchor := element.get("id", "")) in heading_ids:
            # A heading's own words are its section's name, so they go to a list that is dropped.
            pieces = [] if event == "start" else sections.setdefault(anchor, [])
        pieces.append((element.text if event == "start" else element.tail) or "")
    return {anchor: " ".join("".join(found).split()) for anchor, found in sections.items()}
