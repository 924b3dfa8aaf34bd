"""Reads a whole book, refusing one with any fault."""

import re
import zlib
from pathlib import Path
from typing import cast

from rulebook.books.extending import base_folder, read_default_rulings, read_game
from rulebook.books.folder import page_paths, read_nav
from rulebook.books.former import read_former
from rulebook.books.house import overlay
from rulebook.books.links import Links
from rulebook.books.model import FORMAT, Book, Page, calculator_anchor
from rulebook.books.page_reader import PageReader, read_fragment
from rulebook.books.source import Passage, Value, read_source
from rulebook.support.errors import RulebookError
from rulebook.support.progress import progress
from rulebook.support.scripts import SCRIPTS, Script
from rulecalc import registry

_KEYS = (
    "format", "title", "script", "summary", "nav", "game", "credit", "accent",
    "card_groups", "conversion", "not_terms", "extends", "rulings", "featured",
    "moved", "removed",
)  # fmt: skip
_SCRIPT_NAMES: dict[str, Script] = {
    **dict.fromkeys(("zh-tw", "zh-hk", "zh-hant-tw", "繁體", "繁体", "繁體中文"), "zh-hant"),
    **dict.fromkeys(("zh-cn", "zh-sg", "zh-hans-cn", "简体", "簡體", "简体中文"), "zh-hans"),
}

KeptPages = dict[Path, tuple[object, Page, Links]]
"""Pages that were read before, each with the state of all that it was read from."""


def load_book(
    folder: Path, extended_by: tuple[Path, ...] = (), kept: KeptPages | None = None
) -> Book:
    """Return the book in `folder`. Raises RulebookError, naming the file and line."""
    settings = read_settings(folder)
    book_id = folder.resolve().name
    chain = (*extended_by, folder.resolve())
    extends = settings["extends"]
    base = load_book(base_folder(extends, chain), chain, kept) if extends else None
    game = read_game(settings["game"], base)
    card_groups = settings["card_groups"].table()
    known_groups = [*card_groups, *(base.card_groups if base else ())]
    paths = page_paths(folder)
    nav = read_nav(settings["nav"], settings["title"].required(), paths)
    kept = {} if kept is None else kept
    places = [(found.name, found.page) for found in registry.calculators(game).values()]
    offered = (game, known_groups, places, list(registry.rulings(game)))
    pages, every_links = [], []
    for page_id, _ in progress(list(nav.walk()), f"Reading {book_id}"):
        path = paths[page_id]
        context = (offered, bool(base and page_id in base.pages), written_at(path))
        if path not in kept or kept[path][0] != _state(context, kept[path][2]):
            links = Links(folder)
            page = PageReader(path, game, known_groups, links, base).read()
            kept[path] = _state(context, links), page, links
        pages.append(kept[path][1])
        every_links.append(kept[path][2])
    links = Links(folder)
    for page_links in every_links:
        links.pictures |= page_links.pictures
    own = Book(
        id=book_id,
        title=nav.title,
        script=read_script(settings["script"]),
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
        moved={old: links.place(new) for old, new in read_former(settings["moved"], paths).items()},
        removed={old: it.required() for old, it in read_former(settings["removed"], paths).items()},
        folder=folder,
    )
    book = overlay(base, own) if base else own
    anchors: dict[str, set[str]] = {page_id: set() for page_id in book.generated_pages}
    anchors |= {page.id: page.anchors for page in book.pages.values()}
    if game:
        anchors["table"] = set(map(calculator_anchor, registry.calculators(game)))
    former = {*book.moved, *book.removed} - book.pages.keys()
    for each in (*every_links, links):
        each.check(anchors, former)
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


def _state(context: object, links: Links) -> object:
    return context, [written_at(picture) for picture in links.pictures.values()]


def written_at(path: Path) -> tuple[int, ...] | None:
    """Return what changes whenever the file does."""
    if not path.exists():
        return None
    status = path.stat()
    return status.st_mtime_ns, status.st_ctime_ns, status.st_size


def read_script(script: Value) -> Script:
    named = _SCRIPT_NAMES.get(script.text().lower().replace("_", "-"))
    return named or cast(Script, script.one_of(SCRIPTS))


def _read_accent(accent: Value, book_id: str) -> int:
    if not accent:
        return zlib.crc32(book_id.encode()) % 360
    if not re.fullmatch(r"[0-9]{1,3}", accent.text()) or int(accent.text()) > 359:
        accent.fail("accent is a hue from 0 to 359")
    return int(accent.text())
