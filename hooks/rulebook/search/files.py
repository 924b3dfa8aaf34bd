"""The search data as files: for each script, a manifest and the shards that it names."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import TypeVar

from rulebook.books.model import Book
from rulebook.search.entries import Listing, generated_listings, page_listing
from rulebook.search.language import language
from rulebook.support.assets import Assets, data_script, hashed_path
from rulebook.support.progress import progress
from rulebook.support.scripts import Script

Item = TypeVar("Item")

# The page's own thread reads each shard, so one must take no more than a frame or so.
SHARD_CHARACTERS = 150_000


def search_assets(editions: Mapping[Script, Sequence[Book]]) -> Assets:
    """Return the files, and as settings the path of each script's manifest."""
    files: dict[str, bytes] = {}

    def write(name: str, payload: object) -> str:
        content = data_script(payload)
        path = hashed_path(f"assets/search/{name}.js", content)
        files[path] = content
        return path

    manifests = {}
    for script, books in editions.items():
        listings = [listing for book in books for listing in _listings(book)]
        texts = [entry.text for listing in listings for entry in listing.entries]
        # Names come first: they are small, and answer most queries while the text still loads.
        shards = [
            *(
                write("names", {"pages": [listing.record() for listing in batch]})
                for batch in _batches(listings, lambda listing: len(str(listing.record())))
            ),
            *(write("text", {"texts": batch}) for batch in _batches(texts, len)),
        ]
        manifest = {
            "books": {book.id: book.title for book in books},
            "language": language(),
            "shards": shards,
        }
        manifests[script] = write(script, manifest)
    return Assets(files, manifests)


def _listings(book: Book) -> Iterator[Listing]:
    for page in progress(book.pages.values(), f"Indexing {book.id} ({book.script})"):
        yield page_listing(book, page)
    yield from generated_listings(book)


def _batches(items: Iterable[Item], size_of: Callable[[Item], int]) -> Iterator[list[Item]]:
    batch: list[Item] = []
    size = 0
    for item in items:
        batch.append(item)
        size += size_of(item)
        if size >= SHARD_CHARACTERS:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch
