"""A book's rulings on one page."""

from markupsafe import Markup

from rulebook.books.model import Book


def rulings_page(book: Book) -> Markup:
    rulings = (ruling for page in book.pages.values() for ruling in page.rulings)
    return Markup().join(Markup(ruling.html) for ruling in rulings)
