"""Finds the tables that were pasted into a text from a spreadsheet, empty cells and all."""

import csv
import re
from collections.abc import Iterator

from rulebook.importer.model import Cell, Paragraph, Run, Table

# A spreadsheet puts quotes round a cell that holds a line break.
_CELL = r'(?:"(?:[^"\t]|""){1,5000}+"(?=[\t\n]|\Z)|[^\t\n]*+)'
_ROWS = re.compile(rf"(?:^{_CELL}(?:\t{_CELL})++(?:\n|\Z)){{2,}}", re.MULTILINE)
_ROW = re.compile(rf"{_CELL}(?:\t{_CELL})++")
_MARKER = re.compile(r"[•·●○◆■*]|\d+[.、)）]")


def take_pasted_tables(text: str) -> tuple[str, dict[int, Table]]:
    """Return the text with blank lines for its tables, and each table by its first line."""
    tables: dict[int, Table] = {}
    line, offset = 1, 0

    def take(found: re.Match[str]) -> str:
        nonlocal line, offset
        line, offset = line + text.count("\n", offset, found.start()), found.start()
        lines = _ROW.findall(found[0])
        rows = [list(_cells(each)) for each in lines]
        # Indented lines of prose, before or after, are no rows.
        filled = [at for at, row in enumerate(rows) if not _is_indented_line(row, rows)]
        if not filled or not _needs_its_tabs(rows := rows[filled[0] : filled[-1] + 1]):
            return found[0]
        above, below = lines[: filled[0]], lines[filled[-1] + 1 :]
        tables[line + len(above)] = _table(rows, line + len(above))
        blank = ["\n" * each.count("\n") for each in lines[filled[0] : filled[-1] + 1]]
        return "\n".join([*above, *blank, *below]) + "\n"

    return _ROWS.sub(take, text), tables


def _cells(line: str) -> Iterator[str]:
    for cell in line.split("\t"):
        is_quoted = "\n" in cell
        yield (next(csv.reader([cell]))[0] if is_quoted else cell).strip()


def _is_indented_line(row: list[str], rows: list[list[str]]) -> bool:
    return not any(row[:-1]) and (len(row) != len(rows[len(rows) // 2]) or "。" in row[-1])


def _needs_its_tabs(rows: list[list[str]]) -> bool:
    """Tell whether rows are a grid that would not survive the trimming of their ends."""
    header, widths = rows[0], {len(row) for row in rows}
    if len(rows) < 2 or sum(map(bool, header)) < 2 - (not header[0] and all(rows[1])):
        return False
    if any(_MARKER.fullmatch(row[0]) for row in rows):
        return False
    if len(widths) > 1:
        # An editor may trim the last tabs. Tabs typed to line words up come several at a time.
        return max(widths) == len(header) > 2 and all(header[1:])
    has_gaps = any(len({bool(row[end]) for row in rows}) > 1 for end in (0, -1))
    return has_gaps or any("\n" in cell for row in rows for cell in row)


def _table(rows: list[list[str]], line: int) -> Table:
    width = len(rows[0])
    padded = [row + [""] * (width - len(row)) for row in rows if any(row)]
    used = [at for at in range(width) if any(row[at] for row in padded)]
    return Table(
        [
            [
                Cell(
                    [Paragraph([Run(text)], line + number) for text in row[at].splitlines() if text]
                )
                for at in used
            ]
            for number, row in enumerate(padded)
        ]
    )
