"""A leap seen from the side, against the gap that it must clear."""

from dataclasses import dataclass
from fractions import Fraction

from rulecalc.figures.picture import Picture


@dataclass(frozen=True)
class Leap(Picture):
    """Lengths are metres. Distance and gap share a scale; a tall arc is flattened to fit."""

    distance: int | Fraction
    height: int | Fraction
    gap: int | Fraction | None = None
