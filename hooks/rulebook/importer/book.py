"""Runs an import: files, then documents, then pages, then a book."""

from collections.abc import Sequence
from functools import cache, partial
from pathlib import Path

from rulebook.conversion.converter import wording
from rulebook.importer import limits
from rulebook.importer.decoding import encoding_named
from rulebook.importer.formats import FORMATS
from rulebook.importer.games import game_book, match_rules
from rulebook.importer.gathering import gather
from rulebook.importer.ids import assign_ids
from rulebook.importer.links import Links
from rulebook.importer.model import paragraphs
from rulebook.importer.navigation import drop_empty_pages
from rulebook.importer.pages import Page, file_title, pages_of
from rulebook.importer.pictures import Pictures
from rulebook.importer.report import Report, excerpt
from rulebook.importer.script_choice import choose_script, script_named
from rulebook.importer.sources import find_sources, why_not_read, without_export_id
from rulebook.importer.structure.definitions import find_definitions
from rulebook.importer.structure.entries import Entries
from rulebook.importer.writing.files import write_page, write_settings
from rulebook.support.errors import RulebookError
from rulebook.support.output import edited_files, replacing_folder
from rulebook.support.progress import progress
from rulebook.support.scripts import Script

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
        nav = gather(sources, given_encoding, alone, report)
        emptied = drop_empty_pages(nav)
        for page in emptied:
            report.about(page.source.path).left_out(0, f"an empty page, {excerpt(page.title)}")
        pages = list(pages_of(nav))
        if not pages:
            raise RulebookError(_nothing_imported(paths, other_files, report))
        if len(pages) > limits.PAGES:
            raise RulebookError(f"{len(pages):,} pages is past the limit of {limits.PAGES:,}")
        if not alone:
            folder = without_export_id(paths[0].resolve().name) if len(paths) == 1 else ""
            nav.title = nav.title or folder or output.resolve().name
        nav.title = (title or "").strip() or nav.title
        nav.title = nav.title or (rules_book.title if rules_book else file_title(sources[0]))
        book_script = choose_script(nav, given_script, report)
        _set_entries(pages, book_script)
        assign_ids(pages, output, book, alone=alone)
        write_settings(book, nav, book_script, game)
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


def _set_entries(pages: list[Page], script: Script) -> None:
    entries = Entries([page.blocks for page in pages], cache(partial(wording, script=script)))
    for page in pages:
        page.blocks = entries.set_page(page.blocks)
        if page.source.kind != "markdown":
            page.blocks = find_definitions(page.blocks)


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
