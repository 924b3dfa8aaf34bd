"""Files that a part of the site needs, and how its JavaScript finds them."""

import json
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from hashlib import sha256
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
    items: Iterable[Item], name_of: Callable[[Item], str], size_of: Callable[[Item], int], size: int
) -> Iterator[list[Item]]:
    """Yield batches of about `size`, so cut that a change to one item seldom alters another batch.

    A running total would move every later cut, and an offline copy would fetch all those files
    again. So an item ends a batch by the hash of its name, with a chance that grows with its size.
    """
    batch: list[Item] = []
    filled = 0
    for item in items:
        batch.append(item)
        filled += (own := size_of(item))
        if int(short_hash(name_of(item).encode()), 16) % size < own or filled >= 2 * size:
            yield batch
            batch, filled = [], 0
    if batch:
        yield batch
