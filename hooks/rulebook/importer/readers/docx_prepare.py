"""Spells out in a Word document what mammoth would drop or renumber.

That is automatic numbers, equations, outline levels, and the sizes and colours that mark headings.
"""

import re
from collections.abc import Iterator

from lxml import etree
from lxml.etree import _Element as Element

from rulebook.importer.numerals import numeral

W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
M = "{http://schemas.openxmlformats.org/officeDocument/2006/math}"
# Word's size where a document gives none, in half points.
DEFAULT_SIZE = "21"
LONGEST_STYLE_CHAIN = 20


def prepare(trees: dict[str, Element]) -> str:
    """Change the package's parts in place, and return the style map for mammoth."""
    blank = etree.Element("none")
    styles = _Styles(trees.get("word/styles.xml", blank))
    numbering = _Numbering(trees.get("word/numbering.xml", blank))
    looks: dict[str, str] = {}
    for tree in trees.values():
        for equation in list(tree.iter(f"{M}oMathPara", f"{M}oMath")):
            _replace_equation(equation)
        for paragraph in tree.iter(f"{W}p"):
            inherited = list(styles.chain(paragraph, "pPr/pStyle"))
            for run in paragraph.iter(f"{W}r"):
                look = _look([run, *styles.chain(run, "rPr/rStyle"), *inherited, styles.defaults])
                _set(run, "rPr/rStyle", looks.setdefault(look, f"Look{len(looks)}"))
            if label := numbering.label([paragraph, *inherited]):
                paragraph.insert(0, _run(label))
            if level := _heading_level(paragraph, inherited):
                _set(paragraph, "pPr/pStyle", f"Heading{level}" if level > 0 else "BookTitle")
    # With no definitions left, mammoth makes no lists of its own.
    trees.get("word/numbering.xml", blank).clear()
    rules = [f"r.{name} => span[style='{look}']" for look, name in looks.items()]
    return "\n".join([*rules, "p.BookTitle => p[style='font-weight:bold']:fresh > big > big:fresh"])


def _path(short: str) -> str:
    return "/".join(W + step for step in short.split("/"))


def _value(holders: list[Element], path: str) -> str | None:
    """Return a property from the first holder that sets it."""
    for holder in holders:
        if (found := holder.find(_path(path))) is not None:
            return found.get(f"{W}val", "true")
    return None


def _set(holder: Element, path: str, value: str) -> None:
    for step in path.split("/"):
        found = holder.find(W + step)
        holder = etree.SubElement(holder, W + step) if found is None else found
    holder.set(f"{W}val", value)


def _run(text: str) -> Element:
    run = etree.Element(f"{W}r")
    etree.SubElement(run, f"{W}t").text = text
    return run


class _Styles:
    def __init__(self, tree: Element) -> None:
        self._by_id = {style.get(f"{W}styleId"): style for style in tree.iter(f"{W}style")}
        self.defaults = next(tree.iter(f"{W}rPrDefault"), tree)

    def chain(self, holder: Element, path: str) -> Iterator[Element]:
        """Yield an element's style, then the styles that it is based on."""
        name = _value([holder], path)
        for _ in range(LONGEST_STYLE_CHAIN):
            if name is None or (style := self._by_id.get(name)) is None:
                return
            yield style
            name = _value([style], "basedOn")


def _look(holders: list[Element]) -> str:
    size, colour = _value(holders, "rPr/sz") or DEFAULT_SIZE, _value(holders, "rPr/color") or ""
    look = f"font-size:{int(size) / 2}pt;" if size.isdecimal() else ""
    if re.fullmatch("[0-9A-Fa-f]{6}", colour):
        look += f"color:#{colour};"
    for path, css in (
        ("rPr/b", "font-weight:bold;"),
        ("rPr/i", "font-style:italic;"),
        ("rPr/dstrike", "text-decoration:line-through;"),
    ):
        if _value(holders, path) in ("true", "1", "on"):
            look += css
    return look


def _heading_level(paragraph: Element, styles: list[Element]) -> int:
    """Return 1 to 6 for a heading, -1 for the document's title, and 0 for other text."""
    name = _value(styles, "name") or _value([paragraph], "pPr/pStyle") or ""
    if name.lower() in ("title", "标题", "標題"):
        return -1
    if found := re.fullmatch(r"(?:heading|标题|標題) ?([1-9])", name.lower()):
        return min(int(found[1]), 6)
    outline = _value([paragraph, *styles], "pPr/outlineLvl") or ""
    return min(int(outline) + 1, 6) if re.fullmatch("[0-8]", outline) else 0


class _Numbering:
    def __init__(self, tree: Element) -> None:
        self._abstract = {e.get(f"{W}abstractNumId"): e for e in tree.iter(f"{W}abstractNum")}
        self._lists = {e.get(f"{W}numId"): e for e in tree.iter(f"{W}num")}
        self._counts: dict[str | None, dict[int, int]] = {}
        self._begun: set[tuple[str | None, int]] = set()

    def label(self, holders: list[Element]) -> str:
        """Count a paragraph, and return the bullet or number that Word shows before it."""
        list_id = _value(holders, "pPr/numPr/numId")
        if (instance := self._lists.get(list_id)) is None:
            return ""
        depth = min(int(_value(holders, "pPr/numPr/ilvl") or 0), 8)
        abstract_id = _value([instance], "abstractNumId")
        owners = [instance, self._abstract.get(abstract_id, instance)]
        levels = [
            [e for owner in owners for e in owner.iterfind(f".//{W}lvl[@{W}ilvl='{index}']")]
            for index in range(depth + 1)
        ]
        starts = [int(_value(level, "start") or 1) for level in levels]
        # Lists that share a definition share its count, unless one says where it restarts.
        counts = self._counts.setdefault(abstract_id, {})
        counts[depth] = counts.get(depth, starts[depth] - 1) + 1
        restart = _value(instance.findall(f"{W}lvlOverride[@{W}ilvl='{depth}']"), "startOverride")
        if restart and (list_id, depth) not in self._begun:
            counts[depth] = int(restart)
        self._begun.add((list_id, depth))
        for deeper in range(depth + 1, 9):
            counts.pop(deeper, None)

        def number(found: re.Match[str]) -> str:
            index = min(int(found[1]) - 1, depth)
            return numeral(counts.get(index, starts[index]), _value(levels[index], "numFmt") or "")

        if _value(levels[depth], "numFmt") in ("bullet", None):
            return "\t" * depth + "• "
        pattern = _value(levels[depth], "lvlText")
        label = re.sub(r"%([1-9])", number, f"%{depth + 1}." if pattern is None else pattern)
        return "\t" * depth + label + " "


def _replace_equation(equation: Element) -> None:
    if (parent := equation.getparent()) is not None:
        parent.replace(equation, _run(_linear(equation)))


def _linear(node: Element) -> str:
    """Return an equation as one line, such as (力量+1)/2."""
    if node.tag == f"{M}t":
        return node.text or ""
    parts = [_linear(child) for child in node if not str(child.tag).endswith("Pr")]
    grouped = [part if part.isalnum() else f"({part})" for part in parts if part]
    name = str(node.tag).removeprefix(M)

    def sign(key: str, default: str) -> str:
        found = node.find(f"{M}{name}Pr/{M}{key}")
        return default if found is None else found.get(f"{M}val", "")

    if joint := {"f": "/", "sSup": "^", "sSub": "_"}.get(name):
        return joint.join(grouped)
    if name == "d":
        return sign("begChr", "(") + sign("sepChr", ",").join(parts) + sign("endChr", ")")
    if name == "rad":
        return "√".join(grouped) if len(grouped) > 1 else "√" + "".join(grouped)
    if name == "nary":
        return sign("chr", "∫") + " ".join(grouped)
    return (" " if name in ("sSubSup", "m", "mr", "eqArr") else "").join(parts)
