"""Reads MathML, and TeX by way of it."""

from html import escape

from latex2mathml.converter import convert
from selectolax.lexbor import LexborNode

from rulebook.importer import limits
from rulebook.importer.readers.formulas import Term, finished, fraction, root, row, scripted
from rulebook.importer.readers.html_tree import attribute

TAGS = frozenset({
    "annotation", "annotation-xml", "math", "menclose", "mfenced", "mfrac", "mi", "mn", "mo",
    "mover", "mpadded", "mphantom", "mroot", "mrow", "mspace", "msqrt", "mstyle", "msub",
    "msubsup", "msup", "mtable", "mtd", "mtext", "mtr", "munder", "munderover", "semantics",
})  # fmt: skip
_UNDRAWN = ("annotation", "annotation-xml", "mphantom")


def tex_as_html(tex: str) -> str:
    """Return TeX as MathML, or as it was typed if it cannot be read."""
    try:
        # To TeX, a bare % would begin a comment.
        return convert(tex.replace("\\%", "%").replace("%", "\\%").replace("<", "\\lt "))
    except Exception:  # The library's errors have no common base.
        return escape(tex)


def local_name(node: LexborNode) -> str:
    return (node.tag or "").rpartition(":")[2]


def read_mathml(node: LexborNode) -> str:
    return finished(row(_terms(node, 0)))


def _terms(node: LexborNode, depth: int) -> list[Term]:
    name = local_name(node)
    inner = [child for child in node.iter() if child.is_element_node]
    if name in _UNDRAWN:
        return []
    if not inner or depth > 4 * limits.BLOCK_DEPTH:
        return [Term(" " if name == "mspace" else node.text().strip())]
    terms = [_terms(child, depth + 1) for child in inner]
    parts = list(map(row, terms))
    match name, parts:
        case "mfrac", [top, bottom] if attribute(node, "linethickness") not in ("0", "0pt", "0px"):
            return [fraction(top, bottom)]
        case "msup" | "mover", [base, above]:
            return [scripted(base, above=above)]
        case "msub" | "munder" | "msubsup" | "munderover", [base, *scripts]:
            return [scripted(base, *scripts[:2])]
        case "mroot", [base, degree]:
            return [root(base, degree)]
        case "msqrt", _:
            return [root(row(term for each in terms for term in each))]
        case "mfenced", _:
            marks = {"open": "(", "separators": ",", "close": ")", **node.attributes}
            inside = (marks["separators"] or "")[:1].join(parts)
            return [Term(f"{marks['open'] or ''}{inside}{marks['close'] or ''}")]
        case "mtable" | "mtr" | "mfrac", _:
            return [Term(("; " if name == "mtable" else ", ").join(parts))]
    return [term for each in terms for term in each]
