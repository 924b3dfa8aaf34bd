"""Times how soon `rulebook serve` shows one edit of a large book, against a full build of it.

    python benchmarks/editing.py [--pages 1000 | --book FOLDER] [--edits 6]

An edit is shown once its page, in the script that must be converted, holds the new text. That page
is asked for ten times a second meanwhile, which shows that the server keeps answering.
"""

import argparse
import re
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

from scale import run, write_source

from rulebook.books.loader import read_script, read_settings
from rulebook.support.scripts import other_script

MOST_AGAINST_BUILD = 0.1
GAP_SECONDS = 1
ASKING_SECONDS = 0.1


def time_edit(source: Path, address: str, mark: str) -> tuple[float, float]:
    """Return the time until the edit shows, and the longest wait for any reply before that."""
    with source.open("a", encoding="utf-8") as file:
        file.write(f"\n{mark}\n")
    start, waits = time.perf_counter(), [0.0]
    while True:
        asked = time.perf_counter()
        if mark.encode() in build_opener(ProxyHandler({})).open(address).read():
            return time.perf_counter() - start, max(waits)
        waits.append(time.perf_counter() - asked)
        time.sleep(ASKING_SECONDS)


def time_edits(book: Path, count: int) -> list[tuple[float, float]]:
    script = other_script(read_script(read_settings(book)["script"]))
    sources = sorted(book.glob("*.md"))
    command = [sys.executable, "-m", "rulebook", "serve", "--book", str(book), "--port", "0"]
    times = []
    with subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8") as server:
        try:
            root = re.search(r"http://\S+", server.stdout.readline())[0]
            for number in range(count):
                time.sleep(GAP_SECONDS)
                source = sources[len(sources) * number // count]
                address = f"{root}{script}/{book.name}/{source.stem}.html"
                times.append(time_edit(source, address, f"edit-number-{number}"))
        finally:
            server.terminate()
    return times


def main() -> None:
    parser = argparse.ArgumentParser(description="Times one edit under serve against a build.")
    parser.add_argument("--pages", type=int, default=1000)
    parser.add_argument("--book", type=Path, help="a book's folder, which is copied first")
    parser.add_argument("--edits", type=int, default=6)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        book = Path(scratch, "book")
        if arguments.book:
            shutil.copytree(arguments.book, book)
        else:
            write_source(Path(scratch, "source"), arguments.pages)
            run("rulebook", "import", Path(scratch, "source"), "-o", book)
        shown, waits = zip(*time_edits(book, arguments.edits), strict=True)
        build = run("rulebook", "build", "--book", book, "-o", Path(scratch, "site"), "--no-bundle")
    print(f"A full build, without the bundle: {build}")
    for name, seconds in (("median", statistics.median(shown)), ("slowest", max(shown))):
        share = seconds / build.seconds
        print(
            f"An edit, {name}: {seconds:.2f} s, {share:.3f} of that (at most {MOST_AGAINST_BUILD})"
        )
    print(f"The longest wait for a page meanwhile: {max(waits):.2f} s")


if __name__ == "__main__":
    main()
