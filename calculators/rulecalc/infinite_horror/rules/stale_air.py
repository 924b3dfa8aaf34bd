"""How long the air lasts in a sealed space, and what follows (緩慢窒息)."""

from fractions import Fraction
from itertools import pairwise
from operator import mul

from rulecalc.infinite_horror.rules.checks import stamina_check

MINUTES_PER_CUBIC_METER = 120
BOOK_VOLUME = 3
"""The book gives one case: so many cubic metres last one medium creature 6 hours."""
MINUTES_PER_CHECK = 15
HOPELESS = Fraction(1, 100)
"""Odds are followed until the chance of being conscious is below this."""


def safe_minutes(volume: Fraction, people: int) -> Fraction:
    return MINUTES_PER_CUBIC_METER * volume / people


def minutes_at_check(safe: Fraction, checks: int) -> Fraction:
    return safe + checks * MINUTES_PER_CHECK


def stale_air_damage(stamina: int, successes: int) -> int:
    """The DC is one's own 耐力, and each success short of it is a point of B."""
    return max(stamina - successes, 0)


def conscious_in_stale_air(stamina: int, boxes: int) -> list[Fraction]:
    """Return the chance of being conscious after 0, 1, 2... checks, until it is hopeless."""
    check = stamina_check(stamina)
    # Whole numbers over one denominator add far faster than fractions.
    scale = check.scale(stamina)
    at_most = [int(chance * scale) for chance in reversed(check.chances(stamina))]
    shortfall = [ways - fewer for fewer, ways in pairwise([0, *at_most])]
    by_damage = [1] + [0] * (boxes - 1)
    conscious = [Fraction(1)]
    while conscious[-1] >= HOPELESS:
        by_damage = [sum(map(mul, shortfall, by_damage[total::-1])) for total in range(boxes)]
        conscious.append(Fraction(sum(by_damage), scale ** len(conscious)))
    return conscious


def checks_to_faint(conscious: list[Fraction]) -> int:
    """Return the first check after which being unconscious is more likely than not."""
    return next(checks for checks, chance in enumerate(conscious) if chance < Fraction(1, 2))
