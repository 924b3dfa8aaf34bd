"""Writes book.yml and each page's source."""

import re
from collections.abc import Mapping
from pathlib import Path

import yaml

from rulebook.books import FORMAT
from rulebook.importer.pages import Group, Page
from rulebook.importer.terms import page_terms
from rulebook.importer.wording import split_english
from rulebook.importer.writing.blocks import write_blocks
from rulebook.support.scripts import Script


def write_settings(book: Path, nav: Group, script: Script, game: str | None) -> None:
    title, english = split_english(_one_line(nav.title))
    settings = {
        "format": FORMAT,
        "title": title,
        "script": script,
        "summary": english,
        "game": game,
        "nav": list(map(_nav_entry, nav.entries)),
    }
    _write(book / "book.yml", _yaml(settings))


def write_page(book: Path, page: Page, rules: list[str]) -> None:
    title, english = split_english(_one_line(page.title))
    front = {
        "title": title,
        "english": english,
        "aliases": list(map(_one_line, page.aliases)),
        "rule": rules[0] if len(rules) == 1 else rules,
        "terms": page_terms(page),
    }
    _write(book / f"{page.id}.md", f"---\n{_yaml(front)}---\n\n{write_blocks(page.blocks)}\n")


def _nav_entry(entry: Page | Group) -> object:
    if isinstance(entry, Page):
        return entry.id
    return {"title": _one_line(entry.title), "pages": list(map(_nav_entry, entry.entries))}


def _one_line(name: str) -> str:
    return " ".join(re.sub("[\ud800-\udfff]", "\ufffd", _without_controls(name)).split()) or "…"


def _without_controls(text: str) -> str:
    """A character reference, or a file's name, can hold what a book's source may not."""
    return re.sub(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\ufffe\uffff]", "", text)


def _yaml(fields: Mapping[str, object]) -> str:
    given = {key: value for key, value in fields.items() if value}
    return yaml.safe_dump(given, allow_unicode=True, sort_keys=False, width=10_000)


def _write(path: Path, text: str) -> None:
    path.write_text(_without_controls(text), encoding="utf-8", newline="\n")
