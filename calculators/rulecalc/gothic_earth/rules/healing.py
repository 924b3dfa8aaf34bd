"""Hit dice, the healer's kit, and what a blow does at 0 hit points (治疗与伤害)."""

from collections import Counter
from dataclasses import dataclass
from fractions import Fraction
from typing import Literal, Self

HitDie = Literal["d6", "d8", "d10", "d12"]
KitRuling = Literal["needed", "not-needed"]
DEVASTATING_DAMAGE = 10
LEAST_INJURY_DC = 15
STRESS_FOR_SAVED_INJURY = 1


def long_rest_hit_dice(level: int) -> int:
    """Return what a long rest returns to a character who has spent that many."""
    return max(1, level // 2)


def hit_dice_after_long_rest(level: int, left: int) -> int:
    return min(level, left + long_rest_hit_dice(level))


def hit_dice_regained(level: int, left: int | None) -> int:
    """Return what a long rest returns, or the most that it can if `left` is not known."""
    if left is None:
        return long_rest_hit_dice(level)
    return hit_dice_after_long_rest(level, left) - left


def kit_needed(long_rest: bool, ruling: KitRuling = "needed") -> bool:
    """Return whether spending hit dice takes one use of a healer's kit."""
    return not long_rest or ruling == "needed"


def is_devastating(damage: int, hit_points: int) -> bool:
    """A blow must bring hit points down to 0, so it cannot find them there."""
    return damage >= DEVASTATING_DAMAGE and 0 < hit_points <= damage


def injury_dc(damage: int) -> int:
    return max(LEAST_INJURY_DC, damage // 2)


def excess_damage(damage: int, hit_points: int) -> int:
    """Return the damage left over after 0 hit points."""
    return max(0, damage - hit_points)


def kills_outright(damage: int, hit_points: int, max_hit_points: int) -> bool:
    return excess_damage(damage, hit_points) >= max_hit_points


def heal(hit_points: int, healed: int, max_hit_points: int | None) -> int:
    total = hit_points + healed
    return total if max_hit_points is None else min(total, max_hit_points)


@dataclass(frozen=True)
class HealingDice:
    """Dice that each add `bonus`, and never heal less than nothing."""

    count: int
    sides: int
    bonus: int = 0

    @classmethod
    def of_hit_dice(cls, count: int, hit_die: HitDie, constitution: int) -> Self:
        return cls(count, int(hit_die.removeprefix("d")), constitution)

    def healed_by(self, face: int) -> int:
        return max(0, face + self.bonus)

    @property
    def least(self) -> int:
        return self.count * self.healed_by(1)

    @property
    def most(self) -> int:
        return self.count * self.healed_by(self.sides)

    @property
    def average(self) -> Fraction:
        return Fraction(self.count * sum(self._per_die()), self.sides)

    def chances(self) -> dict[int, Fraction]:
        """Return the chance of each total."""
        ways = Counter({0: 1})
        for _ in range(self.count):
            before, ways = ways, Counter()
            for healed in self._per_die():
                ways.update({total + healed: count for total, count in before.items()})
        return {total: Fraction(ways[total], self.sides**self.count) for total in sorted(ways)}

    def chance_of(self, wanted: int) -> Fraction:
        """Return the chance of healing at least so much."""
        return sum((odds for total, odds in self.chances().items() if total >= wanted), Fraction())

    def _per_die(self) -> list[int]:
        return [self.healed_by(face) for face in range(1, self.sides + 1)]
