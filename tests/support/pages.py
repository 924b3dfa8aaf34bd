"""A book's pages as trees, with no site build."""

from rulebook.site.book_pages import book_pages
from rulebook.site.edition import edition
from rulebook.site.rule_pages import rule_pages
from rulebook.site.terms import definitions
from rulebook.support.markup import parse_fragment
from rulebook.support.resources import PROJECT

EXAMPLES = PROJECT / "docs" / "examples"


def built_pages(book, script="zh-hant"):
    book = edition(book, script)
    terms = definitions(book)
    documents = [*rule_pages(book, terms), *book_pages(book, terms)]
    return {document.id: parse_fragment(document.content) for document in documents}
