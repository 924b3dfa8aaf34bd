"""Counts the files of a large book's site that a one-line edit changes, and their bytes.

    python benchmarks/updates.py [--pages 1000 | --book FOLDER] [--rounds 2]

Each edit is followed by a full build. A renamed file counts twice, as one gone and one new.
"""

import argparse
import random
import re
import shutil
import tempfile
from collections import Counter
from collections.abc import Iterator
from hashlib import sha256
from pathlib import Path

from scale import run, write_source

from rulebook.site.front_pages import BUNDLE_NAME
from rulebook.support.output import marker_name

MOST_FILES = 20
NOT_FETCHED = {BUNDLE_NAME, marker_name("site")}
PROSE = re.compile(r"^[\u4e00-\u9fff].*。$", re.MULTILINE)
TERM_LINK = re.compile(r'<a href="([a-z0-9-]+)\.html" class="rb-term"')
CHANGES = {"reworded": "改{}", "added": "{}\n\n這一行是新的。", "deleted": ""}


def build(book: Path, site: Path) -> dict[str, bytes]:
    run("rulebook", "build", "--book", book, "-o", site)
    files = (path for path in site.rglob("*") if path.is_file())
    return {it.relative_to(site).as_posix(): sha256(it.read_bytes()).digest() for it in files}


def edit_line(source: Path, line: re.Match[str], change: str) -> None:
    text = line.string[: line.start()] + CHANGES[change].format(line[0]) + line.string[line.end() :]
    source.write_text(text, "utf-8")


def edits(book: Path, site: Path, rounds: int) -> Iterator[str]:
    """Make each edit in turn, and yield what it was."""
    pages = (site / "zh-hant" / book.name).glob("*.html")
    linked = Counter(it for page in pages for it in TERM_LINK.findall(page.read_text("utf-8")))
    page_id, links = linked.most_common(1)[0]
    source = book / f"{page_id}.md"
    edit_line(source, PROSE.search(source.read_text("utf-8")), "reworded")
    yield f"The first line of the page that most links lead to ({links}), reworded"
    chance = random.Random(1)
    for change in [*CHANGES] * rounds:
        lines = [
            (source, line)
            for source in sorted(book.glob("*.md"))
            for line in PROSE.finditer(source.read_text("utf-8"))
        ]
        source, line = chance.choice(lines)
        edit_line(source, line, change)
        yield f"A line of {source.name}, {change}"


def main() -> None:
    parser = argparse.ArgumentParser(description="Counts the files that a one-line edit changes.")
    parser.add_argument("--pages", type=int, default=1000)
    parser.add_argument("--book", type=Path, help="a book's folder, which is copied first")
    parser.add_argument("--rounds", type=int, default=2, help="of three edits at random lines")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        book, site = Path(scratch, "book"), Path(scratch, "site")
        if arguments.book:
            shutil.copytree(arguments.book, book)
        else:
            write_source(Path(scratch, "source"), arguments.pages)
            run("rulebook", "import", Path(scratch, "source"), "-o", book)
        new = build(book, site)
        print(f"The site has {len(new):,} files. An edit may change {MOST_FILES}.")
        for edit in edits(book, site, arguments.rounds):
            old, new = new, build(book, site)
            changed = {name for name, _ in old.items() ^ new.items()}
            fetched = [(site / name).stat().st_size for name in changed & new.keys() - NOT_FETCHED]
            print(
                f"{edit}: {len(changed)} files change; "
                f"an update fetches {len(fetched)}, {sum(fetched) / 1e6:.2f} MB before gzip",
                flush=True,
            )


if __name__ == "__main__":
    main()
