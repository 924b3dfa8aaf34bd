"""Files that a part of the site needs, and how its JavaScript finds them."""

import json
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from hashlib import sha256
from itertools import accumulate
from pathlib import PurePosixPath
from typing import TypeVar

Item = TypeVar("Item")


@dataclass(frozen=True)
class Assets:
    files: Mapping[str, bytes]
    """By path from the site's root."""
    settings: object
    """JSON that the page's script gets, such as the names of the files."""


def short_hash(content: bytes) -> str:
    return sha256(content).hexdigest()[:12]


def hashed_path(path: str, content: bytes) -> str:
    """Return `path` with its content's hash in the name, so that no cache can serve an old one."""
    plain = PurePosixPath(path)
    return str(plain.with_stem(f"{plain.stem}-{short_hash(content)}"))


def data_script(payload: object) -> bytes:
    """Return JSON in a classic script, the only way to read a file from file://.

    `loadData` in web/core/data.js is the other end.
    """
    text = json.dumps(payload, ensure_ascii=False, separators=(",", ":"))
    return f"document.currentScript.payload={text};\n".encode()


def stable_batches(
    items: Iterable[Item], name_of: Callable[[Item], str], size_of: Callable[[Item], int], most: int
) -> Iterator[list[Item]]:
    """Yield batches of at most that size, so cut that a change to one item seldom moves a cut.

    A running total would move every later cut, and an offline copy would fetch all those files
    again. So a run that is too large is cut before the item whose name has the lowest hash.
    """
    listed = list(items)
    hashes = [short_hash(name_of(item).encode()) for item in listed]
    totals = [0, *accumulate(map(size_of, listed))]

    def batches(start: int, end: int) -> Iterator[list[Item]]:
        if end - start > 1 and totals[end] - totals[start] > most:
            cut = min(range(start + 1, end), key=hashes.__getitem__)
            yield from batches(start, cut)
            yield from batches(cut, end)
        elif start < end:
            yield listed[start:end]

    return batches(0, len(listed))
