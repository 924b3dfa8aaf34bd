"""A dice expression: a sum of dice and numbers, each of which may be multiplied."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction

PERCENTILE = 100
_TERM = re.compile(
    r"(?P<sign>[+-])"
    r"(?:(?P<count>[0-9]{0,9})d(?P<sides>[0-9]{1,9}|%)|(?P<number>[0-9]{1,9}))"
    r"(?:x(?P<times>[0-9]{1,9}))?"
)


@dataclass(frozen=True)
class Dice:
    count: int
    sides: int
    times: int = 1
    """What their sum is multiplied by. It is negative for dice that are taken away."""

    @property
    def ends(self) -> tuple[int, int]:
        least, most = sorted((self.count * self.times, self.count * self.sides * self.times))
        return least, most

    def __str__(self) -> str:
        return f"{self.count}d{self.sides}" + (f"×{abs(self.times)}" * (abs(self.times) != 1))


@dataclass(frozen=True)
class Expression:
    dice: tuple[Dice, ...]
    bonus: int

    @property
    def minimum(self) -> int:
        return self.bonus + sum(dice.ends[0] for dice in self.dice)

    @property
    def maximum(self) -> int:
        return self.bonus + sum(dice.ends[1] for dice in self.dice)

    @property
    def mean(self) -> Fraction:
        return Fraction(self.minimum + self.maximum, 2)

    def throw(self, die: Callable[[int], int]) -> list[list[int]]:
        """Return the faces of each term's dice."""
        return [[die(dice.sides) for _ in range(dice.count)] for dice in self.dice]

    def parts(self, faces: list[list[int]]) -> list[int]:
        """Return what each term adds to the total."""
        sums = [sum(shown) * dice.times for dice, shown in zip(self.dice, faces, strict=True)]
        return [*sums, self.bonus] if self.bonus else sums

    def __str__(self) -> str:
        terms = "".join(f"{'-' if dice.times < 0 else '+'}{dice}" for dice in self.dice)
        return terms.removeprefix("+") + (f"{self.bonus:+}" if self.bonus else "")


def read_expression(text: str) -> Expression | None:
    """Read lower-case, half-width text such as `2d6 + d4x10 - 1`. Return None for anything else."""
    if re.search(r"[0-9]\s+[0-9]", text):
        return None  # Such as `2d6 3`, which would otherwise run together as 2d63.
    rest = "".join(text.split())
    rest = rest if rest.startswith(("+", "-")) else f"+{rest}"
    terms = list(_TERM.finditer(rest))
    if "".join(term[0] for term in terms) != rest:
        return None
    dice, bonus = [], 0
    for term in terms:
        times = int(term["sign"] + (term["times"] or "1"))
        if term["number"]:
            bonus += int(term["number"]) * times
        else:
            sides = PERCENTILE if term["sides"] == "%" else int(term["sides"])
            dice.append(Dice(int(term["count"] or 1), sides, times))
    is_sound = dice and all(one.count and one.sides and one.times for one in dice)
    return Expression(tuple(dice), bonus) if is_sound else None
