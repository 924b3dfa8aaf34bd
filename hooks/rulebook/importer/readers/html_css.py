"""Works out which of a page's CSS declarations apply to each element."""

import re
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

import tinycss2
from selectolax.lexbor import LexborHTMLParser, LexborNode, SelectolaxError

from rulebook.importer import limits
from rulebook.importer.limits import UnreadableError
from rulebook.importer.readers.beside import file_beside
from rulebook.importer.readers.html_tree import attribute
from rulebook.importer.sources import Source, read_file

_HIDING = re.compile(r"display|visibility|opacity|mso-hide", re.IGNORECASE)
_USEFUL = re.compile(
    rf"{_HIDING.pattern}|font-(?:size|weight|style)|color|background|text-decoration|vertical-align",
    re.IGNORECASE,
)
_SCREEN = re.compile(r"(?:^|,)\s*(?:only\s+)?(?:screen|all)?\s*(?:,|$)", re.IGNORECASE)
_DECLARATION = re.compile(r"([-\w]+)\s*:([^;!]*)(!)?")
# Each rule costs a search of the page, and a theme's thousands say nothing about the text's looks.
MOST_RULES_FOR_LOOKS = 200


class _Rule(NamedTuple):
    specificity: tuple[int, int, int]
    selector: str
    declarations: str


class Sheet:
    def __init__(self, tree: LexborHTMLParser, source: Source | None) -> None:
        hiding: list[_Rule] = []
        looks: list[_Rule] = []
        for node in tree.css("style, link[rel~=stylesheet i]"):
            if not _SCREEN.search(attribute(node, "media")):
                continue
            if node.tag == "style":
                for rule in _rules(node.text()):
                    (hiding if _HIDING.search(rule.declarations) else looks).append(rule)
            elif source and (path := file_beside(attribute(node, "href"), source)):
                hiding += _hiding_rules(path, source.root, path.stat().st_mtime_ns)
        self._styles: dict[int, str] = {}
        for rule in sorted(looks[:MOST_RULES_FOR_LOOKS] + hiding, key=lambda r: r.specificity):
            with suppress(SelectolaxError):
                for node in tree.css(rule.selector):
                    earlier = self._styles.get(node.mem_id, "")
                    self._styles[node.mem_id] = f"{earlier};{rule.declarations}"

    def css(self, node: LexborNode) -> str:
        """Return an element's declarations, the strongest last."""
        return f"{self._styles.get(node.mem_id, '')};{attribute(node, 'style')}"


@lru_cache(maxsize=4096)
def properties(css: str) -> dict[str, str]:
    """Return the value that wins for each property, in lower case and without spaces."""
    found = sorted(_DECLARATION.findall(css.lower()), key=lambda each: bool(each[2]))
    return {name: "".join(value.split()) for name, value, _ in found}


@lru_cache(maxsize=64)
def _hiding_rules(path: Path, root: Path, _changed: int) -> list[_Rule]:
    """Of a sheet in a file of its own, return only what shows or hides."""
    try:
        text = read_file(path, root, limits.TEXT_BYTES).decode("utf-8-sig", "replace")
    except UnreadableError:
        return []
    return [
        rule._replace(declarations=";".join(kept))
        for rule in _rules(text)
        if (kept := list(filter(_HIDING.match, rule.declarations.split(";"))))
    ]


@lru_cache(maxsize=64)
def _rules(sheet: str) -> list[_Rule]:
    try:
        return list(_screen_rules(tinycss2.parse_stylesheet(sheet, skip_comments=True)))
    except RecursionError:
        raise UnreadableError("its style sheet nests too deeply") from None


def _screen_rules(rules: list[Any]) -> Iterator[_Rule]:
    for rule in rules:
        if rule.type not in ("at-rule", "qualified-rule") or not rule.content:
            continue
        prelude = tinycss2.serialize(rule.prelude)
        if rule.type == "at-rule":
            kind = rule.lower_at_keyword
            if kind == "layer" or (kind == "media" and _SCREEN.search(prelude)):
                yield from _screen_rules(tinycss2.parse_rule_list(rule.content))
        elif _USEFUL.search(declarations := tinycss2.serialize(rule.content)):
            for selector in re.split(r",(?![^()]*\))", prelude):
                # Other pseudo-classes describe a moment, or a part that is not the element.
                if not re.search(r":(?!not\(|is\(|nth-|first-child|last-child)", selector):
                    counts = (selector.count("#"), len(re.findall(r"[.\[:]", selector)))
                    tags = len(re.findall(r"(?:^|[\s>+~])[a-zA-Z]", selector))
                    yield _Rule(
                        (*counts, tags),
                        selector.strip(),
                        re.sub(r"\s*;\s*", ";", declarations.strip()),
                    )
