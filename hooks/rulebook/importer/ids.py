"""Gives books, pages and headings ASCII ids that stay the same from one import to the next."""

import json
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable
from pathlib import Path

from rulebook.books import RESERVED_PAGE_IDS
from rulebook.books.body import RESERVED_ID
from rulebook.books.model import PAGE_ID
from rulebook.importer.model import Heading, walk
from rulebook.importer.pages import Page
from rulebook.importer.wording import split_english

LONGEST_ID = 48
RECORD = ".rulebook-ids.json"
RECORD_FORMAT = 1
_MEANINGLESS = re.compile(
    r"(?:new|untitled|index|readme|default|main|page|topic|item|doc|document|file|te?mp|copy)"
    r"(?:$|[-_ ]|item|page|topic|file|doc)"
)
# The levels or points after a name, which an edition may change: 冥想（1——3）.
_FIGURES = re.compile(r"(?<=\w)[（(\[][-－\d][\d\W]*$")
# Windows cannot name a file after a device.
_DEVICES = {
    "con",
    "prn",
    "aux",
    "nul",
    *(f"{port}{n}" for port in ("com", "lpt") for n in range(10)),
}


def book_id(path: Path) -> str:
    """Return the id of the book that a file or folder becomes when it is built directly."""
    path = path.resolve()
    name = slug(path.name if path.is_dir() else path.stem) or "book"
    return f"{name}-book" if name in _DEVICES else name


def slug(name: str) -> str:
    """Return a name's English half if it has one, and otherwise its pinyin."""
    chinese, english = split_english(name)
    name = unicodedata.normalize("NFKD", english or chinese)[: 4 * LONGEST_ID]
    if not name.isascii():
        # Its tables take a while to load, and most commands never need them.
        from pypinyin import lazy_pinyin

        name = " ".join(lazy_pinyin(re.sub("[\u0300-\u036f’]", "", name)))
    words = "-".join(re.findall("[a-z0-9]+", name.lower().replace("'", "")))
    return words if len(words) <= LONGEST_ID else words[:LONGEST_ID].rsplit("-", 1)[0]


class _Names:
    """Hands out each name once, numbering the later claims."""

    def __init__(self, taken: Iterable[str] = ()) -> None:
        self._taken = set(taken)
        self._claims: Counter[str] = Counter()

    def claim(self, wanted: str) -> str:
        name = wanted
        while name in self._taken:
            self._claims[wanted] += 1
            name = f"{wanted}-{self._claims[wanted] + 1}"
        self._taken.add(name)
        return name


def assign_ids(pages: list[Page], earlier_book: Path, new_book: Path, *, alone: bool) -> None:
    """Name each page and heading. A page keeps the id that an earlier import recorded for it."""
    earlier = _read_record(earlier_book)
    names, keys = _Names({*RESERVED_PAGE_IDS, *_DEVICES, *earlier.values()}), _Names()
    record = {}
    for page in pages:
        by_file = page.is_whole_file and not alone
        place = () if alone else page.source.parts
        key = keys.claim("/".join(place if by_file else (*place, page.title)))
        name = page.source.parts[-1] if by_file and _has_telling_name(page) else page.title
        page.id = record[key] = earlier.get(key) or names.claim(slug(name) or "page")
        _name_headings(page)
    text = json.dumps({"format": RECORD_FORMAT, "ids": record}, ensure_ascii=False, indent=0)
    (new_book / RECORD).write_text(text + "\n", encoding="utf-8", newline="\n")


def _has_telling_name(page: Page) -> bool:
    """Tell a file that its author named in English, as jump.md, from New_Item12.htm."""
    name = page.source.parts[-1].lower()
    is_words = re.fullmatch(r"[a-z]{3,}(?:[-_ ][a-z]+)*", name) and not _MEANINGLESS.match(name)
    return bool(is_words) and not page.is_listed and not split_english(page.title)[1]


def _name_headings(page: Page) -> None:
    names = _Names()
    for heading in walk(page.blocks):
        if isinstance(heading, Heading):
            name = slug(_FIGURES.sub("", heading.words.text)) or "section"
            reserved = RESERVED_ID.fullmatch(name) or RESERVED_ID.fullmatch(f"{name}-2")
            heading.id = names.claim(f"section-{name}" if reserved else name)


def _read_record(book: Path) -> dict[str, str]:
    try:
        record = json.loads((book / RECORD).read_text(encoding="utf-8"))
        ids: dict[str, str] = record["ids"] if record["format"] == RECORD_FORMAT else {}
        sound = all(PAGE_ID.fullmatch(name) for name in ids.values())
        return ids if sound and len(set(ids.values()) - RESERVED_PAGE_IDS) == len(ids) else {}
    except (OSError, ValueError, LookupError, TypeError, AttributeError):
        return {}
