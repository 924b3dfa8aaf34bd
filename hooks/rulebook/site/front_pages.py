"""The pages of the whole site: the front page, the reader's guide and the way in."""

from collections.abc import Iterator, Sequence

from rulebook.books import Book
from rulebook.books.generated import generated_titles
from rulebook.books.model import calculator_anchor
from rulebook.conversion.converter import wording
from rulebook.site.document import Document
from rulebook.site.forms import calculator_title
from rulebook.site.frame import LANGUAGE_TAGS, SCRIPT_NAMES
from rulebook.site.templating import render
from rulebook.support.scripts import SCRIPTS, Script
from rulecalc import registry

SITE_NAME = "規則速查"
BUNDLE_NAME = "rulebook.zip"


def front_pages(books: Sequence[Book], script: Script, offer_bundle: bool) -> Iterator[Document]:
    shelves = [(book, generated_titles(book), _calculator_links(book)) for book in books]
    bundle = BUNDLE_NAME if offer_bundle else ""
    description = wording("跑團時查規則、算機率，沒有網路也能用。", script)
    home = render("home.html", script, shelves=shelves, bundle=bundle, description=description)
    yield Document("index", script, None, wording(SITE_NAME, script), home, description)
    guide = render("guide.html", script, has_calculators=any(book.game for book in books))
    yield Document("guide", script, None, wording("使用說明", script), guide)


def entrance(books: dict[Script, list[Book]], script_path: str) -> bytes:
    """Return the root page, which picks a script, or offers both where JavaScript is off."""
    doors = [
        (script, LANGUAGE_TAGS[script], SCRIPT_NAMES[script], books[script]) for script in SCRIPTS
    ]
    return render("entrance.html", "zh-hant", doors=doors, script_path=script_path).encode()


def not_found() -> bytes:
    notices = [(LANGUAGE_TAGS[script], script) for script in SCRIPTS]
    return render("not-found.html", "zh-hant", notices=notices, wording=wording).encode()


def _calculator_links(book: Book) -> list[tuple[str, str]]:
    known = registry.placeable(book.game)
    return [
        (calculator_title(known[name], book.script), f"{page.id}.html#{calculator_anchor(name)}")
        for name, page in book.calculator_pages.items()
    ]
