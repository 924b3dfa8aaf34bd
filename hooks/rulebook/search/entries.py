"""What can be found: each page, and each place within it."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Literal

from rulebook.books.catalog import catalogs
from rulebook.books.generated import generated_titles
from rulebook.books.model import HOUSE_PAGE, Book, Page, calculator_anchor
from rulebook.conversion.converter import wording
from rulebook.search.passages import passages, section_texts, text_of
from rulecalc import registry

Kind = Literal["page", "section", "passage", "term", "ruling", "missing", "calculator"]

# A description and aliases, in Traditional.
GENERATED_PAGES = {
    "table": ("角色卡、狀態追蹤和全部計算器。", "角色卡 人物卡 車卡 追蹤器 計算器 主持人屏風"),
    "quick-reference": ("常用規則的卡片，可以列印。", "速查 規則速查 小抄 懶人包 列印"),
    "rulings": ("原文不清楚的地方，以及可以切換的解讀。", "裁定 房規 村規 爭議 勘誤"),
    "terms": ("依分類排列的術語和英文名稱。", "術語 術語表 名詞解釋 詞彙表 中英對照 glossary"),
    HOUSE_PAGE: ("本團和原書不同的每一處。", "房規 村規 自訂規則 差異 修改"),
}


@dataclass(frozen=True)
class Entry:
    """A place that a result can lead to. A `passage` goes on from the entry before it."""

    kind: Kind
    anchor: str
    label: str
    text: str
    names: tuple[str, ...] = ()
    """What else it is properly called, such as in English."""
    aliases: tuple[str, ...] = ()


@dataclass(frozen=True)
class Listing:
    """A page's entries. The first stands for the page itself."""

    book: str
    page: str
    entries: tuple[Entry, ...]

    def record(self) -> object:
        """Return all but the text, as web/search/library.js reads it."""
        rows = [(e.kind, e.anchor, e.label, e.names, e.aliases) for e in self.entries]
        return (self.book, self.page, rows)


def page_listing(book: Book, page: Page) -> Listing:
    entries = (*_body(page), *_notes(book, page), *_calculators(book, page))
    return Listing(book.id, page.id, tuple(part for entry in entries for part in _cut(entry)))


def generated_listings(book: Book) -> Iterator[Listing]:
    for page_id, title in generated_titles(book).items():
        if page_id == "index":
            entry = Entry("page", "", book.title, book.summary)
        else:
            text, aliases = (wording(given, book.script) for given in GENERATED_PAGES[page_id])
            entry = Entry("page", "", title, text, aliases=(*aliases.split(), page_id))
        yield Listing(book.id, page_id, (entry,))


def _body(page: Page) -> Iterator[Entry]:
    texts = section_texts(page)
    opening = f"{page.summary} {texts['']}".strip()
    yield Entry("page", "", page.title, opening, (*_given(page.english), page.id), page.aliases)
    for heading in page.headings:
        yield Entry("section", heading.id, heading.text, texts.get(heading.id, ""))


def _notes(book: Book, page: Page) -> Iterator[Entry]:
    for term in page.terms:
        english = _given(term.english)
        yield Entry("term", term.anchor, term.name, term.definition, english, term.aliases)
    for ruling in page.rulings:
        yield Entry("ruling", ruling.anchor, ruling.title, text_of(ruling.html))
    for html in page.missing_html:
        text = text_of(html)
        yield Entry("missing", "missing", "", text, names=(text,))


def _calculators(book: Book, page: Page) -> Iterator[Entry]:
    for name in page.calculators:
        calculator = registry.placeable(book.game)[name]
        inputs = (field.spec.label for field in calculator.fields if not field.is_ruling)
        converted = catalogs()[book.script]
        title, *labels = (converted.get(text, text) for text in (calculator.title, *inputs))
        kind_name = wording("計算器", book.script)
        yield Entry(
            "calculator",
            calculator_anchor(name),
            title,
            "、".join(labels),
            aliases=(name, kind_name),
        )


def _cut(entry: Entry) -> Iterator[Entry]:
    first, *rest = passages(entry.text)
    yield replace(entry, text=first) if rest else entry
    yield from (Entry("passage", entry.anchor, "", text) for text in rest)


def _given(name: str) -> tuple[str, ...]:
    return (name,) if name else ()
