"""Finds the names that a text uses, and what each means from where it is read."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import accumulate

import rjieba

from rulebook.books import Book
from rulebook.conversion import fold
from rulebook.site.terms import Definition, bare_name

SHORTEST_LINKED = 2
MOST_MEANINGS = 3
"""More than this, equally near, and the name says too little to link."""


class NameFinder:
    """Works in time that does not grow with the number of names."""

    def __init__(self, book: Book, known: Iterable[Definition]) -> None:
        self._book = book
        claims: dict[str, list[Definition]] = defaultdict(list)
        self.entries: dict[str, Definition] = {}
        """Those that have fields, by address."""
        for one in known:
            claims[fold(one.name if one.kind == "term" else bare_name(one.name))].append(one)
            if one.kind == "entry":
                self.entries[one.href] = one
                # A list may translate the name another way, and still give the same English.
                if " " in one.english:
                    claims[one.english].append(one)
        # A word with no meaning is never linked, and still hides the shorter ones inside it.
        self._words = {word: self._by_scope(word, rivals) for word, rivals in claims.items()}
        self._words |= {fold(word): {} for word in book.not_terms}
        lengths: dict[str, set[int]] = defaultdict(set)
        for word in self._words:
            if len(word) >= SHORTEST_LINKED:
                lengths[word[:SHORTEST_LINKED]].add(len(word))
        self._lengths = {start: sorted(found, reverse=True) for start, found in lengths.items()}

    def meanings(self, word: str, page_id: str) -> list[Definition]:
        """Return what a folded word means on a page: the nearest in the tree, with its equals."""
        scopes = self._words.get(word, {})
        nearest = next((scopes[key] for key in self._scopes(page_id) if key in scopes), [])
        return nearest if len(nearest) <= MOST_MEANINGS else []

    def find(self, folded: str) -> Iterator[tuple[int, int]]:
        """Yield the start and end of each name in folded text, the longest first."""
        free = 0
        for start in range(len(folded) - 1):
            if start < free:
                continue
            for length in self._lengths.get(folded[start : start + SHORTEST_LINKED], ()):
                if start + length <= len(folded) and folded[start : start + length] in self._words:
                    free = start + length
                    yield start, free
                    break

    def _scopes(self, page_id: str) -> list[str | int]:
        """Return the page, and then each group around it, outward."""
        return [page_id, *map(id, reversed(self._book.trails[page_id]))]

    def _by_scope(self, word: str, rivals: list[Definition]) -> dict[str | int, list[Definition]]:
        if terms := [one for one in rivals if one.kind == "term"]:
            rivals = terms if all(term.link for term in terms) else []
        elif sum(one.kind == "heading" for one in rivals) > MOST_MEANINGS:
            # A heading that many pages have, such as 動作, names a part of each and no one thing.
            rivals = [one for one in rivals if one.kind != "heading"]
        # A heading that repeats the name of its page, or of an entry on it, is no second meaning.
        meanings, pages = [], set()
        for one in sorted(rivals, key=lambda one: one.kind == "heading"):
            if one.text and not (one.kind == "heading" and one.page_id in pages):
                meanings.append(one)
                pages.add(one.page_id)
        entries = sum(one.kind == "entry" for one in meanings)
        if 0 < entries < len(meanings) and (entries > 1 or is_everyday_word(word)):
            # A word in such wide use more likely means the rule that explains it.
            meanings.sort(key=lambda one: one.kind == "entry")
        scopes: dict[str | int, list[Definition]] = defaultdict(list)
        for one in meanings:
            for key in self._scopes(one.page_id):
                scopes[key].append(one)
        return dict(scopes)


def word_boundaries(folded: str) -> set[int]:
    # Without guessing at unknown words, only a real longer word hides a name.
    return set(accumulate(map(len, rjieba.cut(folded, False)), initial=0))


@lru_cache(maxsize=2**16)
def is_everyday_word(folded: str) -> bool:
    """Return whether it is one word of the dictionary, or a turn of speech such as 一般情況下."""
    tags = [tag for _, tag in rjieba.tag(folded, False)]
    is_phrase = folded.endswith("的") or (len(folded) > 3 and (tags[-1] == "f" or tags[0] == "r"))
    return len(tags) == 1 or is_phrase
