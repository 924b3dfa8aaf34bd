"""Gives books, pages and headings ASCII ids that stay the same from one import to the next."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from rulebook.books import RESERVED_PAGE_IDS
from rulebook.books.body import RESERVED_ID
from rulebook.importer.editions.earlier import HEADING, Address, Earlier
from rulebook.importer.model import Heading, walk
from rulebook.importer.pages import Group, Page
from rulebook.importer.wording import COST, bare_title, comparable, one_line, split_english

LONGEST_ID = 48
_MEANINGLESS = re.compile(
    r"(?:new|untitled|index|readme|default|main|page|topic|item|doc|document|file|te?mp|copy)"
    r"(?:$|[-_ ]|item|page|topic|file|doc)"
)
# The levels or points after a name, which an edition may change: 冥想（1——3）.
_FIGURES = re.compile(r"(?<=\w)[（(\[][-－\d][\d\W]*$")
# Windows cannot name a file after a device.
_DEVICES = {
    "con",
    "prn",
    "aux",
    "nul",
    *(f"{port}{n}" for port in ("com", "lpt") for n in range(10)),
}


def book_id(path: Path) -> str:
    """Return the id of the book that a file or folder becomes when it is built directly."""
    path = path.resolve()
    name = slug(path.name if path.is_dir() else path.stem) or "book"
    return f"{name}-book" if name in _DEVICES else name


def slug(name: str) -> str:
    """Return a name's English half if it has one, and otherwise its pinyin."""
    chinese, english = split_english(name)
    name = unicodedata.normalize("NFKD", english or chinese)[: 4 * LONGEST_ID]
    if not name.isascii():
        # Its tables take a while to load, and most commands never need them.
        from pypinyin import lazy_pinyin

        name = " ".join(lazy_pinyin(re.sub("[\u0300-\u036f’]", "", name)))
    words = "-".join(re.findall("[a-z0-9]+", name.lower().replace("'", "")))
    return words if len(words) <= LONGEST_ID else words[:LONGEST_ID].rsplit("-", 1)[0]


class Names:
    """Hands out each name once, numbering the later claims."""

    def __init__(self, taken: Iterable[str] = ()) -> None:
        self._taken = set(taken)
        self._claims: Counter[str] = Counter()

    def claim(self, wanted: str) -> str:
        name = wanted
        while name in self._taken:
            self._claims[wanted] += 1
            name = f"{wanted}-{self._claims[wanted] + 1}"
        self._taken.add(name)
        return name


def locate(group: Group, *, alone: bool) -> None:
    """Tell each page where it stands, in the files and in the tree."""
    places = Names()

    def visit(entry: Page | Group, trail: list[str]) -> None:
        if isinstance(entry, Group):
            for inner in entry.entries:
                visit(inner, [*trail, one_line(entry.title)])
            return
        file = () if alone else entry.source.parts
        by_file = entry.is_whole_file and not alone
        entry.place = places.claim("/".join(file if by_file else (*file, entry.title)))
        entry.trail = trail[1:]

    visit(group, [])


def assign_ids(
    pages: Sequence[Page], heirs: Mapping[Page, Address], earlier: Earlier
) -> list[Address]:
    """Name each page and heading. `heirs` keep their ids, and no id is ever given a second use."""
    files = (name.removesuffix(".md") for name in earlier.current)
    names = Names({*RESERVED_PAGE_IDS, *_DEVICES, *files, *(it.id for it in earlier.addresses)})
    addresses = []
    for page in pages:
        name = page.source.parts[-1] if _has_telling_name(page) else page.title
        old = heirs.get(page)
        page.id = old.id if old else names.claim(slug(name) or "page")
        known = old.headings or _headings_in(earlier.text_of(old)) if old else []
        own_ids = [found[3] for found in HEADING.finditer(earlier.current.get(f"{page.id}.md", ""))]
        headings = _name_headings(page, known, own_ids)
        title = one_line(split_english(page.title)[0])
        addresses.append(Address(page.id, title, page.place, page.trail, headings))
    return addresses


def _has_telling_name(page: Page) -> bool:
    """Tell a file that its author named in English, as jump.md, from New_Item12.htm."""
    name = page.source.parts[-1].lower()
    is_words = re.fullmatch(r"[a-z]{3,}(?:[-_ ][a-z]+)*", name) and not _MEANINGLESS.match(name)
    is_only_name = not page.is_listed and not split_english(page.title)[1]
    return bool(is_words) and is_only_name and page.place == "/".join(page.source.parts)


def _name_headings(page: Page, known: list[list[str]], taken: list[str]) -> list[list[str]]:
    """Give each heading the id that it had. Return the page's headings, then those now gone."""
    headings = [block for block in walk(page.blocks) if isinstance(block, Heading)]
    places = _places([(heading.level, heading.words.text) for heading in headings])
    unused = {id_: (above, name) for above, name, id_ in known}
    # First under the same heading as before, then anywhere on the page, if that leaves no doubt.
    for start in (0, 1):
        ids: dict[tuple[str, ...], list[str]] = defaultdict(list)
        for id_, place in unused.items():
            ids[place[start:]].append(id_)
        wanting = [(it, at[start:]) for it, at in zip(headings, places, strict=True) if not it.id]
        claims = Counter(key for _, key in wanting)
        for heading, key in wanting:
            if ids[key] and (start == 0 or claims[key] == len(ids[key])):
                heading.id = ids[key].pop(0)
                claims[key] -= 1
                del unused[heading.id]
    names = Names([*taken, *(id_ for *_, id_ in known)])
    for heading in headings:
        if not heading.id:
            name = slug(_FIGURES.sub("", heading.words.text)) or "section"
            reserved = RESERVED_ID.fullmatch(name) or RESERVED_ID.fullmatch(f"{name}-2")
            heading.id = names.claim(f"section-{name}" if reserved else name)
    now = [[*place, heading.id] for heading, place in zip(headings, places, strict=True)]
    return now + [[*place, id_] for id_, place in unused.items()]


def _headings_in(markdown: str) -> list[list[str]]:
    found = HEADING.findall(markdown)
    places = _places([(len(marks), text.replace("\\", "")) for marks, text, _ in found])
    return [[*place, id_] for place, (*_, id_) in zip(places, found, strict=True)]


def _places(headings: list[tuple[int, str]]) -> list[tuple[str, str]]:
    """Return the name of the heading above each, and its own, without what editions vary."""
    trail: list[tuple[int, str]] = [(0, "")]
    places = []
    for level, text in headings:
        name = _FIGURES.sub("", COST.sub("", split_english(bare_title(text))[0]))
        name = re.sub(r"[\W_]", "", comparable(name))
        trail = [step for step in trail if step[0] < level]
        places.append((trail[-1][1], name))
        trail.append((level, name))
    return places
