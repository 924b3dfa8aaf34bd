"""Gives a column to each figure that a book runs into one field, as in `傷害5L，射程20米`."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

_COMMON = 1 / 3
_ASIDE = r"[（(][^（()）]*[)）]"
_PART = re.compile(rf"(?:{_ASIDE}|,(?=[0-9]{{3}})|[^，,；;。])+")
_FIGURE = re.compile(r"\s*([\u3400-\u9fff]{2,8})[：: ]*([+\-−]?[0-9].*)")


def with_figures_apart(rows: Sequence[Mapping[str, str]]) -> list[dict[str, str]]:
    """Split a field in which many rows name the same two figures or more. No text is dropped."""
    counts = Counter(named for row in rows for named in dict.fromkeys(_named_figures(row)))
    labels = {label for row in rows for label in row}
    common = [
        (label, name)
        for (label, name), count in counts.items()
        if count >= max(3, _COMMON * len(rows)) and name not in labels
    ]
    per_field = Counter(label for label, _ in common)
    wanted = {(label, name) for label, name in common if per_field[label] > 1}
    return [_split(row, wanted) for row in rows]


def _named_figures(row: Mapping[str, str]) -> Iterator[tuple[str, str]]:
    for label, value in row.items():
        figures = map(_FIGURE.fullmatch, _PART.findall(value))
        yield from ((label, found[1]) for found in figures if found)


def _split(row: Mapping[str, str], wanted: set[tuple[str, str]]) -> dict[str, str]:
    split: dict[str, str] = {}
    for label, value in row.items():
        parts, rest = _PART.findall(value), []
        for part in parts:
            found = _FIGURE.fullmatch(part)
            if found and (label, found[1]) in wanted and found[1] not in split:
                split[found[1]] = found[2].strip()
            else:
                rest.append(part.strip())
        if len(rest) == len(parts):
            split[label] = value
        elif rest:
            split[label] = "，".join(rest)
    return split
