"""The one page that lists every way in which a book of house rules differs from its base."""

from collections.abc import Iterator
from dataclasses import dataclass

from markupsafe import Markup

from rulebook.books import Book
from rulebook.books.catalog import catalogs
from rulebook.site.forms import calculator_title
from rulebook.site.templating import render
from rulecalc import core, registry


@dataclass(frozen=True)
class Reading:
    """A ruling that a book starts from, in place of the game's own default."""

    switch: str
    label: str
    chosen: str
    usual: str


def differences_page(book: Book) -> Markup:
    """In a chain of books, each one's changes stand under its name, the nearest first."""
    layers = []
    layer = book
    while layer.layers:
        base, own = layer.layers
        layers.append((base, [layer.pages[page_id] for page_id in own.pages], own))
        layer = base
    known = registry.placeable(book.game)
    return render(
        "differences.html",
        book.script,
        layers=layers,
        readings=list(readings(book)),
        withdrawn=[calculator_title(known[name], book.script) for name in sorted(book.withdrawn)],
    )


def readings(book: Book) -> Iterator[Reading]:
    catalog = catalogs()[book.script]
    switches = registry.rulings(book.game) if book.rulings else {}
    for name, option in book.rulings.items():
        spec, usual = switches[name].spec, str(switches[name].default)
        if option != usual:
            texts = (spec.label, spec.options[option], spec.options[usual])
            yield Reading(name, *(core.render(text, catalog) for text in texts))
