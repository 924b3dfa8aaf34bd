"""Matches imported pages to a built-in game's rules, so that they get its calculators."""

import re

from rulebook.books import Book, load_book
from rulebook.conversion import fold
from rulebook.importer.model import Heading
from rulebook.importer.pages import Page
from rulebook.importer.wording import NUMERALS, bare_title, comparable, split_english
from rulebook.support.errors import RulebookError
from rulebook.support.resources import builtin_books

# A built-in page credits its original as 原文段落：跳躍規則。
_ORIGINAL_TITLE = re.compile(r"原文\w{2}：([^。]+)")
_NUMBERING = re.compile(rf"^(?:第[{NUMERALS}\d]+[章节]|\(?[{NUMERALS}]+[、.)]|[\d.、)_-]+)")


def game_book(game: str) -> Book:
    folders = {folder.name: folder for folder in builtin_books()}
    if game not in folders:
        raise RulebookError(f"--game {game}: no such game; the choices are {', '.join(folders)}")
    return load_book(folders[game])


def match_rules(pages: list[Page], game: Book) -> dict[Page, list[str]]:
    """Return the game's page ids for each page that matches, by title or else by alias."""
    titles: dict[str, list[str]] = {}
    aliases: dict[str, list[str]] = {}
    for rule in game.pages.values():
        original = _ORIGINAL_TITLE.match(rule.source_html)
        for name in (
            _names(rule.title) | _names(rule.english) | _names(original[1] if original else "")
        ):
            titles.setdefault(name, []).append(rule.id)
        for alias in rule.aliases:
            aliases.setdefault(comparable(fold(alias)), []).append(rule.id)

    def find(title: str, index: dict[str, list[str]]) -> set[str]:
        return {rule for name in _names(title) for rule in index.get(name, ())}

    found = {page: find(page.title, titles) or find(page.title, aliases) for page in pages}
    # A rule with no page of its own may be a section of a longer one.
    placed = set().union(*found.values())
    for page in pages:
        for block in page.blocks:
            if isinstance(block, Heading):
                found[page] |= find(block.words.text, titles) - placed
    order = list(game.pages)
    return {page: sorted(rules, key=order.index) for page, rules in found.items() if rules}


def _names(title: str) -> set[str]:
    """Return what a title may be shortened to: 新動作：掃射規則（選用） is also 掃射."""
    chinese, english = split_english(bare_title(title))
    names = {_NUMBERING.sub("", comparable(fold(chinese))), comparable(english)}
    for needless in (r"\([^()]*\)", r"^.*:", r"(?:的|新)?规则$"):
        names |= {re.sub(needless, "", name) for name in names}
    return names - {""}
