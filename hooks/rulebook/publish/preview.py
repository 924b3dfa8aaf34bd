"""The site that `rulebook serve` shows: each page is drawn when it is asked for.

After an edit to a book, only the changed sources are read again, and a page is drawn straight from
them. Search and backlinks need the whole book, so they catch up in the background.
"""

import os
import shutil
import threading
from collections.abc import Iterable
from dataclasses import dataclass, replace
from pathlib import Path
from tempfile import TemporaryDirectory

from rulebook.books import Book
from rulebook.books.loader import written_at
from rulebook.publish import service_worker
from rulebook.publish.building import run_mkdocs
from rulebook.publish.finishing import files_in
from rulebook.publish.layout import Layout
from rulebook.publish.library import Kept, Library, load_books
from rulebook.publish.project import Project
from rulebook.publish.settings import Settings
from rulebook.publish.writing import files_of, write_site
from rulebook.site.generate import Editions, Site, draft, editions_of, generate

# So that a run of edits, and the pages that show them, come first.
CATCH_UP_AFTER_SECONDS = 1.5


@dataclass(frozen=True)
class _Version:
    folder: TemporaryDirectory[str]
    """Holds what MkDocs wrote: the ordinary pages, and the project's other files."""
    settings: Settings
    library: Library
    editions: Editions
    layout: Layout
    site: Site
    is_behind: bool = False
    """Whether `site` was generated from earlier books than these."""
    written: TemporaryDirectory[str] | None = None


class Preview:
    _version: _Version

    def __init__(self) -> None:
        self._kept = Kept()
        self._built_from: object = None
        self._swapping = threading.Lock()
        self._generating = threading.RLock()

    def book_folders(self) -> list[Path]:
        return self._version.library.lasting_folders

    def update(self, project: Project) -> None:
        """Take in what has changed. After a fault, the last good site is still shown."""
        state = _state_of(project.other_sources())
        if state != self._built_from or not self._redraw():
            with self._generating:
                # Now, while the calculators in memory are still those of its last build.
                if self._built_from:
                    self._catch_up(self._version)
                self._built_from = None
                self._build(project)
                self._built_from = state

    def read(self, name: str) -> bytes | None:
        """Return the file at this path from the site's root, or None if there is none."""
        if name == service_worker.NAME:
            self._write_all()
        version = self._version
        if (path := Path((version.written or version.folder).name, name)).is_file():
            return path.read_bytes()
        if version.is_behind:
            document = draft(name, version.editions, version.settings.identity)
        else:
            document = next((it for it in version.site.documents if it.path == name), None)
        if document:
            return version.layout.page(document).encode()
        files = files_of(version.site)
        for book in version.library.books:
            files |= book.pictures
        content = files.get(name)
        return content.read_bytes() if isinstance(content, Path) else content

    def _build(self, project: Project) -> None:
        folder = TemporaryDirectory(prefix="rulebook-")
        built = run_mkdocs(project, Path(folder.name), False, self._kept)
        editions = built.site.editions
        self._version = _Version(
            folder, built.settings, built.library, editions, built.layout, built.site
        )
        for path in [path for path in self._kept.pages if not path.exists()]:
            del self._kept.pages[path]

    def _redraw(self) -> bool:
        """Show the books as they are now. Return False if that takes a whole build."""
        old = self._version
        books = load_books(old.library.folders, self._kept.pages)
        if _spellings(books) != _spellings(old.library.books):
            return False
        editions = editions_of(books, self._kept.conversions)
        layout = Layout(editions, old.site.web, old.settings)
        library = replace(old.library, books=books)
        new = replace(
            old, library=library, editions=editions, layout=layout, is_behind=True, written=None
        )
        with self._swapping:
            self._version = new
        catching_up = threading.Timer(CATCH_UP_AFTER_SECONDS, self._catch_up, [new])
        catching_up.daemon = True
        catching_up.start()
        return True

    def _catch_up(self, version: _Version) -> None:
        with self._generating:
            if version.is_behind and version is self._version:
                books, identity = version.library.books, version.settings.identity
                site = generate(books, False, identity, self._kept.conversions)
                with self._swapping:
                    if version is self._version:
                        self._version = replace(version, site=site, is_behind=False)

    def _write_all(self) -> None:
        """Saving for offline use needs a list of every file, so only then is the site written."""
        with self._generating:
            self._catch_up(self._version)
            version = self._version
            if not version.written:
                whole = TemporaryDirectory(prefix="rulebook-")
                folder = Path(shutil.copytree(version.folder.name, whole.name, dirs_exist_ok=True))
                write_site(folder, version.site, version.layout, files_in(folder), False)
                with self._swapping:
                    if version is self._version:
                        self._version = replace(version, written=whole)


def _spellings(books: Iterable[Book]) -> list[object]:
    """Return what the calculators' converted messages depend on."""
    return [(book.game, book.conversion) for book in books]


def _state_of(sources: Iterable[Path]) -> list[object]:
    """Return what changes whenever a file in these does, other than in a book."""
    files = []
    for source in sources:
        files.append(source)
        for parent, folders, names in os.walk(source):
            if "book.yml" in names:
                folders.clear()
            else:
                files += (Path(parent, name) for name in names)
    return [(path, written_at(path)) for path in files if path.is_file()]
