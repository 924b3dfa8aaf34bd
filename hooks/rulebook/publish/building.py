"""Runs MkDocs for the command line. Output is replaced whole, or left as it was."""

import logging
import os
import sys
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from mkdocs.commands.build import build
from mkdocs.config import load_config
from mkdocs.exceptions import Abort
from mkdocs.livereload import LiveReloadServer

from rulebook.publish.bundle import write_bundle
from rulebook.publish.finishing import files_in
from rulebook.support.errors import RulebookError
from rulebook.support.output import replacing_file, replacing_folder
from rulebook.support.resources import PROJECT, builtin_books

LOOPBACK = "127.0.0.1"


def build_site(output: Path, books: Sequence[Path] = (), offer_bundle: bool = True) -> None:
    _refuse_output_among_sources(output, books)
    with replacing_folder(output, "site") as staging:
        _run_mkdocs(staging, books, offer_bundle)


def build_bundle(output: Path, books: Sequence[Path] = ()) -> None:
    with replacing_file(output) as staging, TemporaryDirectory(prefix="rulebook-") as site:
        _run_mkdocs(Path(site), books, offer_bundle=False)
        write_bundle(Path(site), files_in(Path(site)), staging)


def serve(books: Sequence[Path], ports: Sequence[int]) -> None:
    """Serve on the first of `ports` that is free, until interrupted."""
    with TemporaryDirectory(prefix="rulebook-") as scratch:
        site = Path(scratch, "site")

        def rebuild() -> None:
            try:
                build_site(site, books, offer_bundle=False)
                print("Rebuilt", flush=True)
            except RulebookError as error:
                print(f"rulebook: {error} (still serving the last good site)", file=sys.stderr)

        server = _Server(rebuild, LOOPBACK, 0, str(site))
        try:
            server.claim(ports)
            for path in books or builtin_books():
                server.watch(str(path))
            build_site(site, books, offer_bundle=False)
            server.error_handler = lambda _: (site / "404.html").read_bytes()
            server.serve()  # type: ignore[no-untyped-call]
        except KeyboardInterrupt:
            pass
        finally:
            server.shutdown()


class _Server(LiveReloadServer):
    """Takes its port before the build, and gives its address only once it answers there."""

    # On Windows the option would let two servers share a port.
    allow_reuse_address = os.name != "nt"

    def claim(self, ports: Sequence[int]) -> None:
        for port in ports:
            with suppress(OSError):
                self.server_address = (LOOPBACK, port)
                super().server_bind()
                return
        raise RulebookError(f"port {ports[0]} is not free; choose another with --port")

    def server_bind(self) -> None:
        """Nothing is left to do after `claim`."""

    def serve_forever(self, poll_interval: float = 0.5) -> None:
        print(f"Serving on http://{LOOPBACK}:{self.server_port}/ (Ctrl+C stops it)", flush=True)
        super().serve_forever(poll_interval)


def _run_mkdocs(folder: Path, books: Sequence[Path], offer_bundle: bool) -> None:
    # Material's notice is about MkDocs 2, and we pin 1.6.
    os.environ.setdefault("NO_MKDOCS_2_WARNING", "1")
    # MkDocs would log the fault that we are about to raise.
    logging.getLogger("mkdocs.commands.build").setLevel(logging.CRITICAL)
    for path in books:
        if not path.exists():
            raise RulebookError(f"{path}: there is no such file or folder")
    options = {"books": [str(path.absolute()) for path in books], "bundle": offer_bundle}
    config_file = str(PROJECT / "mkdocs.yml")
    try:
        build(load_config(config_file, site_dir=str(folder), plugins=[{"rulebook": options}]))
    except Abort as abort:
        cause = abort.__context__ and abort.__context__.__cause__
        raise cause or RulebookError(f"{config_file}: {abort.message}") from None


def _refuse_output_among_sources(output: Path, books: Sequence[Path]) -> None:
    for path in books or [PROJECT / "docs" / "games"]:
        if output.resolve().is_relative_to(path.resolve()):
            raise RulebookError(f"{output}: the site cannot go inside its source, {path}")
