"""Works out how an element's text looks, from its tag, its attributes and the page's own CSS."""

import re
from functools import lru_cache
from typing import Any

from rulebook.importer.model import Style

TAGS: dict[str, dict[str, Any]] = {
    **{tag: {"bold": True} for tag in ("b", "strong", "dt", "summary", "caption")},
    **{tag: {"italic": True} for tag in ("i", "em", "cite", "var")},
    **{tag: {"struck": True} for tag in ("s", "strike", "del")},
    **{tag: {"code": True} for tag in ("code", "kbd", "samp")},
    **{tag: {"shift": tag} for tag in ("sup", "sub")},
}
FONT_POINTS = (7.5, 10, 12, 13.5, 18, 24, 36)
NAMED_POINTS = dict(
    zip(("x-small", "small", "medium", "large", "x-large", "xx-large"), FONT_POINTS, strict=False)
)
UNIT_POINTS = {"pt": 1, "px": 0.75, "rem": 12}
COLOURS = {"blue": "#0000ff", "red": "#ff0000", "maroon": "#800000", "navy": "#000080"}
BLACK = ("black", "#000000", "#000", "windowtext", "auto", "rgb(0,0,0)")
_PROPERTY = re.compile(
    r"(?<![-\w])(font-size|font-weight|font-style|color|text-decoration|vertical-align)"
    r"\s*:\s*([^;!}]+)"
)


def restyle(style: Style, tag: str, attributes: dict[str, str | None], css: str) -> Style:
    """Return the style inside an element, given the style around it."""
    if tag == "a" and (link := (attributes.get("href") or "").strip()):
        style = style._replace(link=link)
    elif tag == "font":
        css = f"color:{attributes.get('color') or ''};{_font_size(attributes.get('size'))};{css}"
    elif tag == "big":
        css = f"font-size:120%;{css}"
    return _styled(style, tag, css)


def _font_size(size: str | None) -> str:
    if not (found := re.fullmatch(r"([-+]?)(\d)", (size or "").strip())):
        return ""
    step = int(found[0]) + (3 if found[1] else 0)
    return f"font-size:{FONT_POINTS[min(max(step, 1), 7) - 1]}pt"


@lru_cache(maxsize=4096)
def _styled(style: Style, tag: str, css: str) -> Style:
    changes = dict(TAGS.get(tag, {}))
    for name, raw in _PROPERTY.findall(css.lower()):
        value = "".join(raw.split())
        if name == "font-size":
            changes["points"] = _points(value, style.points)
        elif name == "font-weight":
            changes["bold"] = value in ("bold", "bolder", "600", "700", "800", "900")
        elif name == "font-style":
            changes["italic"] = value in ("italic", "oblique")
        elif name == "color":
            changes["colour"] = "" if value in BLACK else COLOURS.get(value, value)
        elif "line-through" in value:
            changes["struck"] = True
        elif value in ("super", "sub"):
            changes["shift"] = "sup" if value == "super" else "sub"
    return style._replace(**changes)


def _points(size: str, inherited: float) -> float:
    if not (found := re.fullmatch(r"(\d{0,4}\.?\d{1,4})(pt|px|rem|em|%)", size)):
        return NAMED_POINTS.get(size, inherited)
    scale = {**UNIT_POINTS, "em": inherited, "%": inherited / 100}[found[2]]
    return float(found[1]) * scale or inherited
