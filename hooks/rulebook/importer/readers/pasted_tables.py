"""Finds the tables that were pasted into a text from a spreadsheet, empty cells and all."""

import csv
import re
from collections.abc import Callable, Iterator

from rulebook.importer.model import Cell, Paragraph, Run, Table

Rows = list[list[str]]
# A spreadsheet puts quotes round a cell that holds a line break.
_CELL = r'(?:"(?:[^"\t]|""){1,5000}+"(?=[\t\n]|\Z)|[^\t\n]*+)'
_ROWS = re.compile(rf"(?:^{_CELL}(?:\t{_CELL})++(?:\n|\Z)){{2,}}", re.MULTILINE)
_ROW = re.compile(rf"{_CELL}(?:\t{_CELL})++")
_MARKER = re.compile(r"[-•·●○◆■*]|\d+[.、)）]")


def take_pasted_tables(text: str) -> tuple[str, dict[int, Table]]:
    """Return the text with blank lines for its tables, and each table by its first line."""
    tables: dict[int, Table] = {}

    def take(rows: Rows, line: int, source: str) -> str:
        tables[line] = Table(
            [[_cell(each, at) for each in row] for at, row in enumerate(rows, line)]
        )
        return "\n" * source.count("\n")

    return _replace_tables(text, take, even_too=False), tables


def with_html_tables(markup: str, *, even_too: bool) -> str:
    """Put table tags round cells that are HTML or Markdown already."""

    def tagged(rows: Rows, _line: int, _source: str) -> str:
        cells = ("".join(f"<td>{cell}</td>" for cell in row) for row in rows)
        return f"<table><tr>{'</tr><tr>'.join(cells)}</tr></table>".replace("\n", "<br>")

    return _replace_tables(markup, tagged, even_too=even_too)


def _replace_tables(text: str, write: Callable[[Rows, int, str], str], *, even_too: bool) -> str:
    """Rows with no empty cell at either end are left for the guessing, unless `even_too`."""
    line, offset = 1, 0

    def replace(found: re.Match[str]) -> str:
        nonlocal line, offset
        line, offset = line + text.count("\n", offset, found.start()), found.start()
        lines = _ROW.findall(found[0])
        rows = [list(_cells(each)) for each in lines]
        # Indented lines of prose, before or after, are no rows.
        filled = [at for at, row in enumerate(rows) if not _is_indented_line(row, rows)]
        first, end = (filled[0], filled[-1] + 1) if filled else (0, 0)
        if not _is_grid(rows := rows[first:end]) or not (even_too or _is_uneven(rows)):
            return found[0]
        table = write(_squared(rows), line + first, "\n".join(lines[first:end]))
        return "\n".join([*lines[:first], table, *lines[end:]]) + "\n"

    return _ROWS.sub(replace, text)


def _cells(line: str) -> Iterator[str]:
    for cell in line.split("\t"):
        is_quoted = "\n" in cell
        yield (next(csv.reader([cell]))[0] if is_quoted else cell).strip()


def _is_indented_line(row: list[str], rows: Rows) -> bool:
    return not any(row[:-1]) and (len(row) != len(rows[len(rows) // 2]) or "。" in row[-1])


def _is_grid(rows: Rows) -> bool:
    if len(rows) < 2 or any(_MARKER.fullmatch(row[0]) for row in rows):
        return False
    header, widths = rows[0], {len(row) for row in rows}
    has_corner = not header[0] and all(rows[1])
    if sum(map(bool, header)) + has_corner < 2:
        return False
    # An editor may trim the last tabs. Tabs typed to line words up come several at a time.
    return len(widths) == 1 or (max(widths) == len(header) > 2 and all(header[1:]))


def _is_uneven(rows: Rows) -> bool:
    """Tell whether rows would not survive being read as lines with their ends trimmed."""
    shapes = {(len(row), bool(row[0]), bool(row[-1])) for row in rows}
    return len(shapes) > 1 or any("\n" in cell for row in rows for cell in row)


def _squared(rows: Rows) -> Rows:
    width = len(rows[0])
    padded = [row + [""] * (width - len(row)) for row in rows if any(row)]
    used = [at for at in range(width) if any(row[at] for row in padded)]
    return [[row[at] for at in used] for row in padded]


def _cell(text: str, line: int) -> Cell:
    return Cell([Paragraph([Run(words)], line) for words in text.splitlines() if words])
