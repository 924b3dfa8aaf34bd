"""Turns books into everything that the site holds."""

from collections.abc import Sequence
from dataclasses import dataclass
from hashlib import sha256
from pathlib import Path

from rulebook.books import Book
from rulebook.runtime import runtime_assets
from rulebook.search import search_assets
from rulebook.site.app import app_files
from rulebook.site.book_pages import book_pages
from rulebook.site.document import Document
from rulebook.site.edition import edition
from rulebook.site.frame import Framer
from rulebook.site.front_pages import entrance, front_pages
from rulebook.site.not_found import not_found_files
from rulebook.site.notices import notices
from rulebook.site.rule_pages import rule_pages
from rulebook.site.terms import definitions
from rulebook.site.web import WebFiles, web_files
from rulebook.support.scripts import SCRIPTS


@dataclass(frozen=True)
class Site:
    documents: list[Document]
    framer: Framer
    web: WebFiles
    files: dict[str, bytes | Path]
    """All that is not a framed page, by its path from the site's root."""


def generate(books: Sequence[Book], offer_bundle: bool = False) -> Site:
    editions = {script: [edition(book, script) for book in books] for script in SCRIPTS}
    documents: list[Document] = []
    for script, in_script in editions.items():
        documents += front_pages(in_script, script, offer_bundle)
        for book in in_script:
            terms = definitions(book)
            documents += book_pages(book, terms)
            documents += rule_pages(book, terms)
    web = web_files(runtime_assets(), search_assets(editions), _digest(documents))
    files: dict[str, bytes | Path] = {
        "index.html": entrance(editions, web.entrance_script),
        **not_found_files(),
        "NOTICES.txt": notices(),
        **app_files(),
        **web.files,
        **{name: path for book in books for name, path in book.pictures.items()},
    }
    return Site(documents, Framer(editions, web), web, files)


def _digest(documents: Sequence[Document]) -> str:
    digest = sha256()
    for document in documents:
        digest.update(f"{document.path}\n{document.content}".encode())
    return digest.hexdigest()[:12]
