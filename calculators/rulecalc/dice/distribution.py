"""The exact chance of each total of a dice expression."""

from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from math import gcd, prod

from rulecalc.dice.expression import Expression

MOST_DICE = 200
MOST_TOTALS = 10_000


@dataclass(frozen=True)
class Distribution:
    totals: range
    ways: tuple[int, ...]
    """How many throws give each of `totals`."""
    throws: int

    def chance(self, least: int, most: int) -> Fraction:
        """Return the chance of a total from `least` to `most`."""
        first = max(0, -((self.totals.start - least) // self.totals.step))
        stop = max(0, (most - self.totals.start) // self.totals.step + 1)
        return Fraction(sum(self.ways[first:stop]), self.throws)


def totals(expression: Expression) -> range:
    step = gcd(*(dice.times for dice in expression.dice))
    return range(expression.minimum, expression.maximum + 1, step)


def count_totals(expression: Expression) -> int:
    """Return `len(totals)`, which Python refuses to give for a vast range."""
    return (expression.maximum - expression.minimum) // totals(expression).step + 1


# A roll asks twice in a row: once to throw, and once for the odds of what was thrown.
@lru_cache(maxsize=4)
def distribution(expression: Expression) -> Distribution:
    span = totals(expression)
    ways = [1]
    # A die is as likely to fall short of its mean as to pass it, so a sign only moves the totals.
    for dice in sorted(expression.dice, key=lambda dice: dice.sides * abs(dice.times)):
        for _ in range(dice.count):
            ways = _with_die(ways, dice.sides, abs(dice.times) // span.step)
    throws = prod(dice.sides**dice.count for dice in expression.dice)
    return Distribution(span, tuple(ways), throws)


def _with_die(ways: list[int], sides: int, stride: int) -> list[int]:
    """Add a die whose faces are `stride` apart, as a running sum over a window of its width."""
    width = sides * stride
    running = ways + [0] * (width - stride)
    for index in range(stride, len(running)):
        running[index] += running[index - stride]
    return [upto - before for upto, before in zip(running, [0] * width + running, strict=False)]
