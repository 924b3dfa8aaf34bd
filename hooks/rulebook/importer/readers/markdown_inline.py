"""Reads what note-taking programs add within a line: wiki links, highlights and equations."""

import re
from html import escape
from pathlib import PurePosixPath
from urllib.parse import quote

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline
from mdit_py_plugins.dollarmath import dollarmath_plugin

from rulebook.books.links import PICTURE_SUFFIXES
from rulebook.importer.readers.mathml import tex_as_html

WIKI_LINK = re.compile(r"(!?)\[\[([^\[\]\n]+)\]\](?!\()")
# Not the == of a comparison, as in HP==0且MP==0.
_HIGHLIGHT = re.compile(r"(?<![A-Za-z0-9=])==(?![\s=])(.{1,1000}?)(?<![\s=])==(?![A-Za-z0-9=])")
# Obsidian's name for a block. A power, as in 10 ^2, is not one.
_BLOCK_NAME = re.compile(r"(?<![\w)])\^((?=[\w-]*[A-Za-z])[A-Za-z0-9-]{2,}|\d{6})[ \t]*(?=\n|$)")
_TASK = re.compile(r"\[([ xX])\](?= )")
# Dice bots and virtual tabletops write a roll as [[2d6+1]].
_ROLL = re.compile(r"(?:/\w+ )?\d*[dD]\d+[-+*/\w ]*", re.ASCII)


def inline_plugin(parser: MarkdownIt) -> None:
    dollarmath_plugin(
        parser,
        allow_labels=False,
        allow_space=False,
        allow_digits=False,
        double_inline=True,
        renderer=lambda tex, _: tex_as_html(tex),
    )
    parser.inline.ruler.before("link", "notes", _note_syntax)


def wiki_link(target: str, label: str, *, embeds: bool) -> str:
    """Return HTML for a link by name. An embedded page is linked, so that its text stands once."""
    name, mark, place = (part.strip() for part in target.partition("#"))
    address = quote(name) + mark + quote(place.rpartition("#")[2])
    if embeds and PurePosixPath(name).suffix.lower() in (*PICTURE_SUFFIXES, ".svg"):
        description = re.sub(r"(?:^|\|)\d+(?:x\d+)?$", "", label)
        return f'<img src="{quote(name)}" alt="{escape(description)}">'
    shown = (name.rpartition("/")[2], "" if place.startswith("^") and name else place)
    return f'<a href="{address}">{escape(label or " > ".join(filter(None, shown)))}</a>'


def _note_syntax(state: StateInline, silent: bool) -> bool:
    def starts(pattern: re.Pattern[str]) -> re.Match[str] | None:
        return pattern.match(state.src, state.pos, state.posMax)

    if (found := starts(WIKI_LINK)) and not _ROLL.fullmatch(found[2]):
        target, _, label = found[2].replace("\\|", "|").partition("|")
        html, end = wiki_link(target, label.strip(), embeds=bool(found[1])), found.end()
    elif state.env.get("highlight ends") == (state.src, state.pos):
        html, end = "</mark>", state.pos + 2
    elif opening := starts(_HIGHLIGHT):
        html, end = "<mark>", state.pos + 2
        state.env["highlight ends"] = (state.src, opening.end() - 2)
    elif found := starts(_BLOCK_NAME):
        html, end = f'<a name="^{found[1]}"></a>', found.end()
    elif state.pos == 0 and (found := starts(_TASK)):
        html, end = "☐" if found[1] == " " else "☑", found.end()
    else:
        return False
    if not silent:
        state.push("html_inline", "", 0).content = html
    state.pos = end
    return True
