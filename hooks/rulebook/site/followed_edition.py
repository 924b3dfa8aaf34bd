"""Names the edition that a calculator follows, where it stands beside another book's figures."""

from functools import cache
from pathlib import Path

from rulebook.books import Book
from rulebook.books.loader import read_script, read_settings
from rulebook.books.source import Passage, Value, read_source
from rulebook.conversion import Converter
from rulebook.support.resources import builtin_books
from rulebook.support.scripts import Script
from rulecalc import registry
from rulecalc.core.calculator import AnyCalculator

EDITIONS = "editions.yml"


def followed_edition(calculator: AnyCalculator, book: Book) -> str:
    """Return nothing in the game's own book, or for a calculator that the group wrote."""
    home = next((it for it in builtin_books() if it.name == calculator.game), None)
    if home is None or registry.is_own(calculator):
        return ""
    if home.resolve() in (folder.resolve() for folder in book.folders):
        return ""
    editions = _editions(home, book.script)
    return editions.get(calculator.page) or editions.get("", "")


@cache
def _editions(folder: Path, script: Script) -> dict[str, str]:
    """Return each page's edition. That of the pages which none lists is under ""."""
    if not (path := folder / EDITIONS).is_file():
        return {}
    settings = read_settings(folder)
    written = read_script(settings["script"])
    editions: dict[str, str] = {}
    for item in Value.parse(Passage(path, 1, read_source(path, folder))).items():
        edition = item.fields("name", "pages")
        name = f"《{settings['title'].required()}》{edition['name'].required()}"
        name = name if script == written else Converter(written, script, {}).convert(name)
        editions |= dict.fromkeys(edition["pages"].texts() or [""], name)
    return editions
