"""Links each term's first use on a page to its definition, which the link carries as a preview."""

from lxml.html import Element, HtmlElement

from rulebook.books.entries import HEADING_TAGS
from rulebook.site.terms import Definition, TermFinder
from rulebook.support.markup import plain_text

_NEVER_LINKED = {"code", "pre", "summary", "rt", *HEADING_TAGS}


class TermLinker:
    """Links one page."""

    def __init__(self, finder: TermFinder, page_id: str) -> None:
        self._finder = finder
        self._page_id = page_id
        self._linked: set[Definition] = set()

    def link(self, element: HtmlElement) -> None:
        if element.tag == "a":
            self._preview_written_link(element)
        elif element.tag not in _NEVER_LINKED:
            children = list(element)
            element.text, links = self._split(element.text)
            element[:0] = links
            for child in children:
                self.link(child)
                child.tail, links = self._split(child.tail)
                for link in links:
                    child.addnext(link)
                    child = link

    def _split(self, text: str | None) -> tuple[str | None, list[HtmlElement]]:
        """Return the text before the first new link, and the links with the rest as their tails."""
        uses = [use for use in self._finder.find(text or "") if self._claim(use[2])]
        if not text or not uses:
            return text, []
        links = []
        following = [start for start, _, _ in uses[1:]] + [len(text)]
        for (start, end, term), stop in zip(uses, following, strict=True):
            link = Element("a", href=term.href)
            link.text, link.tail = text[start:end], text[end:stop]
            _add_preview(link, term)
            links.append(link)
        return text[: uses[0][0]], links

    def _claim(self, term: Definition) -> bool:
        is_first_use = term.page_id != self._page_id and term not in self._linked
        self._linked.add(term)
        return is_first_use

    def _preview_written_link(self, link: HtmlElement) -> None:
        term = self._finder.named(plain_text(link))
        if term and link.get("href", "").partition(".html")[0] == term.page_id:
            self._linked.add(term)
            _add_preview(link, term)


def _add_preview(link: HtmlElement, term: Definition) -> None:
    link.set("class", "rb-term")
    link.set("data-term", f"{term.name} {term.english}".strip())
    link.set("data-definition", term.text)
