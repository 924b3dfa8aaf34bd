"""Takes one file from its bytes to a structured document."""

from rulebook.importer.decoding import decode
from rulebook.importer.limits import UnreadableError
from rulebook.importer.model import Block, Code, Divider, Document, Paragraph, paragraphs
from rulebook.importer.readers.docx import read_docx
from rulebook.importer.readers.html import read_html
from rulebook.importer.readers.markdown import read_markdown
from rulebook.importer.readers.text import read_text
from rulebook.importer.report import FileNotes, excerpt
from rulebook.importer.sources import Source
from rulebook.importer.structure.guessing import find_bold_names, guess_structure
from rulebook.importer.structure.menus import remove_menus
from rulebook.importer.structure.typed_headings import embolden_run_in
from rulebook.importer.structure.typed_lists import find_lists

# Shorter lines repeat by design, as in stat blocks.
SHORTEST_REPEAT = 20


def read_document(source: Source, encoding: str | None, notes: FileNotes) -> Document:
    data = source.read()
    if source.kind == "docx":
        document = read_docx(data, notes)
    else:
        text = decode(data, encoding, notes)
        if source.kind == "html":
            document = _read_web_page(text, notes)
        elif source.kind == "markdown":
            document = read_markdown(text, notes)
        else:
            document = read_text(text, notes)
    # Markdown says what it means, so nothing is guessed in it.
    if source.kind != "markdown":
        document.blocks = guess_structure(remove_menus(document.blocks, notes))
    else:
        document.blocks = find_bold_names(document.blocks)
    document.blocks = find_lists(document.blocks)
    if source.kind == "text":
        for paragraph in paragraphs(document.blocks):
            embolden_run_in(paragraph)
    if all(isinstance(block, Divider) for block in document.blocks):
        raise UnreadableError("it holds no text")
    _report_repeats(document.blocks, notes)
    return document


def _read_web_page(html: str, notes: FileNotes) -> Document:
    document = read_html(html, notes)
    match document.blocks:
        case [Code(text)]:  # A text file, as a browser saves it.
            document.blocks = read_text(text, notes).blocks
    return document


def _report_repeats(blocks: list[Block], notes: FileNotes) -> None:
    first_lines: dict[str, int] = {}
    for paragraph in paragraphs(block for block in blocks if isinstance(block, Paragraph)):
        if len(words := "".join(paragraph.text.split())) >= SHORTEST_REPEAT:
            if words in first_lines:
                notes.check(
                    paragraph.line,
                    f"repeats line {first_lines[words]}; both are kept: {excerpt(paragraph.text)}",
                )
            first_lines.setdefault(words, paragraph.line)
