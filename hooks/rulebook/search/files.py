"""The search data as files: for each script, a manifest and the shards that it names."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import TypeVar

from rulebook.books.model import Book
from rulebook.search.entries import Listing, generated_listings, page_listing, site_listing
from rulebook.search.language import language
from rulebook.support.assets import Assets, data_script, hashed_path, stable_batches
from rulebook.support.progress import progress
from rulebook.support.scripts import Script

Item = TypeVar("Item")

# The page's own thread reads each shard, so one must take no more than a frame or so.
SHARD_CHARACTERS = 150_000


def search_assets(
    editions: Mapping[Script, Sequence[Book]],
    site_pages: Iterable[tuple[Script, str, str, str]] = (),
) -> Assets:
    """Return the files, and as settings the path of each script's manifest.

    `site_pages` are those in no book, each as its script, id, title and markup.
    """
    unbound = [(script, site_listing(*page)) for script, *page in site_pages]
    files: dict[str, bytes] = {}

    def write(name: str, payload: object) -> str:
        content = data_script(payload)
        path = hashed_path(f"assets/search/{name}.js", content)
        files[path] = content
        return path

    manifests = {}
    for script, books in editions.items():
        listings = [listing for book in books for listing in _listings(book)]
        listings += (listing for its_script, listing in unbound if its_script == script)
        records = [listing.record() for listing in listings]
        texts = [entry.text for listing in listings for entry in listing.entries]
        # Names come first: they are small, and answer most queries while the text still loads.
        names = [write("names", {"pages": batch}) for batch in _batches(records)]
        manifest = {
            "books": {book.id: book.title for book in books},
            "language": language(),
            "shards": [*names, *(write("text", {"texts": batch}) for batch in _batches(texts))],
            "nameShards": len(names),
        }
        manifests[script] = write(script, manifest)
    return Assets(files, manifests)


def _listings(book: Book) -> Iterator[Listing]:
    places = {page_id: place for place, (page_id, _) in enumerate(book.nav.walk(), 1)}
    in_order = sorted(book.pages.values(), key=lambda page: places[page.id])
    for page in progress(in_order, f"Indexing {book.id} ({book.script})"):
        yield page_listing(book, page, places[page.id])
    yield from generated_listings(book)


def _batches(items: Iterable[Item]) -> Iterator[list[Item]]:
    return stable_batches(items, repr, lambda item: len(str(item)), SHARD_CHARACTERS // 2)
