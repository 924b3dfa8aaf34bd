"""Makes a button of each dice expression in a text, and lets a table of chance roll a row."""

import re
from itertools import islice

from lxml.html import Element, HtmlElement
from markupsafe import Markup

from rulebook.site.page_text import PageText
from rulebook.support.markup import inner_html, parse_fragment, plain_text

# One character for one, so that a match has its place in the text as written.
_HALF_WIDTH = (
    {code: chr(code - 0xFEE0).lower() for code in range(0xFF01, 0xFF5F)}
    | {code: chr(code).lower() for code in range(ord("A"), ord("Z") + 1)}
    | {ord(old): new for old, new in zip("−﹣﹢×✕*＊\xa0", "--+xxxx ", strict=True)}
)
_NUMBER = "[1-9][0-9]{0,8}+"
# Alone, only a die that is made counts: D1 and D500 are grades or labels. A d66 is read as two
# digits, so it is no die of 66 sides.
_DICE = (
    rf"(?:{_NUMBER}d(?!66+\b)(?:{_NUMBER}|%)|d(?:100|10|12|20|30|[23468]|%))"
    r"(?![0-9!]|\.[0-9]|k|[a-wyz]+[0-9<>])"
)
# A number that goes on, as in +1/級, +2×力量 or +10%, is more than a bonus.
_AMOUNT = rf"{_NUMBER}(?:,[0-9]{{3}}(?![0-9]))*+(?![0-9%d]|\.[0-9]| ?[/x÷])"
_TERM = rf"{_DICE}(?: ?x ?{_AMOUNT})?"
_EXPRESSION = re.compile(
    rf"(?<![0-9a-z&_#])(?<![0-9]\.)(?:(?<![0-9a-z]-)|(?=[0-9]))(?!d[0-9]+[a-wyz])"
    rf"{_TERM}(?: ?[+-] ?(?:{_TERM}|{_AMOUNT})){{0,40}}",
    re.ASCII,
)
_HEADER_ROWS = 3
_FACES = re.compile(r"(-?[0-9]{1,9})(?:[-~–—〜至到]+(-?[0-9]{1,9}))?")
_UPWARD = re.compile(r"(?:≥|>=)([0-9]{1,9})|([0-9]{1,9})(?:\+|[或及]?以上|或更[高大多])")
_DOWNWARD = re.compile(r"(?:≤|<=)([0-9]{1,9})|([0-9]{1,9})(?:-|[或及]?以下|或更[低小少])")


def mark_dice(page: PageText) -> None:
    plain = page.text.translate(_HALF_WIDTH)
    for found in _EXPRESSION.finditer(plain):
        # Markup may cut an expression short, as in **1d8**+3.
        if (run := page.run_at(found.start())) and (
            within := _EXPRESSION.match(plain, found.start(), min(run.end, found.end()))
        ):
            expression = re.sub("[ ,]", "", within[0])
            button = Element("button", {"type": "button", "data-dice": expression})
            run.wrapped.append((*within.span(), button))


def with_dice(html: str) -> Markup:
    root = parse_fragment(html)
    mark_dice(page := PageText(root))
    page.apply()
    mark_rolled_tables(root)
    return Markup(inner_html(root))


def mark_rolled_tables(root: HtmlElement) -> None:
    """Where a die heads a table's first column, give each cell under it its range of totals."""
    for table in root.iter("table"):
        rows = table.iterfind("*/tr")
        for header in islice(rows, _HEADER_ROWS):
            if len(header) > 1 and (die := _die_in(header[0])) is not None:
                _mark_rows(die, header, list(rows))
                break


def _die_in(cell: HtmlElement) -> HtmlElement | None:
    return cell.find(".//button[@data-dice]")


def _mark_rows(die: HtmlElement, header: HtmlElement, rows: list[HtmlElement]) -> None:
    # A long table is often set in two halves, side by side.
    buttons = {
        column: button
        for column, button in enumerate(map(_die_in, header))
        if button is not None and button.get("data-dice") == die.get("data-dice")
    }
    cells, spanned = [], 0
    for row in rows:
        # Under a cell that spans rows, a row's first cell is not in the first column.
        if spanned := max(0, spanned - 1):
            continue
        cells += [row[column] for column in buttons if column < len(row)]
        span = row[0].get("rowspan", "") if len(row) else ""
        spanned = int(span) if re.fullmatch("[0-9]{1,5}", span) else 1
    sides = re.split("[^0-9%]", die.attrib["data-dice"].partition("d")[2])[0].replace("%", "100")
    ranges = [(cell, faces) for cell in cells if (faces := _faces(plain_text(cell), sides))]
    if len(ranges) > 1:
        for cell, faces in ranges:
            cell.set("data-faces", faces)
        for button in buttons.values():
            button.set("data-rolls-row", "")


def _faces(text: str, sides: str) -> str:
    """Return the totals that a cell stands for, as `LEAST MOST`. An end may be Infinity."""
    text = "".join(text.translate(_HALF_WIDTH).split())
    if found := _FACES.fullmatch(text):
        # The highest face of a d10 or a d100 is printed as 0 or 00.
        top = sides[1:] if sides in ("10", "100") else None
        least, most = found[1], found[2] or found[1]
        most = sides if most == top else most
        return f"{int(most if found[2] is None else least)} {int(most)}"
    if found := _UPWARD.fullmatch(text):
        return f"{int(found[1] or found[2])} Infinity"
    if found := _DOWNWARD.fullmatch(text):
        return f"-Infinity {int(found[1] or found[2])}"
    return ""
