"""Reads .docx through mammoth. A Word file has no lines, so notes count its paragraphs."""

import io
import re
import zipfile
from itertools import count

import mammoth
from lxml import etree

from rulebook.importer import limits
from rulebook.importer.limits import UnreadableError
from rulebook.importer.model import Document
from rulebook.importer.readers.docx_prepare import prepare
from rulebook.importer.readers.html import read_html
from rulebook.importer.readers.html_tree import LINE
from rulebook.importer.report import FileNotes

_NOT_SHOWN = {
    "word/comments": "its comments",
    "word/header": "its page headers",
    "word/footer": "its page footers",
    "word/charts/chart": "its charts",
    "word/diagrams/data": "its SmartArt",
}
# These say only that a style has no meaning to mammoth, or that markup without text was skipped.
_HARMLESS = re.compile(r"style|ignored: (?:v:|w:tblPrEx|\{)|unlikely to display", re.IGNORECASE)


def read_docx(data: bytes, notes: FileNotes) -> Document:
    try:
        package, style_map = _repack(data, notes)
        result = mammoth.convert_to_html(
            package,
            style_map=style_map,
            include_embedded_style_map=False,
            external_file_access=False,
            ignore_empty_paragraphs=False,
        )
    except UnreadableError:
        raise
    except Exception as error:  # A damaged package fails in any of zipfile, lxml and mammoth.
        raise UnreadableError(
            "it is not a Word document, or it is damaged or locked with a password"
        ) from error
    for message in result.messages:
        if not _HARMLESS.search(message.message):
            notes.left_out(0, message.message)
    numbers = count(1)
    html = re.sub(r"<(p|h\d)(?=>)", lambda tag: f'{tag[0]} {LINE}="{next(numbers)}"', result.value)
    # Word shows every space, where HTML would collapse them.
    html = re.sub(r"\t|  +", "\xa0\xa0", html).replace("></p>", ">\xa0</p>")
    html = re.sub(r'<a href="#(?:foot|end)note-ref-\d+">↑</a>', "", html)
    return read_html(html, notes, number_lines=False)


def _repack(data: bytes, notes: FileNotes) -> tuple[io.BytesIO, str]:
    """Return the package with what mammoth would lose spelt out, and the styles that it needs."""
    with zipfile.ZipFile(io.BytesIO(data)) as original:
        entries = original.infolist()
        markup = [entry for entry in entries if entry.filename.endswith((".xml", ".rels"))]
        limits.check_size(sum(e.file_size for e in entries), limits.DOCX_BYTES, "unpacked, it")
        limits.check_size(sum(e.file_size for e in markup), 2 * limits.TEXT_BYTES, "its text")
        parts = {entry.filename: original.read(entry) for entry in entries}
    parser = etree.XMLParser(resolve_entities=False, no_network=True)
    trees = {entry.filename: etree.fromstring(parts[entry.filename], parser) for entry in markup}
    if any(tree.getroottree().docinfo.doctype for tree in trees.values()):
        raise UnreadableError("it declares XML entities, which Word never does")
    for prefix, what in _NOT_SHOWN.items():
        if any(
            name.startswith(prefix) and "".join(map(str, tree.itertext())).strip()
            for name, tree in trees.items()
        ):
            notes.left_out(0, what)
    style_map = prepare(trees)
    parts.update((name, etree.tostring(tree, encoding="utf-8")) for name, tree in trees.items())
    package = io.BytesIO()
    with zipfile.ZipFile(package, "w") as repacked:
        for name, content in parts.items():
            repacked.writestr(name, content)
    return package, style_map
