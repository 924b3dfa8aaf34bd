"""A page's entries: a heading that names a thing, a list of its fields, and its text."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from lxml.html import Element, HtmlElement

from rulebook.books.sanitize import BLOCK_TAGS
from rulebook.support.markup import plain_text

HEADING_TAGS = ("h1", "h2", "h3", "h4", "h5", "h6")
FIELDS_CLASS = "rb-facts"
OPENING_LENGTH = 200
_SPARE_ID = re.compile(r"section-\d+")
# A colon between digits is a time or a ratio, and one before // is in an address.
_LABEL = re.compile(r"\s*([^：:，。；！？\n]{1,24}?)\s*(?:：|(?<!\d):(?!//)|:(?![\d/]))")
_NAMES = re.compile(r"(.*[^\x00-\u2e7f｜][!-\u2e7f]*)[ ｜]+([A-Za-zÀ-ɏ][ -\u2e7f]*)")
# Such as the A of 等級 A, the II of 召喚 II and the M16 of 步槍 M16, which belong to the name.
_MARK = re.compile(r"[A-Z]{1,3}|[IVX]+|[A-Za-z]{1,3}[-. ]?\d.*")


@dataclass(frozen=True)
class Entry:
    id: str
    """The heading's id. Empty where the page itself is the entry."""
    level: int
    """The heading's level, and 1 for the page itself."""
    name: str
    english: str
    fields: Mapping[str, str]
    """Each value as plain text, by its label, in the order written. There may be none."""
    opening: str
    """The start of its text, without the fields. Empty where another heading follows at once."""


def split_name(heading: str) -> tuple[str, str]:
    """Return the name in a heading, and the English name after it, if there is one."""
    found = _NAMES.fullmatch(heading)
    return (found[1], found[2]) if found and not _MARK.fullmatch(found[2]) else (heading, "")


def mark_entries(root: HtmlElement) -> None:
    """Mark the field lists and English names in a page's body, for `read_entries` and for style."""
    if len(root) and not (root.text or "").strip():
        _mark_fields(root[0])
    for heading in root.iter(*HEADING_TAGS):
        if not (heading.tail or "").strip():
            _mark_fields(heading.getnext())
        english = split_name(plain_text(heading))[1]
        if english and not len(heading) and (heading.text or "").endswith(english):
            heading.text = heading.text_content().removesuffix(english)
            heading.append(span := Element("span", {"class": "rb-english", "lang": "en"}))
            span.text = english


def read_entries(root: HtmlElement, title: str, english: str) -> Iterator[Entry]:
    """Yield the entries of a marked body, in order. `title` and `english` are its page's."""
    if len(root) and (fields := _fields(root[0])):
        name, in_title = split_name(title)
        yield Entry("", 1, name, english or in_title, fields, opening_after(root[0]))
    for heading in root.iter(*HEADING_TAGS):
        fields = _fields(heading.getnext())
        text = plain_text(heading)
        if text and (fields or not _SPARE_ID.fullmatch(heading.attrib["id"])):
            level = HEADING_TAGS.index(heading.tag) + 1
            opening = opening_after(heading)
            yield Entry(heading.attrib["id"], level, *split_name(text), fields, opening)


def opening_after(start: HtmlElement) -> str:
    """Return the start of the text between an element and the next heading."""
    text = " ".join((start.tail or "").split())
    for block in start.itersiblings():
        if block.tag in HEADING_TAGS or len(text) > OPENING_LENGTH:
            break
        if block.get("class") != FIELDS_CLASS:
            text = " ".join(f"{text} {start_of(block)} {block.tail or ''}".split())
    return text[:OPENING_LENGTH]


def start_of(block: HtmlElement) -> str:
    """Return the first of an element's text, with a space between its cells, items and lines."""
    text = ""
    for piece in _pieces(block):
        text += piece if piece.strip() or not text.endswith(" ") else ""
        if len(text) > OPENING_LENGTH:
            break
    return " ".join(text[:OPENING_LENGTH].split())


def _pieces(element: HtmlElement) -> Iterator[str]:
    yield " " if element.tag in BLOCK_TAGS else ""
    yield element.text or ""
    for child in element:
        yield from _pieces(child)
        yield child.tail or ""


def _mark_fields(block: HtmlElement | None) -> None:
    if block is None or block.tag != "ul" or not len(block) or not all(map(_is_field, block)):
        return
    block.set("class", FIELDS_CLASS)
    for item in block:
        for paragraph in item.findall("p"):
            paragraph.drop_tag()
        if found := _LABEL.match(item.text or ""):
            item.insert(0, label := Element("b"))
            label.text, label.tail = found[0].lstrip(), found.string[found.end() :]
            item.text = None


def _is_field(item: HtmlElement) -> bool:
    blocks = [inner.tag for inner in item.iterdescendants(*BLOCK_TAGS - {"br"})]
    return blocks in ([], ["p"]) and bool(_LABEL.match(plain_text(item)))


def _fields(block: HtmlElement | None) -> dict[str, str]:
    fields: dict[str, str] = {}
    for item in block if block is not None and block.get("class") == FIELDS_CLASS else ():
        if found := _LABEL.match(text := " ".join("".join(_pieces(item)).split())):
            label, value = found[1], text[found.end() :].strip()
            fields[label] = f"{fields[label]}；{value}" if label in fields else value
    return fields
