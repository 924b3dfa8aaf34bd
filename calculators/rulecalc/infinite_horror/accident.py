"""The exact odds of a check that shows more 1s than 10s, added dice included.

Every die of the pool shows some 10s and then one last face from 1 to 9. The 10s and the last faces
are independent, and only last faces can be 1s. So an accident has fewer 10s than dice, and the sum
over accidents is finite.
"""

from fractions import Fraction
from functools import lru_cache
from itertools import accumulate
from math import comb

from rulecalc.infinite_horror.dice import SIDES, Check

_LAST_FACE_HITS = 2
_LAST_FACE_BLANKS = 6


def accident_chance(check: Check, dc: int = 0) -> Fraction:
    """Return the chance that a 10-again check is an accident and still reaches `dc`."""
    # A chance die has the same accidents as one ordinary die: a first roll of 1, with no success.
    return _accident_with_hits(check.dice, check.hits_needed(dc))


# Each rival reading asks again, and most of them ask the same.
@lru_cache(maxsize=8)
def _accident_with_hits(dice: int, hits: int) -> Fraction:
    exactly = (comb(dice + tens - 1, tens) * SIDES ** (dice - tens) for tens in range(dice))
    fewer_tens_than = list(accumulate(exactly, initial=0))
    total = 0
    for ones in range(1, dice + 1):
        rest = dice - ones
        last_faces = comb(dice, ones) * _LAST_FACE_BLANKS**rest
        for last_hits in range(rest + 1):
            tens_needed = max(hits - last_hits, 0)
            if tens_needed < ones:
                total += last_faces * (fewer_tens_than[ones] - fewer_tens_than[tens_needed])
            last_faces *= (rest - last_hits) * _LAST_FACE_HITS
            last_faces //= (last_hits + 1) * _LAST_FACE_BLANKS
    return Fraction(total, SIDES ** (2 * dice))
