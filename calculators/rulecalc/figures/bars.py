"""A bar chart in which some bars stand out."""

from dataclasses import KW_ONLY, dataclass
from fractions import Fraction
from typing import Literal

from rulecalc.core.text import Message
from rulecalc.figures.picture import Picture

MOST_BARS = 100


@dataclass(frozen=True)
class Bar:
    label: int | Message
    value: int | Fraction
    """Zero or more."""
    highlighted: bool = False


@dataclass(frozen=True)
class BarChart(Picture):
    """One bar or more. Highlighted bars are solid, and the rest are hollow.

    Past `MOST_BARS`, only every so many are drawn, and the chart says so.
    """

    title: Message
    bars: tuple[Bar, ...]
    _: KW_ONLY
    axis: Message = ""
    """What the bars' labels count."""
    style: Literal["", "%"] = ""
    highlight: Message = ""
    """What the highlighted bars mean."""
