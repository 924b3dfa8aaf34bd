"""The exact odds of one check against another."""

from fractions import Fraction
from itertools import accumulate
from math import comb

from rulecalc.infinite_horror.rules.dice import SIDES, Check


def chance_to_lead(check: Check, rival: Check, margin: int) -> Fraction:
    """Return the chance that `check` has at least `margin` (0 or more) successes over `rival`.

    It is the endless sum, over y, of P(rival = y) P(check >= y + margin), or of term[y] z^y at
    z = 1/100. Past the bonuses, term[y] is ratio^y times a polynomial of degree below `order`.
    So multiplying the series by (1 - ratio z)^order leaves only its first `length` powers.
    """
    order = check.dice + rival.dice
    ratio = check.adding_faces * rival.adding_faces
    length = order + max(check.counted_bonus, rival.counted_bonus) + 2
    ours, theirs = check.ways(length + margin), rival.ways(length)
    terms = [(SIDES * theirs[y] - theirs[y + 1]) * ours[y + margin] for y in range(length)]

    base = SIDES * SIDES
    factor = (comb(order, power) * (-ratio) ** power for power in range(length))
    # The factor's value at z when cut after each power, times base to that power.
    cut_factors = list(accumulate(factor, lambda value, coefficient: value * base + coefficient))
    product = sum(term * cut for term, cut in zip(terms, reversed(cut_factors), strict=True))
    scale = base ** (length - 1) * rival.scale(1) * check.scale(margin)
    return Fraction(product * base**order, scale * (base - ratio) ** order)
