"""Works out the automatic numbers that Word shows but does not store."""

import re

from lxml.etree import _Element as Element

from rulebook.importer.numerals import numeral
from rulebook.importer.readers.docx_xml import W, is_on, value_of

LEVELS = 9


class Numbering:
    def __init__(self, tree: Element) -> None:
        self._abstract = {e.get(f"{W}abstractNumId"): e for e in tree.iter(f"{W}abstractNum")}
        by_style = {value_of([each], "styleLink"): each for each in self._abstract.values()}
        for name, each in self._abstract.items():
            if link := value_of([each], "numStyleLink"):
                self._abstract[name] = by_style.get(link, each)
        self._lists = {e.get(f"{W}numId"): e for e in tree.iter(f"{W}num")}
        self._counts: dict[str | None, dict[int, int]] = {}
        self._begun: set[tuple[str | None, int]] = set()

    def label(self, holders: list[Element]) -> str:
        """Count a paragraph, and return the bullet or number that Word shows before it."""
        list_id = value_of(holders, "pPr/numPr/numId")
        if (instance := self._lists.get(list_id)) is None:
            return ""
        abstract_id = value_of([instance], "abstractNumId")
        owners = [instance, self._abstract.get(abstract_id, instance)]
        levels = [
            [e for owner in owners for e in owner.iterfind(f".//{W}lvl[@{W}ilvl='{index}']")]
            for index in range(LEVELS)
        ]
        depth = _depth(holders, levels)
        starts = [int(value_of(level, "start") or 1) for level in levels]
        # Lists that share a definition share its count, unless one says where it restarts.
        counts = self._counts.setdefault(abstract_id, {})
        counts[depth] = counts.get(depth, starts[depth] - 1) + 1
        restart = value_of(instance.findall(f"{W}lvlOverride[@{W}ilvl='{depth}']"), "startOverride")
        if restart and (list_id, depth) not in self._begun:
            counts[depth] = int(restart)
        self._begun.add((list_id, depth))
        for deeper in range(depth + 1, LEVELS):
            # A level may restart only after a higher one, or never, as articles across chapters.
            if depth < int(value_of(levels[deeper], "lvlRestart") or deeper):
                counts.pop(deeper, None)

        def number(found: re.Match[str]) -> str:
            index = min(int(found[1]) - 1, depth)
            form = "" if is_on(levels[depth], "isLgl") else value_of(levels[index], "numFmt")
            return "" if form == "none" else numeral(counts.get(index, starts[index]), form or "")

        # The style "List Bullet 2" is a list of its own, which only looks nested.
        by_style = re.fullmatch(r"List \w+ ([2-5])", value_of(holders, "name") or "")
        indent = "\t" * (int(by_style[1]) - 1 if by_style else depth)
        if value_of(levels[depth], "numFmt") in ("bullet", None):
            return indent + "• "
        pattern = value_of(levels[depth], "lvlText")
        label = re.sub(r"%([1-9])", number, f"%{depth + 1}." if pattern is None else pattern)
        return indent + label + " "


def _depth(holders: list[Element], levels: list[list[Element]]) -> int:
    """Return the level that the paragraph names, or else the one that names its style."""
    if given := value_of(holders, "pPr/numPr/ilvl"):
        return max(0, min(int(given), LEVELS - 1))
    styles = {holder.get(f"{W}styleId", "") for holder in holders}
    return next((at for at, level in enumerate(levels) if value_of(level, "pStyle") in styles), 0)
