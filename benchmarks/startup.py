"""Measures the blast page against stock Pyodide, then the calculators once Python is warm.

Run `python benchmarks/startup.py` on a quiet machine. docs/manual/runtime.md gives the method.
"""

import argparse
import shutil
import sys
import zipfile
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import Any

from playwright.sync_api import Page, Playwright, sync_playwright

sys.path.append(str(Path(__file__).parents[1] / "tests"))

from metered_host import Line, as_sent, metered_host

from rulebook.publish.building import build_site
from rulebook.support.npm import package_folder
from rulecalc import registry
from support.chromium import QUIET, find_chromium
from support.serving import serving

PAGES = Path(__file__).parent / "startup_pages"
GAME = "zh-hant/infinite-horror/"
ADDRESSES = {"ours": f"{GAME}blast.html?calc=blast&damages=4,4,4", "stock": "stock/stock.html"}
DAMAGE = 5
SLOW_LINE = 10_000_000
# What a reader would spend on the answer, and the browser on filling its caches.
LINGER_MS = 3000
PATIENCE_MS = 120_000


def prepare(work: Path) -> None:
    """Build the site with the stock page inside it, and unzip the bundle."""
    build_site(work / "site")
    with zipfile.ZipFile(work / "site" / "rulebook.zip") as bundle:
        bundle.extractall(work)
    shutil.copytree(package_folder("pyodide"), work / "site" / "stock")
    shutil.copytree(PAGES, work / "site" / "stock", dirs_exist_ok=True)
    for file in (work / "site").rglob("*.*"):
        as_sent(file)


@contextmanager
def opened(playwright: Playwright, profile: str) -> Iterator[Page]:
    """Start a browser. Only what the profile holds on disk is left of an earlier one."""
    with playwright.chromium.launch_persistent_context(
        profile, executable_path=find_chromium(playwright), args=QUIET
    ) as context:
        context.set_default_timeout(PATIENCE_MS)
        context.add_init_script(path=PAGES / "stopwatch.js")
        page = context.pages[0]
        page.wait_for_timeout(1000)  # The browser's own start is not the page's.
        yield page


def next_answer(page: Page, expected: object) -> dict[str, Any]:
    page.wait_for_function("stopwatch.answers.length", polling=50)
    answer: dict[str, Any] = page.evaluate("stopwatch.answers.splice(0).pop()")
    if answer["value"] != expected:
        sys.exit(f"{page.url} answered {answer}, and not {expected}")
    return answer


def visit(page: Page, address: str) -> float:
    """Return the milliseconds from navigation to the right answer."""
    page.goto(address, wait_until="commit")
    return float(next_answer(page, DAMAGE)["at"])


def first_and_repeat(playwright: Playwright, address: str, line: Line) -> tuple[float, float, int]:
    """Return the times of two visits with the browser closed in between, and the first's bytes."""
    with TemporaryDirectory() as profile:
        with opened(playwright, profile) as page:
            line.reset(None)
            first, sent = visit(page, address), sum(line.sent.values())
            page.wait_for_timeout(LINGER_MS)
        with opened(playwright, profile) as page:
            return first, visit(page, address), sent


def measure_starts(playwright: Playwright, site: str, bundle: str, line: Line, runs: int) -> None:
    seen: dict[tuple[str, str], list[float]] = defaultdict(list)
    for run in range(runs):
        print(f"Run {run + 1} of {runs}", file=sys.stderr)
        order = sorted(ADDRESSES, reverse=run % 2 == 1)
        for who in order:
            figures = first_and_repeat(playwright, site + ADDRESSES[who], line)
            for measure, figure in zip(("first", "repeat", "bytes"), figures, strict=True):
                seen[who, measure].append(figure)
        for who in order:
            with TemporaryDirectory() as profile, opened(playwright, profile) as page:
                line.reset(SLOW_LINE)
                seen[who, "slow"].append(visit(page, site + ADDRESSES[who]))
        first, repeat, _ = first_and_repeat(playwright, bundle + ADDRESSES["ours"], line)
        seen["bundle", "first"].append(first)
        seen["bundle", "repeat"].append(repeat)

    for label, our_visit, stock_visit, target in (
        ("First visit", ("ours", "first"), "first", "at most 0.45, aim 0.30"),
        ("First visit at 10 Mbit/s", ("ours", "slow"), "slow", "at most 0.65"),
        ("Repeat visit, to stock's first", ("ours", "repeat"), "first", "aim 0.20"),
        ("Repeat visit, to stock's repeat", ("ours", "repeat"), "repeat", ""),
        ("file://, first page", ("bundle", "first"), "first", ""),
        ("file://, a later page", ("bundle", "repeat"), "first", ""),
    ):
        ours, stock = seen[our_visit], seen["stock", stock_visit]
        ratio = median(ours) / median(stock)
        report(label, f"{ratio:.2f} of stock: {spread(ours)} against {spread(stock)}", target)
    ours_mb, stock_mb = (max(seen[who, "bytes"]) / 1e6 for who in ADDRESSES)
    report("Bytes to the first answer", f"{ours_mb:.2f} MB; stock {stock_mb:.2f}", "at most 4.5 MB")


def measure_reading(page: Page, site: str, line: Line) -> None:
    line.reset(None)
    page.goto(f"{site}{GAME}blast.html")
    page.wait_for_timeout(LINGER_MS)
    runtime = sum("/runtime/" in path for path in line.sent)
    figure = f"{sum(line.sent.values()) / 1e3:.0f} KB gzipped, {runtime} runtime files"
    report("A rule page that is only read", figure, "at most 200 KB, and none")


def measure_warm(page: Page, site: str) -> None:
    visit(page, site + ADDRESSES["ours"])
    blasts = [f"4x{count}" for count in range(1, 10)] * 3
    measure_typing(page, "Keystroke to answer", "blast", "damages", blasts, "under 50 ms")

    starts = []
    page.on("worker", lambda worker: starts.append(worker))
    page.locator("a[href$='dice-pool.html']").first.dispatch_event("click")
    # No pool is asked for twice, so no cache can answer.
    pools = [str(pool) for pool in range(100, 89, -1)]
    times = measure_typing(page, "Pools of 100 down to 90", "dice-pool", "pool", pools, "")
    report("A pool of 100", f"{times[0]:.0f} ms", "within 100 ms")
    report("A calculator on the next page", f"Python started {len(starts)} more times", "0")


def measure_typing(
    page: Page, label: str, name: str, field: str, texts: list[str], target: str
) -> list[float]:
    """Time the last key of each text, after a pause in which the rest has been answered."""
    calculator = registry.find(f"infinite-horror/{name}")
    control = page.locator(f"form[data-calculator={name}] input[name={field}]")
    control.focus()
    times, long_tasks = [], 0
    for text in texts:
        control.fill(text[:-1])
        page.wait_for_selector(f"form[data-calculator={name}]:not([data-state=busy])")
        page.wait_for_timeout(200)
        page.evaluate("stopwatch.answers = []; stopwatch.longTasks = 0")
        page.keyboard.press(text[-1])
        right = calculator.run(calculator.starting_inputs() | {field: text}).values()
        answer = next_answer(page, next(iter(right.values())))
        times.append(answer["at"] - answer["keyAt"])
        page.wait_for_timeout(100)
        long_tasks += page.evaluate("stopwatch.longTasks")
    report(label, f"{spread(times)}, {long_tasks} long tasks", target)
    return times


def spread(times: list[float]) -> str:
    return f"{median(times):.0f} ms ({min(times):.0f}-{max(times):.0f})"


def report(label: str, figure: str, target: str) -> None:
    print(f"{label:<33}{figure}" + (f"  [{target}]" if target else ""), flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=5, help="visits of each kind (default: 5)")
    runs = parser.parse_args().runs
    line = Line()
    with TemporaryDirectory() as folder, sync_playwright() as playwright:
        work = Path(folder)
        prepare(work)
        with serving(work / "site", metered_host(line)) as site:
            measure_starts(playwright, site, (work / "rulebook").as_uri() + "/", line, runs)
            with opened(playwright, str(work / "profile")) as page:
                measure_reading(page, site, line)
                measure_warm(page, site)
                print("Medians and ranges, in", page.evaluate("navigator.userAgent").split()[-2])


if __name__ == "__main__":
    main()
