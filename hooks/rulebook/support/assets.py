"""Files that a part of the site needs, and how its JavaScript finds them."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from hashlib import sha256
from pathlib import PurePosixPath


@dataclass(frozen=True)
class Assets:
    files: Mapping[str, bytes]
    """By path from the site's root."""
    settings: object
    """JSON that the page's script gets, such as the names of the files."""


def hashed_path(path: str, content: bytes) -> str:
    """Return `path` with its content's hash in the name, so that no cache can serve an old one."""
    plain = PurePosixPath(path)
    return str(plain.with_stem(f"{plain.stem}-{sha256(content).hexdigest()[:12]}"))


def data_script(payload: object) -> bytes:
    """Return JSON in a classic script, the only way to read a file from file://.

    `loadData` in web/core/data.js is the other end.
    """
    text = json.dumps(payload, ensure_ascii=False, separators=(",", ":"))
    return f"document.currentScript.payload={text};\n".encode()
