"""Reads a whole book, refusing one with any fault."""

import re
import zlib
from collections.abc import Collection
from pathlib import Path
from typing import cast

from rulebook.books.extending import base_folder, read_default_rulings, read_game
from rulebook.books.house import overlay
from rulebook.books.links import Links
from rulebook.books.model import FORMAT, PAGE_ID, RESERVED_PAGE_IDS, Book, Group, calculator_anchor
from rulebook.books.page_reader import PageReader, read_fragment
from rulebook.books.source import Passage, Value, read_source
from rulebook.support.errors import RulebookError, SourceError
from rulebook.support.progress import progress
from rulebook.support.scripts import SCRIPTS, Script
from rulecalc import registry

DEEPEST_NAV = 64
_KEYS = (
    "format", "title", "script", "summary", "nav", "game", "credit", "accent",
    "card_groups", "conversion", "not_terms", "extends", "rulings", "featured",
)  # fmt: skip


def load_book(folder: Path, extended_by: tuple[Path, ...] = ()) -> Book:
    """Return the book in `folder`. Raises RulebookError, naming the file and line."""
    settings = read_settings(folder)
    book_id = folder.resolve().name
    chain = (*extended_by, folder.resolve())
    extends = settings["extends"]
    base = load_book(base_folder(extends, chain), chain) if extends else None
    game = read_game(settings["game"], base)
    card_groups = settings["card_groups"].table()
    known_groups = [*card_groups, *(base.card_groups if base else ())]
    paths = _page_paths(folder)
    nav = _read_nav(settings["nav"], settings["title"].required(), paths)
    links = Links(folder)
    pages = [
        PageReader(paths[page_id], game, known_groups, links, base).read()
        for page_id, _ in progress(list(nav.walk()), f"Reading {book_id}")
    ]
    own = Book(
        id=book_id,
        title=nav.title,
        script=cast(Script, settings["script"].one_of(SCRIPTS)),
        summary=settings["summary"].text(),
        game=game,
        accent=_read_accent(settings["accent"], book_id),
        credit_html=read_fragment(settings["credit"], links, "index", inline=True),
        nav=nav,
        pages={page.id: page for page in pages},
        card_groups=card_groups,
        conversion=settings["conversion"].table(),
        not_terms=settings["not_terms"].texts(),
        pictures=links.pictures,
        rulings=read_default_rulings(settings["rulings"], game),
        featured=tuple(map(links.place, settings["featured"].items())),
        folder=folder,
    )
    book = overlay(base, own) if base else own
    anchors: dict[str, set[str]] = {page_id: set() for page_id in book.generated_pages}
    anchors |= {page.id: page.anchors for page in book.pages.values()}
    if game:
        anchors["table"] = set(map(calculator_anchor, registry.calculators(game)))
    links.check(anchors)
    return book


def read_settings(folder: Path) -> dict[str, Value]:
    path = folder / "book.yml"
    if not path.is_file():
        raise RulebookError(f"{folder}: this is not a book, as it has no book.yml")
    root = Value.parse(Passage(path, 1, read_source(path, folder)))
    # Before the keys are checked: a newer format may well have new ones.
    if (version := root.pairs().get("format")) is None:
        root.fail(f"`format: {FORMAT}` is required")
    if version.text() != str(FORMAT):
        version.fail(f"this rulebook reads format {FORMAT}, not {version.text()!r}; upgrade it")
    return root.fields(*_KEYS)


def _page_paths(folder: Path) -> dict[str, Path]:
    paths = {}
    for path in sorted(folder.rglob("*.[mM][dD]")):
        if any(part.startswith(".") for part in path.relative_to(folder).parts):
            continue
        if path.parent != folder:
            raise SourceError(path, 1, "pages go beside book.yml; group them with its `nav`")
        if not PAGE_ID.fullmatch(path.stem):
            raise SourceError(
                path, 1, "name a page in lower-case ASCII letters, digits and hyphens"
            )
        if path.stem in RESERVED_PAGE_IDS:
            raise SourceError(path, 1, f"the site keeps the page id {path.stem!r} for itself")
        if path.stem in paths:
            raise SourceError(path, 1, f"duplicate page id {path.stem!r}")
        paths[path.stem] = path
    return paths


def _read_nav(nav: Value, title: str, page_ids: Collection[str]) -> Group:
    unlisted = dict.fromkeys(page_ids)

    def entry(value: Value, depth: int) -> str | Group:
        if value.is_mapping:
            group = value.fields("title", "pages")
            if depth > DEEPEST_NAV:
                value.fail(f"groups may nest {DEEPEST_NAV} deep")
            entries = tuple(entry(item, depth + 1) for item in group["pages"].items())
            return Group(group["title"].required(), entries or value.fail("a group needs pages"))
        page_id = value.required()
        if page_id not in page_ids:
            value.fail(f"nav lists {page_id!r}, but there is no {page_id}.md")
        if page_id not in unlisted:
            value.fail(f"duplicate id {page_id!r} in nav")
        del unlisted[page_id]
        return page_id

    listed = [entry(item, 1) for item in nav.items()]
    return Group(title, (*listed, *unlisted))


def _read_accent(accent: Value, book_id: str) -> int:
    if not accent:
        return zlib.crc32(book_id.encode()) % 360
    if not re.fullmatch(r"[0-9]{1,3}", accent.text()) or int(accent.text()) > 359:
        accent.fail("accent is a hue from 0 to 359")
    return int(accent.text())
