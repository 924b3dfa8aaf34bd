"""What manoeuvres (戰鬥動作) add to an attack, or take from a defence."""

ALL_OUT_DICE = 2
ALL_OUT_DEFENSE = -2
MOST_AIM_DICE = 3
AIM_RANGE_UNITS = 3
PRONE_MELEE_DEFENSE = -4
PRONE_RANGED_DODGE = 4


def charge_dice(meters: int, strength: int, own_defense: int) -> int:
    """Return the dice that a straight run gains. The charger loses as much defence."""
    return max(min(meters, strength, own_defense), 0)


def aim_dice(rounds: int) -> int:
    return min(rounds, MOST_AIM_DICE)
