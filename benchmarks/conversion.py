"""Measures conversion against stock OpenCC: errors on the held-out phrases, then speed.

Run `python benchmarks/conversion.py`. Wrong phrases are counted but not shown, so that nobody
tunes on them by accident.
"""

import csv
import random
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

from rulebook.conversion import Converter
from rulebook.conversion.stock import stock_convert
from rulebook.support.scripts import SCRIPTS, Script, other_script

HELD_OUT = Path(__file__).parents[1] / "tests/conversion/data/held-out.tsv"
PAGE_LENGTHS = (10_000, 100_000, 1_000_000)

Convert = Callable[[str], str]


def held_out(target: Script) -> dict[str, list[str]]:
    """Return the accepted forms of each phrase."""
    rows = csv.DictReader(HELD_OUT.read_text("utf-8").splitlines(), delimiter="\t")
    return {row["text"]: row["right"].split("/") for row in rows if row["to"] == target}


def report_errors(phrases: dict[str, list[str]], ours: Convert, stock: Convert) -> None:
    our_errors, stock_errors = (
        {text for text, right in phrases.items() if convert(text) not in right}
        for convert in (ours, stock)
    )
    print(
        f"  {len(phrases)} phrases: {len(our_errors)} wrong, against stock's {len(stock_errors)}"
        f" ({1 - len(our_errors) / len(stock_errors):.0%} fewer);"
        f" {len(our_errors - stock_errors)} that stock gets right"
    )


def seconds(convert: Convert, text: str) -> float:
    start = time.perf_counter()
    convert(text)
    return time.perf_counter() - start


def report_speed(phrases: list[str], ours: Convert, stock: Convert) -> None:
    """Time pages made of hard phrases alone, which is slower than real text."""
    for length in PAGE_LENGTHS:
        page = "，".join(random.Random(0).choices(phrases, k=length))[:length]
        print(
            f"  {length:>9,} characters: {seconds(ours, page):.3f} s,"
            f" against stock's {seconds(stock, page):.3f} s"
        )


def main() -> None:
    for target in SCRIPTS:
        ours = Converter(other_script(target), target).convert
        stock = partial(stock_convert, target=target)
        phrases = held_out(target)
        print(f"To {target} (first use: {seconds(ours, '只'):.2f} s)")
        report_errors(phrases, ours, stock)
        report_speed(list(phrases), ours, stock)


if __name__ == "__main__":
    main()
