"""Holding one's breath, and the stages of suffocating (窒息)."""

from fractions import Fraction
from itertools import accumulate
from operator import mul

from rulecalc.infinite_horror.damage import Health
from rulecalc.infinite_horror.dice import Check, attribute_bonus

ROUNDS_PER_STAMINA = 10
CHECKS_PER_DC = 4
SECONDS_PER_ROUND = 6
STAGES = ("昏迷", "瀕死", "死亡")
"""One a round when drowning, from the failed round; one each 15 minutes in stale air."""


def free_rounds(stamina: int) -> int:
    """Return how many rounds of held breath need no check."""
    return stamina * ROUNDS_PER_STAMINA


def breath_dc(stamina: int, round_number: int) -> int | None:
    """Return the DC in a round of held breath, counting from 1, or None while it is free."""
    checks = round_number - free_rounds(stamina)
    return 1 + (checks - 1) // CHECKS_PER_DC if checks > 0 else None


def stamina_check(stamina: int) -> Check:
    return Check(stamina, bonus=attribute_bonus(stamina))


def suffocate(health: Health, stage: int) -> Health:
    """Return the boxes at a stage from 1 to 3: filled with B, then all B to L, then all to A."""
    filled = health.intact + health.bashing
    by_stage = (
        Health(0, filled, health.lethal, health.aggravated),
        Health(0, 0, filled + health.lethal, health.aggravated),
        Health(0, 0, 0, health.boxes),
    )
    return by_stage[stage - 1]


class HeldBreath:
    """The odds of passing every check so far, for up to `checks` of them."""

    def __init__(self, check: Check, checks: int) -> None:
        self._pass_at = check.chances(checks // CHECKS_PER_DC + 1)
        # Each DC is multiplied in once and raised to its power later, as the fractions grow long.
        self._once_each: list[Fraction] = list(accumulate(self._pass_at[:-1], mul))

    def conscious_after(self, checks: int) -> Fraction:
        full_dcs, rest = divmod(max(checks, 0), CHECKS_PER_DC)
        return self._once_each[full_dcs] ** CHECKS_PER_DC * self._pass_at[full_dcs + 1] ** rest
