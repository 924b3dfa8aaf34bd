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
    """The reading of a switch that a book starts from."""

    switch: str
    label: str
    options: dict[str, str]
    """The label of each option. The first is the one that the book starts from."""
    usual: str
    """The label of the game's own default, where the book has put another in its place."""

    @property
    def chosen(self) -> str:
        return next(iter(self.options.values()))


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
        readings=[reading for reading in readings(book) if reading.usual],
        withdrawn=[calculator_title(known[name], book.script) for name in sorted(book.withdrawn)],
    )


def readings(book: Book) -> Iterator[Reading]:
    """Pages take the default from here: a ruling's text is inherited, so it cannot say."""
    catalog = catalogs()[book.script]
    for name, field in registry.rulings(book.game).items():
        labels = {key: core.render(text, catalog) for key, text in field.spec.options.items()}
        usual = str(field.default) if field.default in labels else next(iter(labels))
        option = book.rulings.get(name, usual)
        label = core.render(field.spec.label, catalog)
        chosen_first = {option: labels[option]} | labels
        yield Reading(name, label, chosen_first, "" if option == usual else labels[usual])
