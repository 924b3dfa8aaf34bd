"""Reads the data files in `data/`."""

from collections.abc import Iterator
from pathlib import Path

DATA = Path(__file__).parent / "data"


def read_lines(name: str) -> Iterator[list[str]]:
    """Yield the entries on each line of a data file, without comments and blank lines."""
    for line in (DATA / name).read_text(encoding="utf-8").splitlines():
        if entries := line.partition("#")[0].split():
            yield entries


def read_pairs(name: str) -> Iterator[tuple[str, str]]:
    """Yield the `written=converted` pairs of a data file."""
    for line in read_lines(name):
        for pair in line:
            written, converted = pair.split("=")
            yield written, converted
