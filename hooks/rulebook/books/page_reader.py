"""Reads one rule's source."""

import re
from collections.abc import Collection
from functools import cache
from pathlib import Path

from lxml.html import HtmlElement

from rulebook.books.body import ID, claim_ids, parse_markdown, place_calculators, read_headings
from rulebook.books.entries import mark_entries
from rulebook.books.links import Links
from rulebook.books.model import Card, Page, Ruling, Term, calculator_anchor
from rulebook.books.sanitize import CALCULATOR_ATTRIBUTE
from rulebook.books.source import Passage, Value, read_source
from rulebook.support.errors import SourceError
from rulebook.support.markup import inner_html
from rulebook.support.resources import builtin_books
from rulecalc import registry

_FRONT_MATTER = re.compile(r"---[ \t]*\n(.*?)^---[ \t]*$\n?", re.DOTALL | re.MULTILINE)
_KEYS = (
    "title", "english", "summary", "aliases", "category", "source", "rule",
    "terms", "rulings", "missing", "cards", "conversion",
)  # fmt: skip


def read_fragment(value: Value, links: Links, page_id: str, inline: bool = False) -> str:
    """Return a YAML value's Markdown as HTML. It may be shown on several pages, so has no ids."""
    passage = value.passage()
    if not passage.text:
        return ""
    root = parse_markdown(passage)
    if root.xpath(f".//*[@id or @{CALCULATOR_ATTRIBUTE}]"):
        passage.fail("ids and calculators belong in the page's body")
    links.rewrite(root, passage, page_id)
    return inner_html(root[0] if inline and _is_one_paragraph(root) else root).strip()


def _is_one_paragraph(root: HtmlElement) -> bool:
    if [child.tag for child in root] != ["p"]:
        return False
    return not f"{root.text or ''}{root[0].tail or ''}".strip()


@cache
def _rule_ids(game: str) -> set[str]:
    """Return the game's pages: those of its built-in book, and any other with a calculator."""
    folders = [folder for folder in builtin_books() if folder.name == game]
    written = {path.stem for folder in folders for path in folder.glob("*.md")}
    return written | {calculator.page for calculator in registry.calculators(game).values()}


class PageReader:
    """Reads `path`, and keeps the ids that links to the page may use in `anchors`."""

    def __init__(self, path: Path, game: str, card_groups: Collection[str], links: Links) -> None:
        self._path = path
        self._game = game
        self._card_groups = card_groups
        self._links = links
        self.anchors: set[str] = set()

    def read(self) -> Page:
        front, body = self._split()
        root = parse_markdown(body)
        self.anchors = claim_ids(root, body)
        self._links.rewrite(root, body, self._path.stem)
        known = registry.calculators(self._game)
        calculators = place_calculators(root, body, known, self._own_calculators(front["rule"]))
        headings = read_headings(root)
        mark_entries(root)
        page = Page(
            id=self._path.stem,
            title=front["title"].required(),
            english=front["english"].text(),
            summary=front["summary"].text(),
            aliases=front["aliases"].texts(),
            category=front["category"].text(),
            html=inner_html(root),
            headings=headings,
            calculators=calculators,
            terms=tuple(map(self._term, front["terms"].items())),
            rulings=tuple(map(self._ruling, front["rulings"].items())),
            missing_html=tuple(self._html(item, inline=True) for item in front["missing"].items()),
            cards=tuple(map(self._card, front["cards"].items())),
            source_html=self._html(front["source"], inline=True),
            conversion=front["conversion"].table(),
        )
        self.anchors.update(map(calculator_anchor, calculators))
        self.anchors.update(["rulings"] if page.rulings else [])
        self.anchors.update(["missing"] if page.missing_html else [])
        return page

    def _split(self) -> tuple[dict[str, Value], Passage]:
        text = read_source(self._path, self._path.parent)
        if not (found := _FRONT_MATTER.match(text)):
            problem = "a page starts with `title: ...` between two lines of `---`"
            raise SourceError(self._path, 1, problem)
        front = Value.parse(Passage(self._path, 2, found[1])).fields(*_KEYS)
        return front, Passage(self._path, found[0].count("\n") + 1, text[found.end() :])

    def _own_calculators(self, rule: Value) -> list[str]:
        if not self._game:
            return []
        rules = [item.one_of(_rule_ids(self._game)) for item in rule.items()] or [self._path.stem]
        known = registry.calculators(self._game).values()
        return [
            one.name for page_id in dict.fromkeys(rules) for one in known if one.page == page_id
        ]

    def _term(self, value: Value) -> Term:
        term = value.fields(
            "name", "definition", "anchor", "english", "aliases", "category", "link"
        )
        return Term(
            name=term["name"].required(),
            definition=term["definition"].required(),
            anchor=self._anchor(term["anchor"]),
            english=term["english"].text(),
            aliases=term["aliases"].texts(),
            category=term["category"].text(),
            link=not term["link"] or term["link"].one_of(("true", "false")) == "true",
        )

    def _ruling(self, value: Value) -> Ruling:
        given = value.fields("id", "title", "text", "switch")
        given["text"].required()
        ruling = Ruling(
            id=given["id"].required(),
            title=given["title"].required(),
            html=self._html(given["text"]),
            switch=given["switch"].one_of(registry.rulings(self._game)) if given["switch"] else "",
        )
        if not ID.fullmatch(ruling.id):
            given["id"].fail(f"the id {ruling.id!r} must be ASCII letters, digits and hyphens")
        if ruling.anchor in self.anchors:
            given["id"].fail(f"duplicate id {ruling.id!r}")
        self.anchors.add(ruling.anchor)
        return ruling

    def _card(self, value: Value) -> Card:
        card = value.fields("group", "title", "text", "anchor")
        card["text"].required()
        return Card(
            group=card["group"].one_of(self._card_groups),
            title=card["title"].required(),
            html=self._html(card["text"]),
            anchor=self._anchor(card["anchor"]),
        )

    def _anchor(self, value: Value) -> str:
        self._links.expect(value.passage(), f"#{value.text()}", self._path.stem, value.text())
        return value.text()

    def _html(self, value: Value, inline: bool = False) -> str:
        return read_fragment(value, self._links, self._path.stem, inline)
