"""Writes the service worker of a built site, with a list of all that it must save."""

import gzip
import json
import re
from hashlib import sha256
from pathlib import Path

from rulebook.support.npm import WEB

NAME = "service-worker.js"
_NOT_SAVED = re.compile(rf"404\.html|sitemap\.xml.*|{NAME}")


def write_service_worker(site: Path, script: str) -> None:
    """`script` is the hashed path of the site's script, which marks this deployment's pages."""
    files = {}
    everything = sha256()
    for name in sorted(p.relative_to(site).as_posix() for p in site.rglob("*") if p.is_file()):
        if not _NOT_SAVED.fullmatch(name):
            content = (site / name).read_bytes()
            everything.update(f"{name} {_digest(content)}\n".encode())
            files[name] = _accepted_digests(name, content)
    deployment = {"id": everything.hexdigest()[:12], "script": script, "files": files}
    source = (WEB / "offline" / NAME).read_text("utf-8")
    text = f"const DEPLOYMENT = {json.dumps(deployment, separators=(',', ':'))};\n{source}"
    (site / NAME).write_bytes(text.encode())


def _accepted_digests(name: str, content: bytes) -> list[str]:
    if name.endswith(".html"):
        return []  # Hosts add to pages, so the worker checks them by their script.
    if name.endswith(".gz"):
        return [_digest(content), _digest(gzip.decompress(content))]  # Some hosts unpack these.
    return [_digest(content)]


def _digest(content: bytes) -> str:
    return sha256(content).hexdigest()[:16]
