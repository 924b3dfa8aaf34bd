"""What each grade of manoeuvrability allows in the air (飛行機動性)."""

from dataclasses import dataclass
from fractions import Fraction
from math import ceil


@dataclass(frozen=True)
class Grade:
    defense: Fraction
    """The share of base defence that is left."""
    turn_per_action: int | None
    climb_angle: int | None
    must_keep_moving: bool

    def flying_defense(self, base_defense: int) -> int:
        return int(base_defense * self.defense)

    def turn_actions(self, degrees: Fraction) -> int:
        return ceil(degrees / self.turn_per_action) if self.turn_per_action else 0

    def least_move(self, speed: Fraction) -> int:
        return speed // 2 if self.must_keep_moving else 0

    def meters_between_turns(self, size: int) -> int:
        return size if self.must_keep_moving else 0


GRADES = {
    "clumsy": Grade(Fraction(1, 4), turn_per_action=45, climb_angle=30, must_keep_moving=True),
    "average": Grade(Fraction(1, 2), turn_per_action=90, climb_angle=45, must_keep_moving=True),
    "good": Grade(Fraction(3, 4), turn_per_action=180, climb_angle=60, must_keep_moving=False),
    "perfect": Grade(Fraction(1), turn_per_action=None, climb_angle=None, must_keep_moving=False),
}
