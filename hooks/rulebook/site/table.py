"""A game's table screen."""

from markupsafe import Markup

from rulebook.books.model import Book
from rulebook.site.forms import calculator_form
from rulecalc import registry


def table_screen(book: Book) -> Markup:
    found = registry.calculators(book.game).values()
    return Markup().join(calculator_form(calculator, book.script) for calculator in found)
