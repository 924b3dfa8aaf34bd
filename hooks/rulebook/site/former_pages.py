"""What stands at the address of a page that moved or was removed. No menu or search lists it."""

from collections.abc import Iterator

from rulebook.books import Book
from rulebook.site.document import Document
from rulebook.site.templating import render


def former_pages(book: Book) -> Iterator[Document]:
    for page_id in sorted({*book.moved, *book.removed} - book.pages.keys()):
        target, _, anchor = book.moved.get(page_id, "").partition("#")
        href = f"{target}.html#{anchor}".removesuffix("#") if target else ""
        heir = book.pages.get(target)
        title = heir.title if heir else book.title if target else book.removed[page_id]
        content = render("former-page.html", book.script, book=book, title=title, href=href)
        yield Document(page_id, book.script, book, title, content)
