"""Reads one rule's source."""

import re
from collections.abc import Collection
from pathlib import Path

from lxml.html import HtmlElement

from rulebook.books.body import ID, claim_ids, parse_markdown, place_calculators, read_headings
from rulebook.books.entries import mark_entries
from rulebook.books.links import Links
from rulebook.books.model import Book, Card, Page, Ruling, Term
from rulebook.books.sanitize import CALCULATOR_ATTRIBUTE
from rulebook.books.source import Passage, Value, read_source
from rulebook.support.errors import SourceError
from rulebook.support.markup import inner_html
from rulebook.support.resources import builtin_books
from rulecalc import registry

_FRONT_MATTER = re.compile(r"---[ \t]*\n(.*?)^---[ \t]*$\n?", re.DOTALL | re.MULTILINE)
_KEYS = (
    "title", "english", "summary", "aliases", "category", "source", "rule",
    "terms", "rulings", "missing", "cards", "conversion", "replace",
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


def _is_true(value: Value, default: bool) -> bool:
    if value and value.text().lower() not in ("true", "false"):
        value.one_of(("true", "false"))
    return value.text().lower() == "true" if value else default


def _rule_ids(game: str) -> set[str]:
    """Return the game's pages: those of its built-in book, and any other with a calculator."""
    folders = [folder for folder in builtin_books() if folder.name == game]
    written = {path.stem for folder in folders for path in folder.glob("*.md")}
    return written | {calculator.page for calculator in registry.calculators(game).values()}


class PageReader:
    """Reads `path`, a page of a book that extends `base`, if it extends any."""

    def __init__(
        self,
        path: Path,
        game: str,
        card_groups: Collection[str],
        links: Links,
        base: Book | None = None,
    ) -> None:
        self._path = path
        self._game = game
        self._card_groups = card_groups
        self._links = links
        self._inherited = base.pages.get(path.stem) if base else None
        self._ruling_ids: set[str] = set()

    def read(self) -> Page:
        front, body = self._split()
        root = parse_markdown(body)
        claim_ids(root, body)
        self._links.rewrite(root, body, self._path.stem)
        replaces = _is_true(front["replace"], default=False)
        if replaces and not self._inherited:
            front["replace"].fail(
                f"there is no page {self._path.stem!r} to replace: "
                "name this file as in the book that `extends` names"
            )
        known = registry.placeable(self._game)
        own = self._own_calculators(front["rule"], replaces)
        calculators = place_calculators(root, body, known, own)
        headings = read_headings(root)
        mark_entries(root)
        return Page(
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
            replaces=replaces,
        )

    def _split(self) -> tuple[dict[str, Value], Passage]:
        text = read_source(self._path, self._path.parent)
        if not (found := _FRONT_MATTER.match(text)):
            problem = "a page starts with `title: ...` between two lines of `---`"
            raise SourceError(self._path, 1, problem)
        front = Value.parse(Passage(self._path, 2, found[1])).fields(*_KEYS)
        return front, Passage(self._path, found[0].count("\n") + 1, text[found.end() :])

    def _own_calculators(self, rule: Value, replaces: bool) -> list[str]:
        if not self._game or (self._inherited and not rule and not replaces):
            return []
        rules = [item.one_of(_rule_ids(self._game)) for item in rule.items()]
        rules = rules if rule else [self._path.stem]
        known = list(registry.calculators(self._game).values())
        if replaces and not rule:
            # Ours work by the rule that is replaced. The group's own may well be for the new one.
            known = list(filter(registry.is_own, known))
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
            link=_is_true(term["link"], default=True),
        )

    def _ruling(self, value: Value) -> Ruling:
        given = value.fields("id", "title", "text", "switch")
        given["text"].required()
        ruling = Ruling(
            id=given["id"].required(),
            title=given["title"].required(),
            html=self._html(given["text"]),
            switch=self._switch(given["switch"]),
        )
        if not ID.fullmatch(ruling.id):
            given["id"].fail(f"the id {ruling.id!r} must be ASCII letters, digits and hyphens")
        if ruling.id in self._ruling_ids:
            given["id"].fail(f"duplicate id {ruling.id!r}")
        self._ruling_ids.add(ruling.id)
        return ruling

    def _switch(self, switch: Value) -> str:
        known = registry.rulings(self._game)
        if switch and switch.text() not in known and self._path.parent in builtin_books():
            # A group's own calculator has taken the place of the one that offered this choice.
            calculators = registry.calculators(self._game).values()
            if any(map(registry.is_own, calculators)):
                return ""
        return switch.one_of(known) if switch else ""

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
