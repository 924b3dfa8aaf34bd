"""The offline bundle: a built site, less what needs a server, in a zip that is always the same."""

import re
from collections.abc import Iterable
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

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
        for name in progress(sorted(names), "Packing the bundle"):
            if _HOSTED_FILE.fullmatch(name):
                continue
            content = (site / name).read_bytes()
            if name.startswith("assets/runtime/"):
                name, content = carried(name, content)
            elif name.endswith(".html"):
                content = _FOLDER_LINK.sub(_to_index, _HOSTED_REGION.sub(b"", content))
            # No time, owner or system of the builder's: ZipInfo's date is 1980.
            entry = ZipInfo(f"{FOLDER}/{name}")
            entry.create_system, entry.external_attr = _UNIX, _READABLE_FILE
            archive.writestr(entry, content, ZIP_DEFLATED)


def _to_index(link: re.Match[bytes]) -> bytes:
    return link[1] + link[2].rstrip(b"/") + b"/index.html"
