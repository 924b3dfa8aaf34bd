"""Renders the site's templates, whose wording is written once, in Traditional."""

from functools import cache
from pathlib import Path
from urllib.parse import quote

import material
from jinja2 import Environment, FunctionLoader, StrictUndefined
from markupsafe import Markup

from rulebook.books.model import calculator_anchor
from rulebook.conversion.converter import wording
from rulebook.support.markup import with_scrolling_tables
from rulebook.support.scripts import Script

_TEMPLATES = Path(__file__).parent / "templates"
MATERIAL_ICONS = Path(material.__file__).parent / "templates" / ".icons"


def render(name: str, script: Script, /, **context: object) -> Markup:
    return Markup(_environment(script).get_template(name).render(script=script, **context))


@cache
def _environment(script: Script) -> Environment:
    environment = Environment(
        loader=FunctionLoader(lambda name: wording((_TEMPLATES / name).read_text("utf-8"), script)),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.globals["icon"] = _icon
    environment.filters["anchor"] = calculator_anchor
    environment.filters["segment"] = lambda name: quote(name, safe="")
    environment.filters["prose"] = lambda html: Markup(with_scrolling_tables(html))
    return environment


@cache
def _icon(name: str) -> Markup:
    svg = (MATERIAL_ICONS / f"{name}.svg").read_text("utf-8").strip()
    return Markup(svg.replace("<svg", '<svg class="rb-icon" aria-hidden="true"', 1))
