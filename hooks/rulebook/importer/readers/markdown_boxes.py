"""Reads the many ways to box a note in Markdown, each as a quotation under a bold title."""

import re

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.rules_core import StateCore
from markdown_it.token import Token
from mdit_py_plugins.admon.index import admonition
from mdit_py_plugins.container import container_plugin

# For a box with no title of its own. These read the same in both scripts.
TITLES = {
    **dict.fromkeys(("warning", "warn", "danger", "error"), "警告"),
    **dict.fromkeys(("caution", "attention"), "注意"),
    **dict.fromkeys(("tip", "tips", "hint"), "提示"),
    "important": "重要",
    "example": "例",
}
_INTERRUPTS = ["paragraph", "reference", "blockquote", "list"]
_ADMONITION = re.compile(r"(?:!!!|\?\?\?\+?) ?(?:[A-Za-z]|\w+ \")")
# Obsidian's and GitHub's callouts, and the tabs of Material for MkDocs.
_TITLE_LINE = re.compile(
    r"\[!(?P<kind>[^\]|\[]+)(?:\|[^\]]*)?\](?!\()[-+]?(?P<title>.*)|===[+!]? \"(?P<tab>.+)\""
)
_COLON_FENCE = re.compile(r"\s*(?!calculator\b)\{?\.?(?P<kind>[\w-]+)\}?(?P<title>.*)")
# After a line that is only such a tag, Markdown goes on, as Notion and others expect.
_LONE_TAG = re.compile(r"</?(?:aside|details|div|center|section)\b[^<>]*>", re.IGNORECASE)
_TEMPLATE_BOX = re.compile(
    r"^\{%\s*(?:end(?:hint|note)|(?:hint|note)\s*(?:style=)?\"?(?P<kind>\w*).*?)\s*%\}[ \t]*$", re.M
)
_FENCED_BOX = re.compile(
    r"^(`{3,})ad-([\w-]+).*\n(?:title:(.*)(\n))?((?:(?!\1).*\n)*+)\1[ \t]*$", re.M
)


def as_colon_fences(text: str) -> str:
    """Rewrite the boxes of GitBook, Hexo and Obsidian's Admonition plugin, line for line."""
    text = _TEMPLATE_BOX.sub(
        lambda box: ":::" if box["kind"] is None else f":::{box['kind'] or 'note'}", text
    )
    return _FENCED_BOX.sub(r":::\2 \3\n\4\5:::", text)


def boxes_plugin(parser: MarkdownIt) -> None:
    container_plugin(parser, "box", validate=lambda info, _: bool(_COLON_FENCE.fullmatch(info)))
    for rule in (_admonition, _opening_line):
        parser.block.ruler.before("fence", rule.__name__, rule, {"alt": _INTERRUPTS})
    parser.core.ruler.after("block", "boxes", _as_quotations)


def _line(state: StateBlock, number: int) -> str:
    return state.src[state.bMarks[number] + state.tShift[number] : state.eMarks[number]].rstrip()


def _admonition(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """Ask for a kind, since a line of prose may begin with !!! too."""
    return bool(_ADMONITION.match(_line(state, start))) and admonition(state, start, end, silent)


def _opening_line(state: StateBlock, start: int, _end: int, silent: bool) -> bool:
    line = _line(state, start)
    if found := _TITLE_LINE.fullmatch(line):
        kind, content = (
            "box_title",
            _title(found["kind"] or "", found["title"] or found["tab"] or ""),
        )
    elif _LONE_TAG.fullmatch(line):
        kind, content = "html_block", line
    elif re.fullmatch(":{3,}", line):  # The end of a box around another.
        kind, content = "box_title", ""
    else:
        return False
    if not silent:
        token = state.push(kind, "", 0)
        token.content, token.map = content, [start, start + 1]
        state.line = start + 1
    return True


def _title(kind: str, written: str) -> str:
    """Return a box's own title, or else a word for its kind. A kind in Chinese is its own."""
    title = written.strip()
    if found := re.fullmatch(r"\[(.*)\](?:\{.*\})?|\"(.*)\"|\{(?:.*title=\"(.*?)\")?.*\}", title):
        title = found[1] or found[2] or found[3] or ""
    return title or TITLES.get(kind.lower(), "" if kind.isascii() else kind)


def _as_quotations(state: StateCore) -> None:
    tokens: list[Token] = []
    for token in state.tokens:
        title = token.content if token.type == "box_title" else ""
        if token.type.startswith(("container_box", "admonition")) and token.tag == "div":
            token.tag, token.attrs = "blockquote", {}
            if found := _COLON_FENCE.fullmatch(token.info):
                quoted = re.search(r'"(.*)"', found["title"]) if "admon" in token.type else None
                title = _title(found["kind"], quoted[1] if quoted else found["title"])
        elif token.type == "inline" and tokens and tokens[-1].type == "admonition_title_open":
            token.content = ""
        if token.type != "box_title":
            tokens.append(token)
        if title:
            tokens += _bold_line(title, token.map)
    state.tokens = tokens


def _bold_line(title: str, lines: list[int] | None) -> list[Token]:
    return [
        Token("paragraph_open", "p", 1, map=lines),
        Token("inline", "", 0, content=f"<b>{title}</b>", children=[]),
        Token("paragraph_close", "p", -1),
    ]
