"""Rows of boxes to tick off, such as health."""

from dataclasses import dataclass
from typing import Literal

from rulecalc.core.text import Message
from rulecalc.figures.picture import Picture

MOST_BOXES = 120


@dataclass(frozen=True)
class BoxGroup:
    name: Message
    count: int
    mark: str = ""
    """One letter, written in each box."""
    tone: Literal["hollow", "mild", "warn", "danger"] = "hollow"


@dataclass(frozen=True)
class Boxes(Picture):
    """Groups are drawn in order. Past `MOST_BOXES`, they become one strip, in proportion."""

    title: Message
    groups: tuple[BoxGroup, ...]
