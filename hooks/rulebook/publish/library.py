"""Opens what `--book` names: a book's folder, or files that are imported on the way."""

import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path

from rulebook.books import Book, load_book
from rulebook.support.errors import RulebookError


def load_books(paths: Sequence[Path], scratch: Path) -> list[Book]:
    """Return the books. Imported ones are written under `scratch`, which must outlive the build."""
    books: dict[str, Book] = {}
    for path in paths:
        book = load_book(_book_folder(path, scratch))
        if book.id.casefold().endswith((".html", ".webmanifest")):
            raise RulebookError(f"{path}: a book's folder cannot be named like a page; rename it")
        # Addresses that differ only in case are one folder on Windows and macOS.
        if books.setdefault(book.id.casefold(), book) is not book:
            raise RulebookError(f"{path}: duplicate book id {book.id!r}; rename one of the two")
    return list(books.values())


def _book_folder(path: Path, scratch: Path) -> Path:
    if not path.exists():
        raise RulebookError(f"{path}: there is no such file or folder")
    if path.name == "book.yml":
        return path.parent
    if (path / "book.yml").exists():
        return path
    # Imported late: most builds need none of the importer's libraries.
    from rulebook.importer import book_id, import_book

    folder = Path(tempfile.mkdtemp(dir=scratch)) / book_id(path)
    report = import_book([path], folder)
    # Nobody will open the scratch files, so only what was left out or needs a look is listed.
    for note in sorted({note for note in report.notes if note.kind != "made"}):
        print(note, file=sys.stderr)
    return folder
