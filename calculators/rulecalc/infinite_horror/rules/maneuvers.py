"""What manoeuvres (戰鬥動作) add to an attack, or take from a defence."""

from typing import Literal

from rulecalc.infinite_horror.rules.attack import Attack, is_close

Maneuver = Literal["none", "all-out", "charge", "aim-1", "aim-2", "aim-3"]

ALL_OUT_DICE = 2
ALL_OUT_DEFENSE = -2
MOST_AIM_DICE = 3
AIM_RANGE_UNITS = 3
AIM_ROUNDS: dict[Maneuver, int] = {"aim-1": 1, "aim-2": 2, "aim-3": 3}
PRONE_MELEE_DEFENSE = -4
PRONE_RANGED_DODGE = 4


def charge_dice(meters: int, strength: int, own_defense: int) -> int:
    """Return the dice that a straight run gains. The charger loses as much defence."""
    return max(min(meters, strength, own_defense), 0)


def aim_dice(rounds: int) -> int:
    return min(rounds, MOST_AIM_DICE)


def open_maneuvers(attack: Attack, run: int | None, own_defense: int) -> dict[Maneuver, int]:
    """Return the dice of each way to make this attack. With no `run`, a charge has room enough."""
    options: dict[Maneuver, int] = {"none": 0}
    if is_close(attack.kind):
        meters = attack.strength if run is None else run
        options["all-out"] = ALL_OUT_DICE
        options["charge"] = charge_dice(meters, attack.strength, own_defense)
    elif attack.kind != "thrown" and attack.units_away <= AIM_RANGE_UNITS:
        options |= {name: aim_dice(rounds) for name, rounds in AIM_ROUNDS.items()}
    return options
