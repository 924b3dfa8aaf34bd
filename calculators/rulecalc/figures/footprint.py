"""The squares that a creature fills, and how far it reaches, seen from above."""

from dataclasses import dataclass
from fractions import Fraction

from rulecalc.figures.picture import Picture


@dataclass(frozen=True)
class Footprint(Picture):
    side: int
    """How many squares wide the creature is."""
    reach: int | Fraction
    """Metres from its edge."""
    square: int | Fraction
    """How many metres a square is drawn as."""
    at_least: bool = False
    """The figures are minimums."""
