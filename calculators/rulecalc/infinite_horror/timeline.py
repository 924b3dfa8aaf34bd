"""Lays out the odds of a hazard that lasts."""

from fractions import Fraction

from rulecalc.core import Message, say

HOPELESS = Fraction(1, 100)
"""A timeline ends once the chance of being conscious is below this."""
_MOST_ROWS = 12


def spaced(last: int) -> list[int]:
    """Return evenly spaced steps from 0 to `last`, few enough for a table on a phone."""
    return [*range(0, last, -(-last // _MOST_ROWS)), last]


def duration(amount: int | Fraction, small: str, large: str) -> Message:
    """Show seconds as minutes and seconds, or minutes as hours and minutes."""
    whole, rest = divmod(amount, 60)
    if whole and rest:
        return say(
            "{whole} {large} {rest} {small}", whole=whole, large=large, rest=rest, small=small
        )
    return say("{amount} {unit}", amount=whole or rest, unit=large if whole else small)
