"""What the last import left in a book's folder, and the records that the next one will read."""

import json
import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, TypeGuard

from rulebook.books import RESERVED_PAGE_IDS
from rulebook.books.model import PAGE_ID
from rulebook.books.source import read_source
from rulebook.support.errors import RulebookError
from rulebook.support.output import edited_files
from rulebook.support.resources import builtin_books

SETTINGS = "book.yml"
IDS = ".rulebook-ids.json"
ORIGINALS = ".rulebook-originals.json"
RECORD_FORMAT = 1
HEADING = re.compile(r"^(#{1,6}) (.*?) *\{#([\w-]+)\} *$", re.MULTILINE)
_GAME = re.compile(r"^game: *([a-z0-9-]+) *$", re.MULTILINE)
_TITLE = re.compile(r"^title[:：] *['\"]?(.*?)['\"]? *$", re.MULTILINE)


@dataclass(eq=False)
class Address:
    """A page id, and what it has stood for."""

    id: str
    title: str
    place: str = ""  # its file, and its title there if the file made several pages
    trail: list[str] | None = None  # its groups' titles, where they were recorded
    headings: list[list[str]] = field(default_factory=list)  # [above, name, id], past ones too
    is_gone: bool = False
    moved_to: str = ""

    @property
    def file(self) -> str:
        return f"{self.id}.md"


@dataclass(frozen=True)
class Earlier:
    folder: Path
    addresses: list[Address]
    current: dict[str, str]
    """book.yml and every page, as they stand."""
    originals: dict[str, str]
    """The same as they were imported. A file that was edited before this was kept has none."""
    other_edits: list[str]
    """Edited files that are not text, such as a picture that was redrawn."""
    discards_edits: bool

    @property
    def game(self) -> str | None:
        """Return the built-in game that the book has, which kept pages may count on."""
        found = None if self.discards_edits else _GAME.search(self.current.get(SETTINGS, ""))
        return found[1] if found and found[1] in (it.name for it in builtin_books()) else None

    def text_of(self, address: Address) -> str:
        return self.originals.get(address.file) or self.current.get(address.file, "")


def read_sources(folder: Path, *, force: bool = False) -> dict[str, str]:
    """With `force`, a file that cannot be read is no obstacle, since no edit is to be kept."""
    texts = {}
    for path in (folder / SETTINGS, *sorted(folder.glob("*.md"))):
        if path.is_file() and PAGE_ID.fullmatch(path.stem):
            with suppress(*([RulebookError] if force else [])):
                texts[path.name] = read_source(path, folder)
    return texts


def read_earlier(folder: Path, *, force: bool) -> Earlier:
    edited = edited_files(folder, "book")
    current = read_sources(folder, force=force)
    originals = _record(folder / ORIGINALS).get("files")
    if not _holds_texts(originals):
        # The first release kept only digests, which tell an untouched file. Where the originals
        # were lost, the digests are of merged files, and tell nothing.
        is_lost = ORIGINALS in edited
        originals = {} if is_lost else {n: text for n, text in current.items() if n not in edited}
    others = [name for name in edited if name.startswith("images/") and (folder / name).is_file()]
    addresses = _addresses(_record(folder / IDS), {**current, **originals})
    return Earlier(folder, addresses, current, originals, [] if force else others, force)


def write_records(book: Path, addresses: Iterable[Address], originals: Mapping[str, str]) -> None:
    ids, pages = {}, {}
    for address in addresses:
        pages[address.id] = {key: value for key, value in vars(address).items() if key != "id"}
        if not address.is_gone:
            ids[address.place] = address.id
    records: dict[str, dict[str, Mapping[str, object]]] = {
        IDS: {"ids": ids, "pages": pages},
        ORIGINALS: {"files": originals},
    }
    for name, record in records.items():
        # A line for each page keeps the record quiet under version control.
        parts = (f'"{key}": {{\n{_lines(values)}\n}}' for key, values in record.items())
        text = f'{{"format": {RECORD_FORMAT},\n' + ",\n".join(parts) + "}\n"
        (book / name).write_text(text, encoding="utf-8", errors="replace", newline="\n")


def _lines(values: Mapping[str, object]) -> str:
    pairs = (json.dumps({key: value}, ensure_ascii=False)[1:-1] for key, value in values.items())
    return ",\n".join(pairs)


def _record(path: Path) -> dict[str, Any]:
    """Return nothing for a record that is missing or damaged."""
    try:
        record = json.loads(path.read_text(encoding="utf-8-sig"))
        version = int(record["format"])
    except (OSError, ValueError, LookupError, TypeError):
        return {}
    if version > RECORD_FORMAT:
        raise RulebookError(f"{path}: a newer rulebook made this book; upgrade, or give another -o")
    return dict(record)


def _holds_texts(value: object) -> TypeGuard[dict[str, str]]:
    return isinstance(value, dict) and all(isinstance(text, str) for text in value.values())


def _addresses(record: dict[str, Any], texts: Mapping[str, str]) -> list[Address]:
    try:
        addresses = [Address(page_id, **about) for page_id, about in record["pages"].items()]
    except (LookupError, TypeError, AttributeError):
        # The first release recorded ids alone. With no record at all, the files still have them.
        ids = record.get("ids")
        if not _holds_texts(ids):
            ids = {name: name.removesuffix(".md") for name in texts if name != SETTINGS}
        addresses = [
            Address(page_id, _title(texts.get(f"{page_id}.md", "")), place)
            for page_id, place in {page_id: place for place, page_id in ids.items()}.items()
        ]
    return [it for it in addresses if PAGE_ID.fullmatch(it.id) and it.id not in RESERVED_PAGE_IDS]


def _title(text: str) -> str:
    return found[1] if (found := _TITLE.search(text)) else ""
