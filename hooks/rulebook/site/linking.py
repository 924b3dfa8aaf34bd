"""Links the names on a page to what they name. Each link carries its preview."""

import json
import re
from collections import deque

from lxml.html import Element, HtmlElement

from rulebook.books import Book, Page
from rulebook.books.entries import HEADING_TAGS
from rulebook.conversion import fold
from rulebook.site.finding import NameFinder, is_everyday_word, word_boundaries
from rulebook.site.page_text import PageText, Run
from rulebook.site.terms import Definition
from rulebook.support.markup import plain_text

_CONTEXT = 24
"""How much text on either side of a name decides whether it is a whole word."""
_OPENS_ITEM = re.compile(r"(?:^|[\n、，,；;：:/｜|【「『“《（(\[·•]) *\Z")
_CLOSES_ITEM = re.compile(r" *(?:$|[\n、，,；;。/｜|】」』”》（()）\]*†]|[A-Z][a-z])")
_ALONE_BEFORE = re.compile(r"\n\s*\Z")
_AFTER_CHINESE = re.compile(r"\n[\u3400-\u9fff]+[ ｜]?\Z")
_LATIN = re.compile(r"[A-Za-z0-9]{2}")


class NameLinker:
    """Links one page: a name's first use, and an entry's first use within each other entry."""

    def __init__(self, finder: NameFinder, book: Book, page: Page) -> None:
        self._finder = finder
        self._book = book
        self._page = page
        self._linked: set[Definition] = set()
        self._linked_entries: set[Definition] = set()
        self._open_headings: dict[str, str] = {}

    def link(self, page: PageText) -> None:
        folded = fold(page.text)
        passed = deque(page.starts)
        for start, end in self._finder.find(folded):
            while passed and passed[0][0] <= start:
                self._pass(passed.popleft()[1])
            run = page.run_at(start)
            if not run or end > run.end or not run.within.isdisjoint(HEADING_TAGS):
                continue
            meanings = self._finder.meanings(folded[start:end], self._page.id)
            if not meanings or any(map(self._is_here, meanings)):
                continue
            first = meanings[0]
            linked = self._linked_entries if first.kind == "entry" else self._linked
            before, after = folded[max(0, start - _CONTEXT) : start], folded[end : end + _CONTEXT]
            is_listed = first.kind == "entry" and _ALONE_BEFORE.search(before) and _ends_item(after)
            if folded[start:end] == first.english and not _AFTER_CHINESE.search(before):
                continue
            is_due = is_listed or first not in linked
            if is_due and _is_name(first, before, folded[start:end], after, run):
                linked.add(first)
                run.wrapped.append((start, end, self._link_to(meanings)))
        for _, element in passed:
            self._pass(element)

    def _pass(self, element: HtmlElement) -> None:
        if element.tag == "a":
            self._preview_written_link(element)
        elif element.tag in HEADING_TAGS:
            href = f"{self._page.id}.html#{element.get('id')}"
            outer = {tag: it for tag, it in self._open_headings.items() if tag < element.tag}
            self._open_headings = outer | {element.tag: href}
            if href in self._finder.entries:
                self._linked_entries.clear()

    def _is_here(self, meaning: Definition) -> bool:
        """A name is not linked within what it names."""
        if meaning.kind == "term" or "#" not in meaning.href:
            return meaning.page_id == self._page.id
        return meaning.href in self._open_headings.values()

    def _link_to(self, meanings: list[Definition]) -> HtmlElement:
        link = Element("a", href=meanings[0].href)
        _add_preview(link, meanings[0])
        if len(meanings) > 1:
            places = [(one.href, self._place(one)) for one in meanings]
            link.set("data-meanings", json.dumps(places, ensure_ascii=False))
        return link

    def _place(self, meaning: Definition) -> str:
        group = self._book.trails[meaning.page_id][-1]
        return f"{group.title} › {self._book.pages[meaning.page_id].title}"

    def _preview_written_link(self, link: HtmlElement) -> None:
        href = link.get("href", "")
        page_id = href.partition(".html")[0]
        if page_id not in self._book.pages:
            return
        named = self._finder.meanings(fold(plain_text(link)), page_id)
        on_that_page = (one for one in named if one.page_id == page_id)
        if meaning := self._finder.entries.get(href) or next(on_that_page, None):
            self._linked.add(meaning)
            self._linked_entries.add(meaning)
            _add_preview(link, meaning)


def _ends_item(after: str) -> bool:
    return bool(_CLOSES_ITEM.match(after))


def _is_name(meaning: Definition, before: str, word: str, after: str, run: Run) -> bool:
    """Return whether these characters are the name here, and not plain language."""
    if _LATIN.fullmatch(before[-1:] + word[0]) or _LATIN.fullmatch(word[-1] + after[:1]):
        return False
    if meaning.kind in ("entry", "heading"):
        is_everyday = is_everyday_word(word)
        if meaning.kind == "entry" and len(word) > 2 and not is_everyday:
            # The dictionary lacks it, and so would cut 施放火球術 at 放火. Only the end of a
            # short name can still be checked, which keeps 閃光彈 out of 閃光彈跳.
            return len(word) > 3 or _ends_item(after) or 3 in word_boundaries(word + after)
        if is_everyday and (meaning.kind == "heading" or len(word) == 2):
            return _is_set_apart(before, word, after, run)
    return {len(before), len(before + word)} <= word_boundaries(before + word + after)


def _is_set_apart(before: str, word: str, after: str, run: Run) -> bool:
    """An everyday word is a name only as an item of a list, in brackets, or in italics."""
    if "thead" in run.within:
        return False
    is_italic = run.end - run.start == len(word) and not run.within.isdisjoint(("em", "i"))
    return is_italic or bool(_OPENS_ITEM.search(before) and _ends_item(after))


def _add_preview(link: HtmlElement, meaning: Definition) -> None:
    link.set("class", "rb-term")
    link.set("data-term", f"{meaning.name} {meaning.english}".strip())
    if meaning.kind == "term":
        # An entry may share its name and its address, and has another preview.
        link.set("data-glossary", "")
    link.set("data-definition", meaning.text)
    if meaning.kind == "entry":
        link.set("data-entry", "")
