"""Finds the picture that an <img> shows once its page's scripts have run."""

import re
from urllib.parse import parse_qs

from selectolax.lexbor import LexborHTMLParser, LexborNode

from rulebook.importer.model import Run, Style
from rulebook.importer.readers.beside import file_beside
from rulebook.importer.readers.html_tree import attribute
from rulebook.importer.readers.mathml import read_mathml, tex_as_html
from rulebook.importer.sources import Source

# Where a page that loads pictures late keeps the real address.
_LATE = re.compile(r"data-[\w-]*(?:src|srcset|original|lazy|echo|url)|(?:zoom)?file|original")
# A picture inside the page that is shorter than this only holds a place.
PLACEHOLDER_LENGTH = 400


def picture(node: LexborNode, style: Style, source: Source | None) -> Run:
    shown = attribute(node, "src").strip()
    # 语雀 exports an equation as a remote picture, with its TeX in the address.
    card = parse_qs(shown.partition("#")[2].replace("+", "%2B"))
    if card.get("card") == ["math"] and "code" in card:
        equation = LexborHTMLParser(tex_as_html(card["code"][0])).body
        return Run(read_mathml(equation) if equation else "", style)
    late = [name for name in node.attributes if _LATE.fullmatch(name)]
    sets = [
        node,
        *(node.parent.css("source") if node.parent and node.parent.tag == "picture" else ()),
    ]
    others = [_address(node, name) for name in late] + [_address(each, "srcset") for each in sets]
    if others := list(filter(None, others)):
        is_blank = not shown or (shown.startswith("data:") and len(shown) < PLACEHOLDER_LENGTH)
        choices = others if late or is_blank else [shown, *others]
        saved = (address for address in choices if file_beside(address, source))
        shown = next(saved, others[0] if is_blank else shown)
    # Obsidian gives the size after a bar.
    description = re.sub(r"\|\d+(?:x\d+)?$", "", " ".join(attribute(node, "alt").split()))
    return Run(description, style, shown)


def _address(node: LexborNode, name: str) -> str:
    value = attribute(node, name).strip()
    return value.partition(" ")[0].rstrip(",") if name.endswith("srcset") else value
