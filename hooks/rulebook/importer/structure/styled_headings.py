"""Finds headings that are only bold, large or coloured lines."""

import re
from collections import Counter
from itertools import groupby

from rulebook.importer.model import Block, Heading, Paragraph, Style, paragraphs
from rulebook.importer.wording import BULLET, LEADS_IN, ends_sentence, is_short

# The level that text gets for being so many times the size of the body.
SIZE_LEVELS = ((1.9, 1), (1.4, 2), (1.1, 3))
COLOURED_LEVEL = 3
BOLD_LEVEL = 4
LONGEST_STACK = 3


def find_styled_headings(blocks: list[Block]) -> list[Block]:
    body = _body_style(blocks)
    levels = [_level(block, body) if isinstance(block, Paragraph) else 0 for block in blocks]
    # Lines of one look in a row are a list, and the last line of a file heads nothing.
    index = 0
    for level, group in groupby(list(levels)):
        count = len(list(group))
        if level and (count >= LONGEST_STACK or index + count == len(blocks) > 1):
            levels[index : index + count] = [0] * count
        index += count
    sizes = [
        _points(block)
        for block, level in zip(blocks, levels, strict=True)
        if level and isinstance(block, Paragraph)
    ]
    found = [
        Heading(block, level, guessed=True) if level and isinstance(block, Paragraph) else block
        for block, level in zip(blocks, levels, strict=True)
    ]
    first = found[0] if found else None
    # A first line that is larger than every other heading is the title.
    is_largest = bool(sizes) and sizes[0] > max(sizes[1:], default=1.1 * body.points)
    if isinstance(first, Heading) and first.guessed and is_largest:
        first.level = 0
    return found


def _body_style(blocks: list[Block]) -> Style:
    """Return the look that most of the sentences have."""
    counts: Counter[Style] = Counter()
    for paragraph in paragraphs(blocks):
        weight = 10 if ends_sentence(paragraph.text) else 1
        for text, style, _ in paragraph.runs:
            look = Style(bold=style.bold, points=style.points, colour=style.colour)
            counts[look] += weight * len(text)
    return counts.most_common(1)[0][0] if counts else Style()


def _styles(line: Paragraph) -> list[Style]:
    """Return the styles of a line's words. Its colon is often left plain."""
    return [run.style for run in line.runs if any(map(str.isalnum, run.text)) and not run.picture]


def _points(line: Paragraph) -> float:
    return max(style.points for style in _styles(line))


def _level(line: Paragraph, body: Style) -> int:
    # With a blank line above it, a styled line may even hold a comma.
    words = (
        re.sub("[，！]", "", line.text) if line.after_blank and len(line.text) < 20 else line.text
    )
    if words != line.text and LEADS_IN.search(words):
        return 0
    if not is_short(words) or BULLET.match(line.text) or not (styles := _styles(line)):
        return 0
    if re.fullmatch("[（(][^（(]{6,}[)）]", line.text):
        return 0  # A remark.
    if any(style.link or style.struck for style in styles):
        return 0
    larger = all(style.points >= 1.1 * body.points for style in styles)
    coloured = all(style.colour not in ("", body.colour) for style in styles)
    bold = all(style.bold for style in styles) and not body.bold
    if larger or coloured or bold:
        by_size = (level for ratio, level in SIZE_LEVELS if _points(line) >= ratio * body.points)
        return next(by_size, COLOURED_LEVEL if coloured else BOLD_LEVEL)
    return 0
