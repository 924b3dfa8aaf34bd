"""A checkout: when it needs npm, and plain MkDocs commands in it."""

import re
import socket
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from urllib.request import urlopen

import pytest

from install.machine import Environment, attempt, clone, run, without_npm

NEEDS_NPM = "Building from source needs Node.js and npm"
PATIENCE_SECONDS = 300


@pytest.fixture(scope="module")
def checkout(repository, tmp_path_factory):
    return clone(repository, tmp_path_factory.mktemp("checkout") / "my rules")


@pytest.fixture(scope="module")
def editable(checkout):
    environment = Environment("3.13", checkout / ".venv")
    environment.install("--editable", checkout, env=without_npm())
    return environment


def test_building_a_wheel_without_npm_says_so(sdist, tmp_path):
    build = (sys.executable, "-m", "pip", "wheel", "--no-deps", "--no-cache-dir", sdist)
    done = attempt(*build, cwd=tmp_path, env=without_npm())
    assert done.returncode != 0
    assert NEEDS_NPM in done.stdout
    assert "Traceback" not in done.stdout


def test_the_development_tools_install_on_the_oldest_python(checkout, tmp_path):
    Environment("3.11", tmp_path).install("--dry-run", "--editable", f"{checkout}[dev]")


def test_an_editable_install_needs_npm_only_to_build(editable, tmp_path):
    rulebook, options = editable.program("rulebook"), {"cwd": tmp_path, "env": without_npm()}
    assert "infinite-horror/blast" in run(rulebook, "calc", **options)
    done = attempt(rulebook, "build", **options)
    assert done.returncode == 2
    assert NEEDS_NPM in done.stdout


def test_mkdocs_build_is_strict_and_carries_the_notices(editable, checkout):
    run(editable.program("mkdocs"), "build", "--strict", cwd=checkout)
    assert (checkout / "site" / "zh-hans" / "infinite-horror" / "blast.html").is_file()
    notices = (checkout / "site" / "NOTICES.txt").read_text("utf-8")
    for terms in ("Mozilla Public License", "PYTHON SOFTWARE FOUNDATION", "Luca Ongaro", "SRD 5.1"):
        assert terms in notices


def test_mkdocs_serve_reloads_an_edited_rule(editable, checkout):
    with mkdocs_serve(editable, checkout) as base:
        address = f"{base}/zh-hant/infinite-horror/blast.html"
        reload = re.search(r"livereload\((\d+), (\d+)\)", read(address))
        assert reload, "the page has no live reload script"
        with (checkout / "docs/games/infinite-horror/blast.md").open("a", encoding="utf-8") as rule:
            rule.write("\nEdited at the table.\n")
        # The address that the page polls gives the time of the last build.
        deadline = time.monotonic() + PATIENCE_SECONDS
        while read(f"{base}/livereload/{reload[1]}/{reload[2]}") == reload[1]:
            assert time.monotonic() < deadline, "the edit started no build"
        assert "Edited at the table." in read(address)


@contextmanager
def mkdocs_serve(environment, checkout):
    with socket.create_server(("127.0.0.1", 0)) as free:
        host = f"127.0.0.1:{free.getsockname()[1]}"
    with subprocess.Popen([environment.program("mkdocs"), "serve", "-a", host], cwd=checkout) as up:
        try:
            wait_until_listening(up, f"http://{host}/")
            yield f"http://{host}"
        finally:
            up.terminate()


def wait_until_listening(server, address):
    deadline = time.monotonic() + PATIENCE_SECONDS
    while server.poll() is None and time.monotonic() < deadline:
        with suppress(OSError):
            read(address)
            return
        time.sleep(0.5)
    pytest.fail("mkdocs serve did not come up")


def read(address):
    with urlopen(address, timeout=PATIENCE_SECONDS) as response:
        return response.read().decode()
