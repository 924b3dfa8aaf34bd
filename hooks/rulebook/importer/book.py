"""Runs an import: files, then documents, then pages, then a book."""

from collections.abc import Sequence
from pathlib import Path

from rulebook.importer import limits
from rulebook.importer.decoding import decode, encoding_named
from rulebook.importer.games import game_book, match_rules
from rulebook.importer.ids import assign_ids
from rulebook.importer.limits import UnreadableError
from rulebook.importer.links import Links
from rulebook.importer.model import paragraphs
from rulebook.importer.navigation import arrange
from rulebook.importer.pages import Group, Page, cut_document, file_title, pages_of
from rulebook.importer.pictures import Pictures
from rulebook.importer.reading import read_document
from rulebook.importer.report import Report
from rulebook.importer.script_choice import choose_script, script_named
from rulebook.importer.sources import FORMATS, Source, find_sources, why_not_read
from rulebook.importer.writing.files import write_page, write_settings
from rulebook.support.errors import RulebookError
from rulebook.support.output import edited_files, replacing_folder
from rulebook.support.progress import progress

FILES_NAMED = 5


def import_book(
    paths: Sequence[Path],
    output: Path,
    *,
    game: str | None = None,
    encoding: str | None = None,
    script: str | None = None,
    title: str | None = None,
    force: bool = False,
) -> Report:
    """Write the files and folders as one book in `output`, whole or not at all."""
    report = Report(output)
    given_script = script_named(script) if script else None
    given_encoding = encoding_named(encoding) if encoding else None
    rules_book = game_book(game) if game else None
    _refuse_if_edited(output, force)
    sources, other_files = find_sources(paths, output, report)
    alone = sum(source.kind != "contents" for source in sources) == 1 and paths[0].is_file()
    with replacing_folder(output, "book") as book:
        entries, contents = _read_all(sources, given_encoding, alone, report)
        if not entries:
            raise RulebookError(_nothing_imported(paths, other_files, report))
        if alone:
            (entry,) = entries.values()
            nav = entry if isinstance(entry, Group) else Group(entry.title, [entry])
        else:
            folder = paths[0].resolve().name if len(paths) == 1 else ""
            nav = Group(folder or output.resolve().name, arrange(entries, contents))
        nav.title = (title or "").strip() or nav.title
        nav.title = nav.title or (rules_book.title if rules_book else file_title(sources[0]))
        pages = list(pages_of(nav))
        if len(pages) > limits.PAGES:
            raise RulebookError(f"{len(pages):,} pages is past the limit of {limits.PAGES:,}")
        assign_ids(pages, output, book, alone=alone)
        write_settings(book, nav, choose_script(pages, given_script, report), game)
        rules = match_rules(pages, rules_book) if rules_book else {}
        _write_pages(book, pages, rules, Pictures(book, other_files), report)
        # Again, since a long import leaves time for an edit.
        _refuse_if_edited(output, force)
    return report


def _refuse_if_edited(output: Path, force: bool) -> None:
    if not force and (edited := edited_files(output, "book")):
        more = f" and {len(edited) - FILES_NAMED} more" if len(edited) > FILES_NAMED else ""
        raise RulebookError(
            f"{output}: this book was edited ({', '.join(edited[:FILES_NAMED])}{more}); "
            "give -o another folder, or --force to overwrite the edits"
        )


def _read_all(
    sources: list[Source], encoding: str | None, alone: bool, report: Report
) -> tuple[dict[Source, Page | Group], dict[Source, str]]:
    """Return each file's pages, and the text of each table of contents."""
    entries: dict[Source, Page | Group] = {}
    contents: dict[Source, str] = {}
    for source in progress(sources, "Reading"):
        notes = report.about(source.path)
        try:
            if source.kind == "contents":
                contents[source] = decode(source.read(), encoding, notes)
            else:
                document = read_document(source, encoding, notes)
                entries[source] = cut_document(document, source, alone=alone)
        except UnreadableError as error:
            notes.left_out(0, str(error))
    return entries, contents


def _write_pages(
    book: Path, pages: list[Page], rules: dict[Page, list[str]], pictures: Pictures, report: Report
) -> None:
    links = Links(pages)
    for page in progress(pages, "Writing"):
        notes = report.about(page.source.path)
        for words in paragraphs(page.blocks):
            links.rewrite(page, words, notes)
            pictures.rewrite(page.source, words, notes)
        write_page(book, page, rules.get(page, []))
        matched = f", matched to {', '.join(rules[page])}" if page in rules else ""
        notes.made(page.line, f"{page.id}.md ({page.title}){matched}")
    for path in pictures.unused_files():
        report.about(path).left_out(0, why_not_read(path))


def _nothing_imported(paths: Sequence[Path], other_files: list[Path], report: Report) -> str:
    left_out = (note for note in report.notes if note.kind == "left out" and not note.line)
    faults = [f"{note.file}: {note.text}" for note in left_out]
    faults += [f"{path}: {why_not_read(path)}" for path in other_files]
    reasons = "; ".join(faults[:FILES_NAMED]) or f"{', '.join(map(str, paths))}: {FORMATS}"
    return f"nothing to import: {reasons}"
