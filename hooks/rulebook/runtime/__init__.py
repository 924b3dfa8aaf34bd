"""Packs Pyodide, a trimmed standard library and the rules for the browser."""

import gzip
import zlib
from base64 import b64encode
from functools import lru_cache

from rulebook.assets import Assets, data_script, hashed_path
from rulebook.npm import package_folder
from rulebook.runtime.library import library_zip


@lru_cache
def runtime_assets() -> Assets:
    """Return the runtime's files, and what web/runtime/ needs to fetch and check them."""
    pyodide = package_folder("pyodide")
    parts = {
        "wasm": ("pyodide.wasm", (pyodide / "pyodide.asm.wasm").read_bytes()),
        "script": (
            "pyodide.js",
            (pyodide / "pyodide.asm.js").read_bytes()
            + b"\n"
            + (pyodide / "pyodide.js").read_bytes(),
        ),
        "library": ("library.zip", library_zip(pyodide / "python_stdlib.zip")),
    }
    files, settings = {}, {}
    for part, (name, content) in parts.items():
        path = hashed_path(f"assets/runtime/{name}", content) + ".gz"
        files[path] = gzip.compress(content, 6, mtime=0)
        settings[part] = {
            "path": path,
            "packedSize": len(files[path]),
            "size": len(content),
            "crc": zlib.crc32(content),
        }
    return Assets(files, settings)


def carried(path: str, content: bytes) -> tuple[str, bytes]:
    """Return the script that stands for a runtime file in the bundle, as file:// cannot fetch."""
    return f"{path}.js", data_script(b64encode(content).decode("ascii"))
