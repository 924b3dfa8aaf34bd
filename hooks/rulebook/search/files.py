"""The search data as files: a manifest, and the shards that it names. Both scripts share them."""

import json
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import zip_longest

from rulebook.books.model import Book
from rulebook.search.entries import Listing, generated_listings, page_listing, site_listing
from rulebook.search.language import language
from rulebook.search.respelling import respelling
from rulebook.support.assets import Assets, data_script, hashed_path, stable_batches
from rulebook.support.progress import progress
from rulebook.support.scripts import Script

# The page's own thread reads each shard, so one must take no more than a frame or so.
SHARD_CHARACTERS = 150_000


@dataclass(frozen=True)
class _Row:
    place: str
    """Names it by what a rewording leaves alone."""
    texts: tuple[str | None, ...]
    """One for each script."""

    def size(self) -> int:
        return len(json.dumps(self.texts[0], ensure_ascii=False))


def search_assets(
    editions: Mapping[Script, Sequence[Book]],
    site_pages: Iterable[tuple[Script, str, str, str]] = (),
) -> Assets:
    """Return the files, and as settings the path of each script's manifest.

    `site_pages` are those in no book, each as its script, id, title and markup.
    """
    listings = {script: _listings(books) for script, books in editions.items()}
    for script, *page in site_pages:
        listings.get(script, []).append(site_listing(*page))
    files: dict[str, bytes] = {}

    def write(name: str, payload: object) -> str:
        content = data_script(payload)
        path = hashed_path(f"assets/search/{name}.js", content)
        files[path] = content
        return path

    def shards(kind: str, texts_of: Callable[[Listing], list[str]]) -> list[str]:
        rows = _rows(listings.values(), texts_of)
        batches = stable_batches(rows, lambda row: row.place, _Row.size, SHARD_CHARACTERS)
        return [write(kind, _shard(kind, list(editions), batch)) for batch in batches]

    # Names come first: they are small, and answer most queries while the text still loads.
    names = shards("names", _record)
    manifest = {
        "books": {script: {it.id: it.title for it in books} for script, books in editions.items()},
        "language": language(),
        "shards": [*names, *shards("text", lambda page: [entry.text for entry in page.entries])],
        "nameShards": len(names),
    }
    return Assets(files, dict.fromkeys(editions, write("manifest", manifest)))


def _listings(books: Sequence[Book]) -> list[Listing]:
    return [listing for book in books for listing in _book_listings(book)]


def _book_listings(book: Book) -> Iterator[Listing]:
    places = {page_id: place for place, (page_id, _) in enumerate(book.nav.walk(), 1)}
    in_order = sorted(book.pages.values(), key=lambda page: places[page.id])
    for page in progress(in_order, f"Indexing {book.id} ({book.script})"):
        yield page_listing(book, page, places[page.id])
    yield from generated_listings(book)


def _record(listing: Listing) -> list[str]:
    return [json.dumps(listing.record(), ensure_ascii=False, separators=(",", ":"))]


def _rows(
    by_script: Iterable[list[Listing]], texts_of: Callable[[Listing], list[str]]
) -> Iterator[_Row]:
    """Pair the texts page by page, since the scripts may cut a page into different passages."""
    for page in zip_longest(*by_script):
        known = next(filter(None, page))
        texts = zip_longest(*(texts_of(listing) if listing else () for listing in page))
        for number, row in enumerate(texts):
            yield _Row(f"{known.book}/{known.page}/{number}", row)


def _shard(kind: str, scripts: Sequence[Script], rows: Sequence[_Row]) -> object:
    respelt = {
        script: [respelling(row.texts[0], row.texts[column]) for row in rows]
        for column, script in enumerate(scripts[1:], 1)
    }
    return {"kind": kind, "texts": [row.texts[0] for row in rows], "respelt": respelt}
