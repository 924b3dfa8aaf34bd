"""The titles of the pages that the site adds to a book."""

from rulebook.books.model import HOUSE_PAGE, Book
from rulebook.conversion.converter import wording

_TITLES = {
    "index": "目錄",
    "table": "跑團面板",
    "quick-reference": "速查表",
    "rulings": "裁定一覽",
    "terms": "術語索引",
    HOUSE_PAGE: "房規一覽",
}


def generated_titles(book: Book) -> dict[str, str]:
    return {page_id: wording(_TITLES[page_id], book.script) for page_id in book.generated_pages}
