"""Rewrites what Word lays out by position, so that it reads rightly in order."""

from lxml import etree
from lxml.etree import _Element as Element

from rulebook.importer.readers.docx_xml import W, join_to_next, remove, set_value, value_of

WIDEST_TABLE = 63
_CONTINUES = ("true", "continue")


def straighten(tree: Element) -> None:
    for frame in list(tree.iter(f"{W}framePr")):
        if frame.get(f"{W}dropCap") in ("drop", "margin"):
            paragraph = next(frame.iterancestors(f"{W}p"))
            etree.strip_elements(paragraph, f"{W}sz", f"{W}color")
            join_to_next(paragraph)
    # Mammoth finds a text box only in some kinds of shape.
    for box in list(tree.iter(f"{W}txbxContent")):
        for run in list(box.iterancestors(f"{W}r"))[:1]:
            etree.SubElement(run, f"{W}pict").append(box)
    for element in tree.iter(f"{W}cr", f"{W}ptab"):
        element.tag = f"{W}br" if element.tag == f"{W}cr" else f"{W}tab"
    for table in tree.iter(f"{W}tbl"):
        _square(table)


def _square(table: Element) -> None:
    """Put every cell in the column where Word draws it."""
    above: set[tuple[int, int]] = set()
    for row in _keep_only(table, "tr"):
        cells = _keep_only(row, "tc")
        for _ in range(min(int(value_of([row], "trPr/gridBefore") or 0), WIDEST_TABLE)):
            row.insert(0, etree.Element(f"{W}tc"))
        for at, cell in reversed(list(enumerate(cells))):
            if at and value_of([cell], "tcPr/hMerge") in _CONTINUES:
                set_value(cells[at - 1], "tcPr/gridSpan", str(_span(cells[at - 1]) + _span(cell)))
                cells[at - 1].extend(cell.findall(f"{W}p"))
                remove(cell)
        column, places = 0, set()
        for cell in row.findall(f"{W}tc"):
            places.add(place := (column, _span(cell)))
            column += _span(cell)
            if value_of([cell], "tcPr/vMerge") not in _CONTINUES:
                continue
            if place not in above:
                set_value(cell, "tcPr/vMerge", "restart")
            elif row.find(f"{W}trPr/{W}tblHeader") is None:
                # In HTML, a cell cannot reach from the header's rows into the body's.
                for mark in table.findall(f"{W}tr/{W}trPr/{W}tblHeader"):
                    remove(mark)
        above = places


def _keep_only(holder: Element, name: str) -> list[Element]:
    """Free rows or cells from content controls and bookmarks, which keep mammoth from merging."""
    found = [
        each
        for each in holder.iter(W + name)
        if next(each.iterancestors(str(holder.tag))) is holder
    ]
    holder[:] = [*(child for child in holder if str(child.tag).endswith("Pr")), *found]
    return found


def _span(cell: Element) -> int:
    return int(value_of([cell], "tcPr/gridSpan") or 1)
