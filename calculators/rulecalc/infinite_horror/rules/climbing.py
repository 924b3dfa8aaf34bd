"""Climbing (攀爬), and clinging to a far larger creature (攀附)."""

from dataclasses import dataclass
from typing import Literal

from rulecalc.infinite_horror.rules.size import SIZE_CLASSES, size_class

Surface = Literal["slope", "knots", "ledges", "rock", "wall", "hands", "smooth"]

DICE_PER_ARMOR = 2
SURFACE_DICE = {
    "slope": 4,
    "knots": 2,
    "ledges": 0,
    "rock": -2,
    "wall": -4,
    "hands": -8,
    "smooth": -16,
}
CLASSES_LARGER = 2
MARGIN_TO_ACT = 4
DIRECTIONS = 8
"""The sides of the die that says which way a climber is thrown."""


def armor_dice(armor: int) -> int:
    return armor * DICE_PER_ARMOR


def action_penalty(surface: Surface) -> int:
    """Attacks, defence and reflexes take a surface's penalty, but never its bonus."""
    return min(SURFACE_DICE[surface], 0)


def can_cling(size: int, target_size: int) -> bool:
    ours, theirs = (SIZE_CLASSES.index(size_class(each)) for each in (size, target_size))
    return theirs - ours >= CLASSES_LARGER


def margin_to_hold(climber_acts: bool) -> int:
    """The acting side wins ties."""
    return 0 if climber_acts else 1


@dataclass(frozen=True)
class Grip:
    margin: int
    holds: bool
    may_act: bool | None
    thrown: int
    """Metres: one for each success that the climber fell short."""


def grip(successes: int, target_successes: int, climber_acts: bool) -> Grip:
    margin = successes - target_successes
    return Grip(
        margin,
        holds=margin >= margin_to_hold(climber_acts),
        may_act=margin >= MARGIN_TO_ACT if climber_acts else None,
        thrown=max(-margin, 0),
    )
