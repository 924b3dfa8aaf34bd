"""Measures search: its accuracy and speed on the built-in books, and its speed on a huge one.

    python benchmarks/search.py [--pages 7000]

Queries run under Node, on the same code and data as in the browser's worker.
"""

import argparse
import random
import re
import statistics
import sys
import tempfile
import time
from dataclasses import replace
from pathlib import Path

from playwright.sync_api import sync_playwright

from rulebook.books import Book, Group, Heading, Page, load_book
from rulebook.publish.building import build_site
from rulebook.search import search_assets
from rulebook.search.passages import text_of
from rulebook.support.resources import builtin_books

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
# This file's own name hides the tests' `search` folder.
sys.path.insert(0, str(Path(__file__).parents[1] / "tests/search"))
from searching import QUERY_SETS, Searcher, labelled

from support.chromium import launch_chromium

SECTIONS_PER_PAGE = 5
SECTION_CHARACTERS = 400
# One page in this many is 1 MB of UTF-8.
HUGE_PAGE_EVERY = 700
HUGE_SECTION_CHARACTERS = 340_000 // SECTIONS_PER_PAGE
PASSES = 3
WATCH_LONG_TASKS = """() => {
    window.longTasks = [];
    const note = (list) => longTasks.push(...list.getEntries().map((task) => task.duration));
    new PerformanceObserver(note).observe({ type: "longtask" });
}"""


def big_book(books: list[Book], page_count: int) -> Book:
    """Return a book with no aliases, of our own clauses shuffled: common words are everywhere."""
    text = "".join(text_of(page.html) for book in books for page in book.pages.values())
    clauses = re.findall(r"[^，。；]+[，。；]", text)
    pairs = re.findall(r"[\u4e00-\u9fff]{2}", text)
    mean_clause = len(text) // len(clauses)
    chance = random.Random(1)
    blank = Page("", "", "", "", (), "", "", (), (), (), (), (), (), "", {})

    def name() -> str:
        return "".join(chance.choices(pairs, k=chance.randint(1, 3)))

    def page(number: int) -> Page:
        size = SECTION_CHARACTERS if number % HUGE_PAGE_EVERY else HUGE_SECTION_CHARACTERS
        headings = tuple(Heading(2, f"s{index}", name()) for index in range(SECTIONS_PER_PAGE))
        html = "".join(
            f'<h2 id="{heading.id}">{heading.text}</h2>'
            f"<p>{''.join(chance.choices(clauses, k=size // mean_clause))}</p>"
            for heading in headings
        )
        return replace(blank, id=f"p{number}", title=name(), html=html, headings=headings)

    pages = {made.id: made for made in map(page, range(1, page_count + 1))}
    return replace(books[0], id="big", game="", pages=pages, nav=Group("", tuple(pages)))


def report_speed(label: str, books: list[Book], folder: Path) -> Searcher:
    started = time.process_time()
    assets = search_assets({"zh-hant": books})
    build_seconds = time.process_time() - started
    searcher = Searcher(assets, folder)
    queries = [row["query"] for row in labelled("held-out")]
    run = searcher.run(queries * PASSES)
    every = [answer["ms"] for answer in run["answers"]]
    times = sorted(statistics.median(every[at :: len(queries)]) for at in range(len(queries)))
    names = sum(len(content) for path, content in assets.files.items() if "/names-" in path)
    print(
        f"{label}: {sum(map(len, assets.files.values())) / 1e6:.2f} MB, "
        f"of which names are {names / 1e6:.2f} MB, "
        f"built in {build_seconds:.1f} s, loaded in {run['loadMs']:.0f} ms, "
        f"held in {run['memoryBytes'] / 1e6:.0f} MB; "
        f"a query takes {statistics.median(times):.1f} ms (median), "
        f"{times[len(times) * 95 // 100]:.1f} ms (95th percentile), {times[-1]:.1f} ms (slowest)"
    )
    return searcher


def report_accuracy(label: str, searcher: Searcher) -> None:
    for name in QUERY_SETS:
        rows = labelled(name)
        right = len(rows) - len(searcher.misses(rows))
        print(f"  {name}, {label}: the right page is first for {right} of {len(rows)}")


def report_page(book: Book, folder: Path) -> None:
    """Type in Chromium while a huge book's data loads, and watch the page's own thread."""
    site = folder / "site"
    build_site(site, offer_bundle=False)
    assets = search_assets({"zh-hant": [book]})
    for path, content in assets.files.items():
        (site / path).write_bytes(content)
    with sync_playwright() as playwright:
        page = launch_chromium(playwright).new_page()
        page.set_default_timeout(0)
        page.goto((site / "zh-hant/index.html").as_uri(), wait_until="networkidle")
        page.evaluate("(paths) => (rulebookDeployment.search = paths)", assets.settings)
        page.evaluate(WATCH_LONG_TASKS)
        started = time.perf_counter()
        page.locator("input[type=search]").press_sequentially("壓力怎麼降", delay=100)
        page.get_by_role("option").first.wait_for()
        first = time.perf_counter() - started
        page.locator(".rb-search-status", has_text="正在載入").wait_for(state="detached")
        print(
            f"  In Chromium: first results after {first:.1f} s, "
            f"all loaded after {time.perf_counter() - started:.1f} s; "
            f"tasks over 50 ms on the page's thread: {page.evaluate('longTasks')}"
        )


def without_aliases(book: Book) -> Book:
    pages = {name: replace(page, aliases=(), terms=()) for name, page in book.pages.items()}
    return replace(book, pages=pages)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pages", type=int, default=7000, help="the size of the huge book")
    page_count = parser.parse_args().pages
    books = [load_book(folder) for folder in builtin_books()]
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        report_accuracy("as written", report_speed("Built-in books", books, folder))
        bare = search_assets({"zh-hant": [without_aliases(book) for book in books]})
        report_accuracy("without aliases or terms", Searcher(bare, folder))
        for count in (page_count // 10, page_count):
            book = big_book(books, count)
            report_speed(f"{count} pages", [book], folder)
        report_page(book, folder)


if __name__ == "__main__":
    main()
