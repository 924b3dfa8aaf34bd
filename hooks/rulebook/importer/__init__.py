"""Turns a group's own rule files into a book. See docs/manual/importing.md."""

from rulebook.importer.book import import_book
from rulebook.importer.ids import book_id
from rulebook.importer.report import Report

__all__ = ["Report", "book_id", "import_book"]
