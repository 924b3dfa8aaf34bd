"""A book's menu as seen from one page. A large book shows only what is near that page."""

from dataclasses import dataclass

from rulebook.books import Book, Group

SHOWN_WHOLE = 50
"""A book with no more pages than this lists them all."""
NEIGHBOURS = 10
"""Otherwise, each level lists this many entries on either side of the reader's."""


@dataclass(frozen=True)
class Item:
    """A page, an open group with its `items`, or a closed group that leads to its first page."""

    title: str
    page_id: str = ""
    items: tuple["Item", ...] = ()
    is_current: bool = False
    is_closed_group: bool = False


_MORE = Item("…", "index")


class Menu:
    def __init__(self, book: Book) -> None:
        self._book = book
        self._routes: dict[str, tuple[int, ...]] = {}
        self._map(book.nav, ())

    def items(self, page_id: str) -> tuple[Item, ...]:
        return self._level(self._book.nav, self._routes.get(page_id, ()))

    def _map(self, group: Group, route: tuple[int, ...]) -> None:
        for index, entry in enumerate(group.entries):
            if isinstance(entry, str):
                self._routes[entry] = (*route, index)
            else:
                self._map(entry, (*route, index))

    def _level(self, group: Group, route: tuple[int, ...]) -> tuple[Item, ...]:
        is_whole = len(self._book.pages) <= SHOWN_WHOLE
        here = route[0] if route else -1
        shown = len(group.entries) if is_whole else 2 * NEIGHBOURS + 1
        first = max(0, min(here - NEIGHBOURS, len(group.entries) - shown))
        items = [_MORE] if first else []
        for index, entry in enumerate(group.entries[first : first + shown], first):
            if isinstance(entry, str):
                items.append(Item(self._book.pages[entry].title, entry, is_current=index == here))
            elif index == here or is_whole:
                inner = self._level(entry, route[1:] if index == here else ())
                items.append(Item(entry.title, items=inner))
            else:
                items.append(Item(entry.title, next(entry.walk())[0], is_closed_group=True))
        return (*items, _MORE) if first + shown < len(group.entries) else tuple(items)
