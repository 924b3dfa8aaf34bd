"""A book's terms, and where a text uses them."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import accumulate

import rjieba

from rulebook.books import Book, Page
from rulebook.conversion import fold
from rulebook.support.markup import parse_fragment, plain_text

SHORTEST_LINKED = 2
EXCERPT_LENGTH = 80


@dataclass(frozen=True)
class Definition:
    name: str
    english: str
    text: str
    category: str
    page_id: str
    href: str
    link: bool
    is_title: bool


def definitions(book: Book) -> list[Definition]:
    """Return every term in reading order. A page's title is one too."""
    found = []
    for page in book.pages.values():
        href = f"{page.id}.html"
        category = page.category or book.trails[page.id][-1].title
        if all(term.name != page.title for term in page.terms):
            found.append(
                Definition(
                    name=page.title,
                    english=page.english,
                    text=page.summary or _excerpt(page),
                    category=category,
                    page_id=page.id,
                    href=href,
                    link=True,
                    is_title=True,
                )
            )
        found += [
            Definition(
                name=term.name,
                english=term.english,
                text=term.definition,
                category=term.category or category,
                page_id=page.id,
                href=f"{href}#{term.anchor}".removesuffix("#"),
                link=term.link,
                is_title=False,
            )
            for term in page.terms
        ]
    return found


def _excerpt(page: Page) -> str:
    opening = page.html[: EXCERPT_LENGTH * 25].replace("</", " </")
    text = plain_text(parse_fragment(opening))
    return text if len(text) <= EXCERPT_LENGTH else text[:EXCERPT_LENGTH] + "…"


class TermFinder:
    """Finds terms as whole words, in time that does not grow with their number."""

    def __init__(self, terms: list[Definition], not_terms: tuple[str, ...]) -> None:
        claims: dict[str, list[Definition]] = defaultdict(list)
        for term in terms:
            claims[fold(term.name)].append(term)
        # None stands for a word that is never linked, and still hides the shorter ones inside it.
        self._words = {word: _owner(rivals) for word, rivals in claims.items()}
        self._words |= dict.fromkeys(map(fold, not_terms))
        lengths: dict[str, set[int]] = defaultdict(set)
        for word in self._words:
            if len(word) >= SHORTEST_LINKED:
                lengths[word[:SHORTEST_LINKED]].add(len(word))
        self._lengths = {start: sorted(found, reverse=True) for start, found in lengths.items()}

    def named(self, text: str) -> Definition | None:
        return self._words.get(fold(text))

    def find(self, text: str) -> Iterator[tuple[int, int, Definition]]:
        """Yield the start, end and meaning of each use in `text`."""
        folded = fold(text)
        boundaries: set[int] = set()
        for start, end in self._longest_matches(folded):
            if (term := self._words[folded[start:end]]) is None:
                continue
            if not boundaries:
                # Without guessing at unknown words, only a real longer word hides a term.
                boundaries = set(accumulate(map(len, rjieba.cut(folded, False)), initial=0))
            if start in boundaries and end in boundaries:
                yield start, end, term

    def _longest_matches(self, folded: str) -> Iterator[tuple[int, int]]:
        free = 0
        for start in range(len(folded) - 1):
            if start < free:
                continue
            for length in self._lengths.get(folded[start : start + SHORTEST_LINKED], ()):
                if start + length <= len(folded) and folded[start : start + length] in self._words:
                    free = start + length
                    yield start, free
                    break


def _owner(rivals: list[Definition]) -> Definition | None:
    """A defined term beats a title. A word with two meanings links to neither."""
    best = [term for term in rivals if not term.is_title] or rivals
    return best[0] if len(best) == 1 and best[0].link else None
