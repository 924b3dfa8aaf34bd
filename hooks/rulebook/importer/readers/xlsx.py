"""Reads the sheets of an Excel file as they are shown. Notes count a sheet's rows."""

import re
import warnings
from collections.abc import Iterator
from typing import Any

import openpyxl
from openpyxl.cell.rich_text import CellRichText
from openpyxl.utils import get_column_letter, range_boundaries
from openpyxl.utils.datetime import CALENDAR_MAC_1904

from rulebook.importer import limits
from rulebook.importer.limits import UnreadableError
from rulebook.importer.model import Block, Document, Heading, Paragraph, Run, Style
from rulebook.importer.readers.grid import Grid, grid_blocks, text_cell
from rulebook.importer.readers.hidden import note_hidden
from rulebook.importer.readers.office_package import pack, unpack
from rulebook.importer.readers.xlsx_values import LOCAL_FORMATS, shown_value
from rulebook.importer.report import FileNotes

_NOT_SHOWN = {
    r"xl/(?:comments|threadedComments)": "its comments",
    r"xl/media/": "its pictures",
    r"xl/(?:charts/|drawings/drawing)": "its charts and drawings",
}
_RANGE = re.compile(rb'<(?:\w+:)?(?:mergeCell|hyperlink)\s[^>]*?ref="([A-Z]+\d+:[A-Z]+\d+)"')
_UNNAMED = re.compile(r"(?:sheet|工作表)\s*\d*", re.IGNORECASE)


def read_xlsx(data: bytes, notes: FileNotes) -> Document:
    try:
        parts = unpack(data, limits.DOCX_BYTES)
        _check_size(parts)
        with warnings.catch_warnings(action="ignore"):  # They name features that hold no text.
            book = openpyxl.load_workbook(pack(parts), data_only=True, rich_text=True)
            has_formulas = any(re.search(rb"<(?:\w+:)?f[ >]", part) for part in parts.values())
            typed = openpyxl.load_workbook(pack(parts)) if has_formulas else book
    except UnreadableError:
        raise
    except Exception as error:  # A damaged package fails in any of zipfile, lxml and openpyxl.
        raise UnreadableError(
            "it is not an Excel workbook, or it is damaged or locked with a password; "
            "open it in Excel or WPS, and save it again as .xlsx"
        ) from error
    for pattern, what in _NOT_SHOWN.items():
        if any(re.match(pattern, name) for name in parts):
            notes.left_out(0, what)
    grids = {}
    for number, sheet in enumerate(book.worksheets, 1):
        if sheet.sheet_state != "visible":
            note_hidden(notes, 0, f"the hidden sheet number {number}")
        elif grid := _grid(sheet, typed[sheet.title], notes):
            grids[sheet.title] = grid
    blocks: list[Block] = []
    for name, grid in grids.items():
        blocks += [Heading(Paragraph([Run(name)], 1), 1)] if len(grids) > 1 else []
        blocks += grid_blocks(grid, title_level=2 if len(grids) > 1 else 1)
    names = [name for name in grids if not _UNNAMED.fullmatch(name)]
    return Document(blocks, names[0] if names and len(grids) == 1 else "")


def _check_size(parts: dict[str, bytes]) -> None:
    """openpyxl makes an object for each cell, even of a range that is only merged."""
    cells = 0
    for sheet in (part for name, part in parts.items() if name.startswith("xl/worksheets/")):
        cells += sheet.count(b"<c ")
        for area in _RANGE.findall(sheet):
            left, top, right, bottom = (edge or 0 for edge in range_boundaries(area.decode()))
            cells += abs(right - left + 1) * abs(bottom - top + 1)
    if cells > limits.CELLS:
        raise UnreadableError(f"its sheets are past the limit of {limits.CELLS:,} cells")


def _grid(sheet: Any, typed: Any, notes: FileNotes) -> Grid:
    """Return the cells that are shown. `typed` is the same sheet with its formulas."""
    rows = {at for at, row in sheet.row_dimensions.items() if row.hidden or row.height == 0}
    columns = {
        at
        for group in sheet.column_dimensions.values()
        if group.hidden or group.width == 0
        for at in range(group.min, min(group.max, 16_384) + 1)
    }
    merged = {(area.min_row, area.min_col): area for area in sheet.merged_cells.ranges}
    grid: Grid = {}
    # The public way to the cells would make one for each place up to the farthest.
    for (row, column), cell in sheet._cells.items():
        value = cell.value
        if value is None and cell.data_type == "n":
            value = getattr(typed._cells.get((row, column)), "value", None)
        if value is None:
            continue
        area = merged.get((row, column))
        bottom, right = (area.max_row, area.max_col) if area else (row, column)
        top = next((at for at in range(row, bottom + 1) if at not in rows), None)
        left = next((at for at in range(column, right + 1) if at not in columns), None)
        if left is None:
            note_hidden(notes, 0, f"the hidden column {get_column_letter(column)} of {sheet.title}")
        elif top is None or _is_invisible(cell, sheet):
            note_hidden(notes, row, f"a hidden row or cell of {sheet.title}")
        else:
            if cell.value is None or cell.data_type == "e":
                advice = "has no result; recalculate it in Excel or WPS, and save again"
                notes.check(row, f"the formula in {sheet.title}!{cell.coordinate} {advice}")
            made = text_cell(list(_runs(cell, getattr(value, "text", value))), row)
            made.rows, made.columns = bottom - top + 1, right - left + 1
            grid[top, left] = made
    return grid


def _is_invisible(cell: Any, sheet: Any) -> bool:
    """Tell whether a cell's text has the colour of its ground, which nothing else may paint."""
    if sheet.tables or sheet.conditional_formatting or cell.font.color is None:
        return False
    ground = _colour(cell.fill.fgColor) if cell.fill.fill_type == "solid" else "FFFFFF"
    return cell.fill.fill_type in (None, "solid") and _colour(cell.font.color) == ground


def _colour(colour: Any) -> str:
    if colour.type == "rgb":
        return str(colour.rgb)[-6:].upper()
    name = f"{colour.type} {colour.value} {colour.tint:g}"
    return "FFFFFF" if name in ("theme 0 0", "indexed 1 0", "indexed 9 0") else name


def _runs(cell: Any, value: Any) -> Iterator[Run]:
    link = cell.hyperlink.target or "" if cell.hyperlink else ""
    code = LOCAL_FORMATS.get(cell._style.numFmtId, cell.number_format)
    text = shown_value(
        str(value) if isinstance(value, CellRichText) else value,
        code,
        from_1904=cell.parent.parent.epoch == CALENDAR_MAC_1904,
    )
    for piece in value if isinstance(value, CellRichText) and text else [text]:
        font = getattr(piece, "font", cell.font)
        shift = {"superscript": "sup", "subscript": "sub"}.get(font.vertAlign, "")
        style = Style(bool(font.b), bool(font.i), bool(font.strike), shift=shift, link=link)
        yield Run(str(piece), style)
