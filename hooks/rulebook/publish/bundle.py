"""The offline bundle: a built site, less what needs a server, in a zip that is always the same."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

import deflate

from rulebook.publish.slimming import Slimmer
from rulebook.runtime import carried
from rulebook.support.progress import progress

FOLDER = "rulebook"
_HOSTED_REGION = re.compile(rb"<!--hosted-->.*?<!--/hosted-->", re.DOTALL)
_HOSTED_FILE = re.compile(
    r"404\.html|sitemap\.xml.*|service-worker\.js|.*\.webmanifest|assets/icon-\d+\.png"
)
# file:// shows a folder's list of files, where a host shows its index.html.
_FOLDER_LINK = re.compile(
    rb"""(<a\b[^<>]*? href="(?![\w+.-]+:|/))((?:[^"#?]*/)?\.\.?|[^"#?]*/)(?=["#?])"""
)
_UNIX = 3
_READABLE_FILE = 0o100644 << 16


def write_bundle(site: Path, names: Iterable[str], target: Path) -> None:
    with ZipFile(target, "w") as archive:
        for name, content in _bundled_files(site, names):
            # No time, owner or system of the builder's: ZipInfo's date is 1980.
            entry = ZipInfo(f"{FOLDER}/{name}")
            entry.create_system, entry.external_attr = _UNIX, _READABLE_FILE
            entry.compress_type = ZIP_DEFLATED
            with archive.open(entry, "w") as packed:
                vars(packed)["_compressor"] = _Libdeflate()
                packed.write(content)


class _Libdeflate:
    """Stands in for zipfile's zlib, and packs 5% smaller. It must be given a file in one piece."""

    def compress(self, content: bytes) -> bytes:
        return bytes(deflate.deflate_compress(content, 10))

    def flush(self) -> bytes:
        return b""


def _bundled_files(site: Path, names: Iterable[str]) -> Iterator[tuple[str, bytes]]:
    slimmer = Slimmer()
    for name in progress(sorted(names), "Packing the bundle"):
        if _HOSTED_FILE.fullmatch(name):
            continue
        content = (site / name).read_bytes()
        if name.startswith("assets/runtime/"):
            yield carried(name, content)
        elif name.endswith(".html"):
            page = _FOLDER_LINK.sub(_to_index, _HOSTED_REGION.sub(b"", content))
            # A project's own pages may be in any encoding.
            slim = slimmer.page(name, page.decode(errors="surrogateescape"))
            yield name, slim.encode(errors="surrogateescape")
        else:
            yield name, content
    yield from slimmer.scripts()


def _to_index(link: re.Match[bytes]) -> bytes:
    return link[1] + link[2].rstrip(b"/") + b"/index.html"
