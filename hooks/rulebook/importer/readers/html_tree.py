"""Parses HTML as a browser would, keeping line numbers, and refusing absurd nesting first."""

import re
from collections import Counter
from collections.abc import Iterator

from selectolax.lexbor import LexborHTMLParser, LexborNode

from rulebook.importer import limits
from rulebook.importer.limits import UnreadableError

LINE = "data-source-line"
# The parser compares and copies unclosed formatting tags, so those get no line of their own.
_UNNUMBERED = frozenset({
    "b", "big", "code", "em", "font", "i", "nobr", "s", "small", "span", "strike", "strong", "tt",
    "u",
})  # fmt: skip
_SELF_CLOSING = frozenset({
    "area", "base", "br", "col", "dd", "dt", "embed", "hr", "img", "input", "li", "link", "meta",
    "option", "p", "param", "source", "td", "th", "tr", "wbr",
})  # fmt: skip
_TOKEN = re.compile(
    r"""<!--.*?(?:-->|\Z)
    | <(?P<raw>script|style|textarea|title|xmp)(?=[\s>]).*?(?:</(?P=raw)|\Z)
    | <(?P<end>/?)(?P<name>[a-z][^\s/>]*+)(?:=\s*+"[^"]*+"|=\s*+'[^']*+'|[^>])*+""",
    re.IGNORECASE | re.DOTALL | re.VERBOSE,
)
TOO_DEEP = f"its tags nest past the limit of {limits.TAG_DEPTH:,}"


def parse(html: str, *, number_lines: bool) -> LexborHTMLParser:
    """Return the tree. With `number_lines`, its elements tell `line_of` where they began."""
    open_tags: Counter[str] = Counter()
    line, offset = 1, 0

    def numbered(token: re.Match[str]) -> str:
        nonlocal line, offset
        name = (token["name"] or token["raw"] or "").lower()
        if token["name"] and name not in _SELF_CLOSING and not token[0].endswith("/"):
            open_tags[name] = max(open_tags[name] + (-1 if token["end"] else 1), 0)
            # Parsing slows with the square of the depth. This count is rough, so it is lenient.
            if open_tags[name] > 5 * limits.TAG_DEPTH:
                raise UnreadableError(TOO_DEEP)
        if not number_lines or not name or token["end"] or name in _UNNUMBERED:
            return token[0]
        line, offset = line + html.count("\n", offset, token.start()), token.start()
        cut = len(name) + 1
        return f'{token[0][:cut]} {LINE}="{line}" {token[0][cut:]}'

    marked = _TOKEN.sub(numbered, html)
    if open_tags.total() > 10 * limits.TAG_DEPTH:
        raise UnreadableError(TOO_DEEP)
    return LexborHTMLParser(marked)


def attribute(node: LexborNode, name: str) -> str:
    return node.attributes.get(name) or ""


def number_in(text: str | None, default: int) -> int:
    found = re.match(r"\s*(\d{1,9})", text or "")
    return int(found[1]) if found else default


def line_of(node: LexborNode) -> int:
    return number_in(attribute(node, LINE), 0)


def children(node: LexborNode) -> Iterator[LexborNode]:
    child = node.first_child
    while child is not None:
        yield child
        child = child.next
