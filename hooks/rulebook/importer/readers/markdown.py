"""Reads Markdown as our own books are read, but keeps as text what that would drop or obey."""

import re
from functools import cache
from itertools import takewhile

import yaml
from markdown_it import MarkdownIt
from markdown_it.common.html_blocks import block_names
from markdown_it.rules_block import StateBlock, reference
from markdown_it.rules_block.table import escapedSplit
from markdown_it.rules_core import StateCore

from rulebook.books.markdown import MarkdownError, book_parser
from rulebook.books.sanitize import INLINE_TAGS
from rulebook.importer.limits import UnreadableError
from rulebook.importer.model import Document
from rulebook.importer.readers.html import UNSEEN, read_html
from rulebook.importer.readers.html_furniture import ACTIVE
from rulebook.importer.readers.html_tree import LINE
from rulebook.importer.report import FileNotes
from rulebook.importer.wording import BULLET

# Left open, one of these would hide the rest of the file.
HIDING_TAGS = frozenset((*ACTIVE.split(", "), *UNSEEN))
KNOWN_TAGS = frozenset(
    (*block_names, *INLINE_TAGS, "big", "br", "button", "font", "input", "pre", "strike", "tt")
)
_TAG_START = re.compile(r"<(?=/?([A-Za-z][\w-]*))")
_FRONT_MATTER = re.compile(r"---[ \t]*\n([A-Za-z][\w-]*:.*?)^---[ \t]*$", re.DOTALL | re.MULTILINE)
_TABLE_RULE = re.compile(r"\s*+\|?(?:\s*+:?-++:?\s*+\|)++(?:\s*+:?-++:?)?\s*")


def read_markdown(text: str, notes: FileNotes) -> Document:
    front, text = _split_front_matter(text)
    try:
        html = _importing_parser().render(_widen_tables(text))
    except MarkdownError as error:
        raise UnreadableError(f"line {error.line + 1}: {error}") from None
    document = read_html(html, notes, number_lines=False)
    title, aliases = front.pop("title", ""), front.pop("aliases", [])
    document.title = title if isinstance(title, str) else ""
    names = aliases if isinstance(aliases, list) else [aliases]
    document.aliases = [name for name in names if isinstance(name, str) and name.strip()]
    if front:
        notes.left_out(1, f"front matter: {', '.join(front)}")
    return document


def _split_front_matter(text: str) -> tuple[dict[str, object], str]:
    if not (found := _FRONT_MATTER.match(text)):
        return {}, text
    try:
        front = yaml.load(found[1], yaml.BaseLoader)
    except (yaml.YAMLError, RecursionError):
        return {}, text
    if not isinstance(front, dict):
        return {}, text
    return front, "\n" * found[0].count("\n") + text[found.end() :]


def _widen_tables(text: str) -> str:
    """Give a table as many columns as its longest row, as Markdown drops the cells past them."""

    def width(row: str) -> int:
        return len(escapedSplit(row.strip().removeprefix("|").removesuffix("|")))

    lines = text.split("\n")
    for index, line in enumerate(lines):
        if index and "|" in lines[index - 1] and _TABLE_RULE.fullmatch(line):
            below = (lines[number] for number in range(index + 1, len(lines)))
            rows = takewhile(lambda row: row.strip() and not _TABLE_RULE.fullmatch(row), below)
            widest = max(map(width, (lines[index - 1], line, *rows)))
            for number, filler in ((index - 1, " |"), (index, "-|")):
                if missing := widest - width(lines[number]):
                    lines[number] = (
                        lines[number].rstrip().removesuffix("|") + "|" + filler * missing
                    )
    return "\n".join(lines)


def _link_definition(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """Take `[name]: address` as a definition, but not a footnote, which it would swallow."""
    line = state.src[state.bMarks[start] : state.eMarks[start]]
    is_address = re.search(r"\[[^^][^\]]*\]:\s*<?(?:#|\S*(?:/|\.[A-Za-z]))", line[:2000])
    return bool(is_address) and reference(state, start, end, silent)


def _keep_text(state: StateCore) -> None:
    """Number the blocks, and keep placeholders such as <skill>, and lines that start with •."""
    for token in state.tokens:
        closed = set(re.findall(r"</(\w+)", token.content.lower()))
        if token.map and token.type == "html_block":
            token.content = f'<wbr {LINE}="{token.map[0] + 1}">' + _escape(token.content, closed)
        elif token.map and token.nesting == 1:
            token.attrSet(LINE, token.map[0] + 1)
        children = token.children or []
        for child, following in zip(children, [*children[1:], None], strict=False):
            if child.type == "html_inline":
                child.content = _escape(child.content, closed)
            elif child.type == "softbreak" and following and BULLET.match(following.content):
                child.type = "hardbreak"


def _escape(html: str, closed: set[str]) -> str:
    """Turn into text each tag that is unknown, or that hides text and is not among the closed."""

    def start(tag: re.Match[str]) -> str:
        name = tag[1].lower()
        return "<" if name in (closed if name in HIDING_TAGS else KNOWN_TAGS) else "&lt;"

    return _TAG_START.sub(start, html)


@cache
def _importing_parser() -> MarkdownIt:
    # Four spaces before a Chinese paragraph are its indent, and not the mark of code.
    parser = book_parser().disable(["calculator", "code"])
    parser.block.ruler.at("reference", _link_definition)
    parser.core.ruler.before("join_chinese_lines", "keep_text", _keep_text)
    return parser
