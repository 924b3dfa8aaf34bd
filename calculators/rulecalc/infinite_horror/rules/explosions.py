"""How overlapping explosions add up (重合爆炸), and tying them into one (集束爆炸物)."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate
from typing import Literal, Self

Step = Literal["consume", "multiple"]
BundleDc = Literal["finished", "single"]

CAP_MULTIPLE = 5


def threshold(base: int, increase: int, step: Step) -> int:
    """Return the sum that the other explosions must reach to raise the base by `increase`."""
    if step == "multiple":
        return increase * (base + increase - 1)
    return sum(range(base, base + increase))


@dataclass(frozen=True)
class Overlap:
    """The strongest explosion, raised by the sum of the others."""

    base: int
    others: tuple[int, ...]
    step: Step
    increase: int

    @classmethod
    def of(cls, damages: Sequence[int], step: Step) -> Self:
        base, *others = sorted(damages, reverse=True)
        total, cap = sum(others), CAP_MULTIPLE * max(others, default=0)
        increase = 0
        while increase < cap and threshold(base, increase + 1, step) <= total:
            increase += 1
        return cls(base, tuple(others), step, increase)

    @property
    def damage(self) -> int:
        return self.base + self.increase

    @property
    def charges(self) -> int:
        return 1 + len(self.others)

    @property
    def ceiling(self) -> int:
        """The most that any number of the strongest charge can do."""
        return self.base + CAP_MULTIPLE * self.base

    @property
    def next_needs(self) -> int | None:
        """The further sum that gives another +1, unless the charge is alone or the cap is met."""
        if not self.others or self.increase == CAP_MULTIPLE * self.others[0]:
            return None
        return self.sum_for(self.damage + 1) - sum(self.others)

    def sum_for(self, damage: int) -> int:
        """Return what the others must add up to for so much damage."""
        return threshold(self.base, max(damage - self.base, 0), self.step)


def charges_needed(overlap: Overlap, target: int) -> int | None:
    """Return the fewest charges that reach a target: those given, then more of the strongest."""
    if target > overlap.ceiling:
        return None
    needed = overlap.sum_for(target)
    if target <= overlap.damage:
        sums = accumulate(overlap.others, initial=0)
        return next(count for count, total in enumerate(sums, start=1) if total >= needed)
    # Even with the sum in hand, it takes one more strong charge to lift the cap.
    return overlap.charges + max(-((sum(overlap.others) - needed) // overlap.base), 1)


def bundling_dc(overlap: Overlap, ruling: BundleDc) -> int:
    return overlap.damage if ruling == "finished" else overlap.base
