"""Makes files to import, and reads back the book that comes of them."""

import io
import struct
import zipfile
import zlib
from dataclasses import dataclass
from itertools import count
from pathlib import Path

import pytest

from rulebook.books import Book, load_book
from rulebook.importer import import_book
from rulebook.support.markup import parse_fragment

OFFICE = "http://schemas.openxmlformats.org"
NAMESPACES = (
    f'xmlns:w="{OFFICE}/wordprocessingml/2006/main" xmlns:m="{OFFICE}/officeDocument/2006/math" '
    f'xmlns:r="{OFFICE}/officeDocument/2006/relationships" xmlns:v="urn:schemas-microsoft-com:vml"'
)


@dataclass
class Imported:
    folder: Path
    book: Book
    report: str

    @property
    def titles(self):
        return [page.title for page in self.book.pages.values()]

    @property
    def tree(self):
        return parse_fragment("".join(page.html for page in self.book.pages.values()))

    @property
    def words(self):
        """All that the pages show, without white space."""
        shown = (
            page.title + page.english + parse_fragment(page.html).text_content()
            for page in self.book.pages.values()
        )
        return "".join("".join(shown).split())

    @property
    def sources(self):
        files = [*self.folder.glob("*.md"), self.folder / "book.yml"]
        return {path.name: path.read_text(encoding="utf-8") for path in files}

    def texts(self, xpath):
        return [element.text_content().strip() for element in self.tree.xpath(xpath)]

    def rows(self):
        return [[cell.text_content() for cell in row] for row in self.tree.iter("tr")]

    def grid(self):
        """Rows parted by spaces and cells by bars, with a merged cell in each of its places."""
        rows = {}
        for top, row in enumerate(self.tree.iter("tr")):
            for cell in row:
                places = rows.setdefault(top, {})
                left = next(column for column in count() if column not in places)
                for down in range(int(cell.get("rowspan", 1))):
                    across = range(left, left + int(cell.get("colspan", 1)))
                    covered = dict.fromkeys(across, cell.text_content())
                    rows.setdefault(top + down, {}).update(covered)
        return " ".join("|".join(row[at] for at in sorted(row)) for row in rows.values())


class Workshop:
    def __init__(self, root):
        self.root = root
        self._numbers = count()

    def write(self, files):
        folder = self.root / str(next(self._numbers)) / "規則"
        for name, content in files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return folder

    def path(self, path, output=None, **options):
        output = output or self.root / str(next(self._numbers)) / "book"
        report = import_book([path], output, **options)
        return Imported(output, load_book(output), "\n".join(report.lines()))

    def file(self, name, content, **options):
        return self.path(self.write({name: content}) / name, **options)

    def folder(self, files, **options):
        return self.path(self.write(files), **options)


@pytest.fixture(scope="module")
def imports(tmp_path_factory):
    return Workshop(tmp_path_factory.mktemp("imports"))


@pytest.fixture(scope="session")
def png():
    def chunk(body):
        return struct.pack(">I", len(body) - 4) + body + struct.pack(">I", zlib.crc32(body))

    header = b"IHDR" + struct.pack(">IIBBBBB", 1, 1, 8, 0, 0, 0, 0)
    chunks = (header, b"IDAT" + zlib.compress(b"\0\0"), b"IEND")
    return b"\x89PNG\r\n\x1a\n" + b"".join(map(chunk, chunks))


@pytest.fixture(scope="session")
def docx():
    def make(body, relationships="", media=b"", **parts):
        parts["document"] = f"<w:body>{body}</w:body>"
        package = io.BytesIO()
        with zipfile.ZipFile(package, "w", zipfile.ZIP_DEFLATED) as archive:
            archive.writestr(
                "[Content_Types].xml", f'<Types xmlns="{OFFICE}/package/2006/content-types"/>'
            )
            archive.writestr(
                "word/_rels/document.xml.rels",
                f'<Relationships xmlns="{OFFICE}/package/2006/relationships">'
                f"{relationships}</Relationships>",
            )
            archive.writestr("word/media/1.png", media)
            for name, xml in parts.items():
                archive.writestr(f"word/{name}.xml", f"<w:{name} {NAMESPACES}>{xml}</w:{name}>")
        return package.getvalue()

    return make
