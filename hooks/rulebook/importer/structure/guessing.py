"""Weighs the signs of a heading against each other: its type, its place, and what it heads."""

import re

from rulebook.importer.model import Block, Heading, Paragraph
from rulebook.importer.structure.fields import PRICE, field_of, fields_from
from rulebook.importer.structure.line_shapes import is_numbered_title
from rulebook.importer.structure.names import NAME, Names, with_names_first
from rulebook.importer.structure.styled_headings import find_styled_headings
from rulebook.importer.structure.typed_headings import find_dividers, find_typed_headings
from rulebook.importer.structure.typed_tables import find_tables
from rulebook.importer.wording import ASIDE, split_english


def guess_structure(blocks: list[Block]) -> list[Block]:
    blocks = find_styled_headings(with_names_first(find_dividers(blocks)))
    blocks = _without_stat_headings(find_tables(blocks))
    if any(isinstance(block, Heading) for block in blocks[1:]):
        return _with_headings(blocks, Names(blocks).levels())
    if not blocks or not isinstance(title := blocks[0], Heading):
        typed = _without_stat_headings(find_typed_headings(blocks))
        return _with_headings(typed, dict.fromkeys(Names(typed).above_fields(), NAME))
    typed = _without_stat_headings([title, *find_typed_headings(blocks[1:])])
    headings = {i: block for i, block in enumerate(typed) if i and isinstance(block, Heading)}
    for heading in headings.values():
        heading.level = max(heading.level, title.level + 1)
    names = Names(blocks).levels()
    if 2 * len(names) >= len(headings.keys() - {1}):
        # This author marks names, so a line that is merely short is none, or is a subtitle.
        for index, heading in headings.items():
            if not is_numbered_title(heading.words.text):
                typed[index] = heading.words
    return _with_headings(typed, names)


def find_bold_names(blocks: list[Block]) -> list[Block]:
    """For a format that has headings of its own: a bold line above fields is one more."""
    names = [i for i in Names(blocks).above_fields() if _is_bold(blocks[i])]
    return _with_headings(blocks, dict.fromkeys(names, NAME))


def _is_bold(block: Block) -> bool:
    return isinstance(block, Paragraph) and all(r.style.bold for r in block.runs if r.text.strip())


def _without_stat_headings(blocks: list[Block]) -> list[Block]:
    labels = {field.label for field in map(field_of, blocks) if field and field.is_data}
    kept = list(blocks)
    for index, block in enumerate(blocks):
        if isinstance(block, Heading) and index and _is_stat_line(kept, index, labels):
            kept[index] = block.words
    return kept


def _is_stat_line(blocks: list[Block], index: int, labels: set[str]) -> bool:
    """Tell a field that is only set like a heading. `labels` are those of the plain lines."""
    heading = blocks[index]
    if not isinstance(heading, Heading) or split_english(heading.words.text)[1]:
        return False
    if not (field := field_of(heading.words)):
        return heading.guessed and bool(PRICE.fullmatch(heading.words.text))
    if re.match("第|附[录錄]|chapter|appendix", field.label, re.IGNORECASE):
        return False
    is_figure = re.match(r"[A-Z]{0,3}[-+＋]?\d", field.value)
    if is_figure or field.label in labels or (heading.guessed and ASIDE.fullmatch(field.label)):
        return True
    before = field_of(blocks[index - 1]) if index else None
    return heading.guessed and bool(before and before.is_data and not heading.words.after_blank)


def _with_headings(blocks: list[Block], levels: dict[int, int]) -> list[Block]:
    """Make headings of lines. One above fields ranks with the last heading above the like."""
    found: list[Block] = []
    entry_levels: dict[str, int] = {}
    for index, block in enumerate(blocks):
        if isinstance(block, Heading) or index in levels:
            fields = fields_from(blocks, index + 1)
            label = fields[0].label if len(fields) > 1 and index else ""
            if isinstance(block, Paragraph):
                block = Heading(block, entry_levels.get(label, levels[index]), guessed=True)
            elif label and isinstance(block, Heading):
                entry_levels[label] = block.level
        found.append(block)
    return found
