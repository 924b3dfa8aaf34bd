"""Reads the data files in `data/`."""

from collections.abc import Iterator
from pathlib import Path

DATA = Path(__file__).parent / "data"


def read_lines(path: Path) -> Iterator[tuple[int, str]]:
    """Yield the numbered lines of a data file, without comments and blanks."""
    for number, line in enumerate(path.read_text(encoding="utf-8").splitlines(), 1):
        if content := line.partition("#")[0].strip():
            yield number, content


def read_pairs(name: str) -> Iterator[tuple[str, str]]:
    """Yield the `written=converted` pairs of a data file."""
    for _, line in read_lines(DATA / name):
        for pair in line.split():
            written, converted = pair.split("=")
            yield written, converted
