"""Reads and sets the properties in Word's XML."""

from lxml import etree
from lxml.etree import _Element as Element

W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
M = "{http://schemas.openxmlformats.org/officeDocument/2006/math}"


def _path(short: str) -> str:
    return "/".join(W + step for step in short.split("/"))


def value_of(holders: list[Element], path: str) -> str | None:
    """Return a property from the first holder that sets it."""
    for holder in holders:
        if (found := holder.find(_path(path))) is not None:
            return found.get(f"{W}val", "true")
    return None


def set_value(holder: Element, path: str, value: str) -> None:
    for step in path.split("/"):
        found = holder.find(W + step)
        holder = etree.SubElement(holder, W + step) if found is None else found
    holder.set(f"{W}val", value)


def text_run(text: str) -> Element:
    run = etree.Element(f"{W}r")
    etree.SubElement(run, f"{W}t").text = text
    return run
