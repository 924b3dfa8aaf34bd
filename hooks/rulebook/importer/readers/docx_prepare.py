"""Spells out in a Word document what mammoth would drop or renumber.

That is automatic numbers, equations, fields, outline levels, and the looks that mark headings.
"""

import re
from collections.abc import Iterator

from lxml import etree
from lxml.etree import _Element as Element

from rulebook.importer.readers.docx_equations import replace_equation
from rulebook.importer.readers.docx_numbering import Numbering
from rulebook.importer.readers.docx_xml import M, W, set_value, text_run, value_of

# Word's size where a document gives none, in half points.
DEFAULT_SIZE = "21"
LONGEST_STYLE_CHAIN = 20
# Mammoth skips these with the words inside them: a field's value, or a character under its sound.
WRAPPERS = ("fldSimple", "ruby", "rubyBase", "dir", "bdo")


def prepare(trees: dict[str, Element]) -> str:
    """Change the package's parts in place, and return the style map for mammoth."""
    blank = etree.Element("none")
    styles = _Styles(trees.get("word/styles.xml", blank))
    numbering = Numbering(trees.get("word/numbering.xml", blank))
    looks: dict[str, str] = {}
    headings: list[tuple[Element, int]] = []
    for tree in trees.values():
        etree.strip_elements(tree, f"{W}rt", f"{W}rubyPr", f"{W}fldData")
        etree.strip_tags(tree, *(W + name for name in WRAPPERS))
        for equation in list(tree.iter(f"{M}oMathPara", f"{M}oMath")):
            replace_equation(equation)
        for paragraph in tree.iter(f"{W}p"):
            inherited = list(styles.chain(paragraph, "pPr/pStyle")) or styles.normal
            for run in paragraph.iter(f"{W}r"):
                look = _look([run, *styles.chain(run, "rPr/rStyle"), *inherited, styles.defaults])
                set_value(run, "rPr/rStyle", looks.setdefault(look, f"Look{len(looks)}"))
            if label := numbering.label([paragraph, *inherited]):
                paragraph.insert(0, text_run(label))
            if (level := _heading_level(paragraph, inherited)) is not None:
                headings.append((paragraph, level))
    below_title = any(level == 0 for _, level in headings)
    for paragraph, level in headings:
        set_value(paragraph, "pPr/pStyle", f"Heading{min(level + below_title, 6)}")
    # With no definitions left, mammoth makes no lists of its own.
    trees.get("word/numbering.xml", blank).clear()
    rules = [f"r.{name} => span[style='{look}']" for look, name in looks.items()]
    return "\n".join([*rules, "p[style-name^='toc '] => nav > p:fresh"])


class _Styles:
    def __init__(self, tree: Element) -> None:
        self._by_id = {style.get(f"{W}styleId"): style for style in tree.iter(f"{W}style")}
        self.normal = tree.findall(f"{W}style[@{W}type='paragraph'][@{W}default='1']")
        self.defaults = next(tree.iter(f"{W}rPrDefault"), tree)

    def chain(self, holder: Element, path: str) -> Iterator[Element]:
        """Yield an element's style, then the styles that it is based on."""
        name = value_of([holder], path)
        for _ in range(LONGEST_STYLE_CHAIN):
            if name is None or (style := self._by_id.get(name)) is None:
                return
            yield style
            name = value_of([style], "basedOn")


def _look(holders: list[Element]) -> str:
    size, colour = value_of(holders, "rPr/sz") or DEFAULT_SIZE, value_of(holders, "rPr/color") or ""
    look = f"font-size:{int(size) / 2}pt;" if size.isdecimal() else ""
    if re.fullmatch("[0-9A-Fa-f]{6}", colour):
        look += f"color:#{colour};"
    for path, css in (
        ("rPr/b", "font-weight:bold;"),
        ("rPr/i", "font-style:italic;"),
        ("rPr/dstrike", "text-decoration:line-through;"),
    ):
        if value_of(holders, path) in ("true", "1", "on"):
            look += css
    return look


def _heading_level(paragraph: Element, styles: list[Element]) -> int | None:
    """Return 0 for the document's title, 1 to 9 for a heading, and None for other text."""
    name = value_of(styles, "name") or value_of([paragraph], "pPr/pStyle") or ""
    if name.lower() in ("title", "标题", "標題"):
        return 0
    if found := re.fullmatch(r"(?:heading|标题|標題) ?([1-9])", name.lower()):
        return int(found[1])
    outline = value_of([paragraph, *styles], "pPr/outlineLvl") or ""
    return int(outline) + 1 if re.fullmatch("[0-8]", outline) else None
