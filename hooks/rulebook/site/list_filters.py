"""Works out what a list's field can be filtered by, from its values alone."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from rulebook.site.list_values import numbers_of

FEW_VALUES = 12
MOST_VALUES = 40
"""A filter offers few values: up to this many in a long list."""
LONGEST_CHOICE = 16
_MOST_PARTS = 3
_ASIDE = re.compile(r"[（(]([^（()）]*)[)）]")
_SEPARATOR = re.compile(r"[、，；;。]|,(?![0-9]{3})|(?<=[^\W\d])[/／](?=[^\W\d])")
_BETWEEN_WORDS = re.compile(r"(?<=[\u3400-\u9fff]) (?=[\u3400-\u9fff0-9])|，")


@dataclass(frozen=True)
class Filters:
    options: list[list[str]]
    """The choices of each control. There may be none."""
    choices: list[list[str]]
    """What each row counts as."""


def field_filters(values: Sequence[str]) -> Filters:
    """Return one filter, or one for each part where values run like `三環 塑能（牧師、法師）`."""
    if (by_part := _by_part(values)) is not None:
        return by_part
    choices = _spelt_alike([_items(_ASIDE.sub("", value) or value) for value in values])
    options = _in_order(few_options(choices))
    return Filters([options] if options else [], choices)


def few_options(choices: Sequence[Sequence[str]]) -> list[str]:
    """Return the rows' choices if they are few, and if choosing one sets some rows apart."""
    counts = Counter(choice for row in choices for choice in row)
    most = min(MOST_VALUES, max(FEW_VALUES, len(choices) // 2))
    if len(counts) > most:
        counts = _without_oddities(counts)
    tells_apart = len({tuple(row) for row in choices}) > 1
    do_repeat = len(counts) <= 0.8 * counts.total()
    return list(counts) if tells_apart and do_repeat and len(counts) <= most else []


def _without_oddities(counts: Counter[str]) -> Counter[str]:
    """A long book has its few kinds of weapon, and many that are each the only one of theirs."""
    rare = max(1, max(counts.values()) // 20)
    usual = Counter({choice: count for choice, count in counts.items() if count > rare})
    is_figures = numbers_of(list(usual)).count(None) < len(usual) / 2
    return usual if usual.total() >= 0.7 * counts.total() and not is_figures else counts


def _by_part(values: Sequence[str]) -> Filters | None:
    words = [_short(_BETWEEN_WORDS.split(_ASIDE.sub("", value))) for value in values]
    if sum(len(row) > 1 for row in words) < 0.8 * len(values):
        return None
    asides = [_items("、".join(_ASIDE.findall(value))) for value in values]
    if not (parts := _exclusive_sets(words)):
        return None
    columns = [[[word for word in row if word in part] for row in words] for part in parts]
    options = [_in_order(found) for rows in (*columns, asides) if (found := few_options(rows))]
    choices = [[*row, *aside] for row, aside in zip(words, asides, strict=True)]
    return Filters(options, choices) if options else None


def _exclusive_sets(rows: list[list[str]]) -> list[set[str]]:
    """Sort words into sets, such as levels and schools, of which no row has two."""
    counts = Counter(word for row in rows for word in row)
    if len(counts) > _MOST_PARTS * MOST_VALUES:
        return []
    met: dict[str, set[str]] = defaultdict(set)
    for row in rows:
        for word in row:
            met[word].update(row)
    parts: list[set[str]] = []
    for word, _ in counts.most_common():
        if (part := next((it for it in parts if it.isdisjoint(met[word])), None)) is None:
            parts.append(part := set())
        part.add(word)
    return parts if len(parts) <= _MOST_PARTS else []


def _spelt_alike(rows: list[list[str]]) -> list[list[str]]:
    """Make one choice of `1 里` and `1里`, in the spelling that comes first."""
    first: dict[str, str] = {}
    return [[first.setdefault(item.replace(" ", ""), item) for item in row] for row in rows]


def _items(value: str) -> list[str]:
    return _short(_SEPARATOR.split(value))


def _short(items: Iterable[str]) -> list[str]:
    stripped = (item.strip().replace("；", "，") for item in items)
    return list(dict.fromkeys(item for item in stripped if 0 < len(item) <= LONGEST_CHOICE))


def _in_order(options: list[str]) -> list[str]:
    numbers = dict(zip(options, numbers_of(options), strict=True))
    return sorted(options, key=lambda option: (numbers[option] is None, numbers[option] or 0))
