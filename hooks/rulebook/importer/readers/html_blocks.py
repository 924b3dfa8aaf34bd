"""Makes headings, lists and tables from what their HTML elements were found to hold."""

import re
from collections.abc import Iterator
from itertools import groupby

from selectolax.lexbor import LexborNode

from rulebook.importer.model import (
    Block,
    Cell,
    Code,
    Divider,
    Heading,
    Listing,
    Paragraph,
    Run,
    Table,
    inner_blocks,
    walk,
)
from rulebook.importer.numerals import numeral
from rulebook.importer.readers.html_tree import attribute, children, number_in
from rulebook.importer.wording import columns, ends_sentence

CONTAINERS = frozenset(("blockquote", "ul", "ol", "table", "pre", "xmp", "hr"))
LIST_TYPES = {"a": "lowerLetter", "A": "upperLetter", "i": "lowerRoman", "I": "upperRoman"}
LONGEST_HEADING_COLUMNS = 160
WIDEST_SPAN = 1000
DEEPEST_LIST = 9
# Online editors write a list flat, and give each piece its depth in a class.
_DEPTH_CLASS = re.compile(r"(?:lst-kix_\S+|ql-indent|indent-level)-(\d)\b|(?:bullet|number)ed-list")


def has_content(block: Block) -> bool:
    if isinstance(block, Code):
        return bool(block.text.strip())
    return isinstance(block, Paragraph | Heading | Divider) or any(inner_blocks(block))


def heading(blocks: list[Block], level: int) -> list[Block]:
    """Return a heading, and after it whatever an unclosed tag swept into it."""
    first = blocks[0] if blocks else None
    if not isinstance(first, Paragraph) or columns(first.text) > LONGEST_HEADING_COLUMNS:
        return blocks
    if not first.text.strip():
        return [first, *heading(blocks[1:], level)] if len(blocks) < 4 else blocks
    rest = blocks[1:]
    second = rest[0] if rest else None
    if isinstance(second, Paragraph) and second.after_break and not ends_sentence(second.text):
        first.runs += [Run(" "), *second.runs]
        first.anchors += second.anchors
        rest = rest[1:]
    return [Heading(first, level), *rest]


def preformatted(node: LexborNode) -> str:
    pieces = (
        "\n" if inner.tag == "br" else (inner.text_content or "") if inner.is_text_node else ""
        for inner in node.traverse(include_text=True)
    )
    return "".join(pieces).strip("\n")


def list_parts(node: LexborNode) -> Iterator[tuple[bool, list[LexborNode]]]:
    """Yield each <li> alone, and whatever stands between two of them as a group."""
    for is_item, group in groupby(children(node), lambda child: child.tag == "li"):
        if is_item:
            yield from ((True, [child]) for child in group)
        else:
            yield False, list(group)


def listings(node: LexborNode, parts: list[tuple[LexborNode | None, list[Block]]]) -> list[Block]:
    """Return a list, in several pieces where its numbers jump or other text interrupts it."""
    made: list[Block] = []
    step = -1 if "reversed" in node.attributes else 1
    count = sum(item is not None for item, _ in parts)
    number = number_in(attribute(node, "start"), count if step < 0 else 1)
    form = LIST_TYPES.get(attribute(node, "type")) if node.tag == "ol" else None
    for item, blocks in parts:
        last = made[-1] if made and isinstance(made[-1], Listing) else None
        if item is None:
            # Editors nest a list by putting it beside its parent item, and not inside.
            nested = last and all(isinstance(block, Listing) for block in blocks)
            (last.items[-1] if last and nested else made).extend(blocks)
            continue
        if last and blocks and (depth := _declared_depth(item)):
            _nest(made, Listing([blocks], 1 if node.tag == "ol" else None), depth, renumber=True)
            continue
        number = number_in(attribute(item, "value"), number)
        start = max(number, 0) if node.tag == "ol" else None
        if form and blocks and isinstance(blocks[0], Paragraph):
            blocks[0].runs.insert(0, Run(f"{numeral(number, form)}. "))
            made += blocks
        elif last and (last.start is None or last.start + len(last.items) == start) and blocks:
            last.items.append(blocks)
        elif blocks:
            made.append(Listing([blocks], start))
        number += step
    return made


def add_listings(blocks: list[Block], node: LexborNode, pieces: list[Block]) -> None:
    """Add a list after the blocks, or into the last of them if it says that it goes on from it."""
    depth = _declared_depth(node)
    for piece in pieces:
        if depth is not None and isinstance(piece, Listing):
            _nest(blocks, piece, depth)
        elif has_content(piece):
            blocks.append(piece)


def _declared_depth(node: LexborNode) -> int | None:
    if found := _DEPTH_CLASS.search(attribute(node, "class")):
        return int(found[1] or 0)
    for name in ("data-lake-indent", "lake-indent", "data-indent"):
        if name in node.attributes:
            return number_in(attribute(node, name), 0)
    holder = node.parent.parent if node.parent else None
    is_flat = holder is not None and holder.tag not in ("ul", "ol", "li")
    level = number_in(attribute(node, "aria-level"), 0)
    return level - 1 if level and is_flat else None


def _nest(blocks: list[Block], listing: Listing, depth: int, *, renumber: bool = False) -> None:
    for _ in range(min(depth, DEEPEST_LIST)):
        if blocks and isinstance(outer := blocks[-1], Listing):
            blocks = outer.items[-1]
    if blocks and isinstance(last := blocks[-1], Listing):
        following = None if last.start is None else last.start + len(last.items)
        if listing.start == following or (renumber and listing.start and following):
            last.items += listing.items
            return
    blocks.append(listing)


def table_rows(table: LexborNode) -> Iterator[tuple[LexborNode, int]]:
    """Yield each row, with how many rows a cell that starts in it can span."""
    groups = [child for child in children(table) if child.tag in ("thead", "tbody", "tfoot")]
    for group in sorted(groups, key=lambda group: group.tag == "tfoot"):
        rows = [child for child in children(group) if child.tag == "tr"]
        yield from ((row, len(rows) - index) for index, row in enumerate(rows))


def cell(node: LexborNode, blocks: list[Block], rows_left: int) -> Cell:
    return Cell(
        blocks,
        header=node.tag == "th",
        columns=min(number_in(attribute(node, "colspan"), 1) or 1, WIDEST_SPAN),
        rows=min(number_in(attribute(node, "rowspan"), 1) or rows_left, rows_left),
    )


def table_or_layout(table: Table) -> list[Block]:
    """Return a table, or only its contents where it does no more than frame a page."""
    filled = [blocks for blocks in inner_blocks(table) if blocks]
    contents = [block for blocks in filled for block in blocks]
    is_strip = len(table.rows) == 1 or all(len(row) <= 1 for row in table.rows)
    frames = any(isinstance(block, Heading | Table) for block in walk(contents))
    has_title = any(isinstance(block, Heading) and block.level == 1 for block in contents)
    if len(inner_blocks(table)) == 1 or (is_strip and frames) or (has_title and len(filled) < 5):
        return contents
    return [table]
