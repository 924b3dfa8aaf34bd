"""Falling (墜落): 1 L for each 3 m that the roll does not break."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Literal

from rulecalc.infinite_horror.rules.dice import Check

METERS_PER_POINT = 3
METERS_PER_SUCCESS = 2
MOST_DAMAGE = 20

FallStart = Literal["counted", "free"]


@dataclass(frozen=True)
class Fall:
    meters: Fraction
    absorb: int = 0
    start: FallStart = "counted"

    @property
    def free_meters(self) -> int:
        return METERS_PER_POINT if self.start == "free" else 0

    def meters_left(self, successes: int) -> Fraction:
        return max(self.meters - METERS_PER_SUCCESS * successes, Fraction(0))

    def unabsorbed(self, successes: int) -> int:
        counted = max(self.meters_left(successes) - self.free_meters, Fraction(0))
        return min(counted // METERS_PER_POINT, MOST_DAMAGE)

    def damage(self, successes: int) -> int:
        return max(self.unabsorbed(successes) - self.absorb, 0)

    def successes_to_avoid(self, damage: int) -> int:
        """Return the fewest successes that keep the damage below this, from 1."""
        if self.damage(0) < damage:
            return 0
        harmful = self.free_meters + METERS_PER_POINT * (damage + self.absorb)
        return (self.meters - harmful) // METERS_PER_SUCCESS + 1

    def chances(self, check: Check) -> list[Fraction]:
        """Return the chance of at least each damage, from 0 to the worst."""
        ways = check.ways(self.successes_to_avoid(1))
        needed = map(self.successes_to_avoid, range(1, self.damage(0) + 1))
        return [Fraction(1), *(1 - Fraction(ways[dc], check.scale(dc)) for dc in needed)]
