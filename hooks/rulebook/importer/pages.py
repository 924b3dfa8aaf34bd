"""Cuts a document into pages at its titled sections."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from rulebook.importer.model import Block, Divider, Document, Heading, paragraphs, walk
from rulebook.importer.sources import FRONT_PAGES, Source
from rulebook.importer.wording import bare_title, comparable

# A section with more characters than this is cut again at its subheadings.
LONG_SECTION = 12_000
_UNTITLED = re.compile(
    r"untitled.*|new[ _]?(?:page|topic|item).*|document|[无無][标標][题題].*|新建.*|未命名.*", re.I
)


@dataclass(eq=False)
class Page:
    source: Source
    title: str
    blocks: list[Block]
    line: int = 1
    anchors: list[str] = field(default_factory=list)  # the source's names for its top
    aliases: list[str] = field(default_factory=list)
    is_whole_file: bool = False
    id: str = ""


@dataclass(eq=False)
class Group:
    title: str
    entries: list["Page | Group"]


def pages_of(entry: Page | Group) -> Iterator[Page]:
    if isinstance(entry, Page):
        yield entry
    else:
        for inner in entry.entries:
            yield from pages_of(inner)


def cut_document(document: Document, source: Source, *, alone: bool) -> Page | Group:
    """Return a file's page, or its pages in a group, whose title is empty if it gives none.

    Among other files, a web page or Markdown file under one title is already a page.
    """
    whole = Page(source, "", document.blocks, aliases=document.aliases, is_whole_file=True)
    headings = [block for block in whole.blocks if isinstance(block, Heading)]
    if headings and _is_title(headings, document):
        whole.blocks = [block for block in whole.blocks if block is not headings[0]]
        _take_title(whole, headings.pop(0))
    elif not _UNTITLED.fullmatch(document.title):
        whole.title = re.split(r" [-|–—] ", document.title)[0]
    has_chapters = sum(heading.level == 1 and not heading.guessed for heading in headings) > 1
    if (
        alone
        or has_chapters
        or source.kind == "text"
        or (source.kind == "docx" and _is_long(whole))
    ):
        entry = _cut(whole)
    else:
        entry = whole
    for page in pages_of(entry):
        page.title = page.title or file_title(source)
        page.blocks = _without_edge_dividers(page.blocks)
        _renumber_headings(page.blocks)
    return entry


def file_title(source: Source) -> str:
    *folders, name = source.parts
    if name.lower() in FRONT_PAGES:
        return folders[-1] if folders else source.root.name or name
    return name.strip() or source.path.name


def _is_title(headings: list[Heading], document: Document) -> bool:
    first = headings[0]
    if _holds_more_than_words(first):
        return False
    opens = first is document.blocks[0]
    if opens and comparable(first.words.text) == comparable(document.title):
        return sum(heading.level <= first.level for heading in headings) == 1 or first.level > 1
    stands_alone = all(heading.level > first.level for heading in headings[1:])
    return stands_alone and (opens or (first.level == 1 and not first.guessed))


def _holds_more_than_words(heading: Heading) -> bool:
    return any(run.picture for run in heading.words.runs)


def _take_title(page: Page, heading: Heading) -> None:
    page.title = bare_title(heading.words.text)
    page.line, page.anchors = heading.words.line or 1, heading.words.anchors


def _is_long(page: Page) -> bool:
    return sum(len(paragraph.text) for paragraph in paragraphs(page.blocks)) > LONG_SECTION


def _cut(page: Page) -> Page | Group:
    headings = [b for b in page.blocks if isinstance(b, Heading) and not _holds_more_than_words(b)]
    levels = sorted(heading.level for heading in headings)
    if len(levels) < 2:
        return page
    opening = Page(page.source, page.title, [], page.line, page.anchors, page.aliases)
    sections = [opening]
    for block in page.blocks:
        if (
            isinstance(block, Heading)
            and block.level <= levels[1]
            and not _holds_more_than_words(block)
        ):
            sections.append(Page(page.source, "", []))
            _take_title(sections[-1], block)
        else:
            sections[-1].blocks.append(block)
    if not _without_edge_dividers(opening.blocks):
        sections.pop(0)
        sections[0].anchors = [*opening.anchors, *sections[0].anchors]
        sections[0].aliases = opening.aliases
    return Group(page.title, _grouped(sections))


def _grouped(sections: list[Page]) -> list[Page | Group]:
    """Cut the chapters among the sections, and make a title with no text head what follows it."""
    entries: list[Page | Group] = []
    into = entries
    for section, following in zip(sections, [*sections[1:], None], strict=True):
        blocks = _without_edge_dividers(section.blocks)
        if not blocks and following and _without_edge_dividers(following.blocks):
            entries.append(Group(section.title, into := []))
            following.anchors = [*section.anchors, *following.anchors]
        elif blocks and (_is_long(section) or isinstance(blocks[0], Heading)):
            into.append(_cut(section))
        else:
            into.append(section)
    return entries


def _without_edge_dividers(blocks: list[Block]) -> list[Block]:
    """Drop the dividers that part nothing, or that a heading makes needless."""
    kept: list[Block] = []
    for block in blocks:
        last = kept[-1] if kept else None
        if isinstance(block, Divider) and (last is None or isinstance(last, Divider | Heading)):
            continue
        if isinstance(block, Heading) and isinstance(last, Divider):
            kept.pop()
        kept.append(block)
    return kept[:-1] if kept and isinstance(kept[-1], Divider) else kept


def _renumber_headings(blocks: list[Block]) -> None:
    """Start at level 2, below the page's title, and skip no level."""
    above: list[int] = []
    for block in walk(blocks):
        if isinstance(block, Heading):
            above = [level for level in above if level < block.level] + [block.level]
            block.level = min(len(above) + 1, 6)
