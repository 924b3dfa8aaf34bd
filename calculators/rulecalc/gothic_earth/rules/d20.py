"""The d20 behind every check and save, with exact odds. A natural 1 or 20 is nothing special."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Literal, Self

SIDES = 20
FACES = range(1, SIDES + 1)
Edge = Literal["", "advantage", "disadvantage"]


@dataclass(frozen=True)
class D20:
    modifier: int = 0
    advantage: bool = False
    disadvantage: bool = False

    def adjusted(
        self, *, modifier: int = 0, advantage: bool = False, disadvantage: bool = False
    ) -> Self:
        return replace(
            self,
            modifier=self.modifier + modifier,
            advantage=self.advantage or advantage,
            disadvantage=self.disadvantage or disadvantage,
        )

    @property
    def edge(self) -> Edge:
        """Advantage and disadvantage cancel, however many sources each has."""
        if self.advantage == self.disadvantage:
            return ""
        return "advantage" if self.advantage else "disadvantage"

    @property
    def dice(self) -> int:
        return 2 if self.edge else 1

    def kept(self, faces: Sequence[int]) -> int:
        return max(faces) if self.edge == "advantage" else min(faces)

    def chance(self, dc: int) -> Fraction:
        """Return the chance of a total of `dc` or more."""
        single = Fraction(sum(face + self.modifier >= dc for face in FACES), SIDES)
        if self.edge == "advantage":
            return 1 - (1 - single) ** 2
        return single**2 if self.edge else single

    def fail_chance(self, dc: int) -> Fraction:
        return 1 - self.chance(dc)

    def needed(self, dc: int) -> int | None:
        """Return the lowest face that passes, if any does."""
        return next((face for face in FACES if face + self.modifier >= dc), None)

    def totals(self) -> dict[int, Fraction]:
        """Return the chance of each total."""
        totals = (face + self.modifier for face in FACES)
        return {total: self.chance(total) - self.chance(total + 1) for total in totals}


def passes(total: int | None, dc: int) -> bool | None:
    """Return whether a rolled total passes, or None before the roll."""
    return None if total is None else total >= dc
