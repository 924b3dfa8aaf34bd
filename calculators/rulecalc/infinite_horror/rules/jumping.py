"""What a success is worth in each kind of jump (跳躍)."""

from dataclasses import dataclass
from fractions import Fraction
from math import ceil
from typing import Literal, Self

JumpKind = Literal["upright", "standing", "running"]
Halving = Literal["running", "all"]
Upright = Literal["distance", "height"]

METERS_PER_SUCCESS = {
    "upright": Fraction("0.3"),
    "standing": Fraction("0.6"),
    "running": Fraction("1.2"),
}
FULL_RUN_UP = 3
DICE_PER_ARMOR = 2


def armor_dice(armor: int) -> int:
    return armor * DICE_PER_ARMOR


@dataclass(frozen=True)
class Technique:
    """A way of jumping, under the table's rulings. Lengths are metres for each success."""

    kind: JumpKind
    distance: Fraction
    height: Fraction
    halved: bool

    @classmethod
    def of(cls, kind: JumpKind, run_up: Fraction, halving: Halving, upright: Upright) -> Self:
        meters = METERS_PER_SUCCESS[kind]
        halved = run_up < FULL_RUN_UP if kind == "running" else halving == "all"
        if kind == "upright" and upright == "height":
            return cls(kind, Fraction(0), meters, halved)
        return cls(kind, meters, meters / 2, halved)

    def counted(self, successes: int) -> int:
        return successes // 2 if self.halved else successes

    def lengths(self, successes: int) -> tuple[Fraction, Fraction]:
        """Return the distance and the height of a jump."""
        counted = self.counted(successes)
        return counted * self.distance, counted * self.height

    def successes_needed(self, meters: Fraction, per_success: Fraction) -> int | None:
        """Return the successes that cover a length, or None if none do."""
        if not per_success:
            return None if meters else 0
        counted = ceil(meters / per_success)
        return counted * 2 if self.halved else counted
