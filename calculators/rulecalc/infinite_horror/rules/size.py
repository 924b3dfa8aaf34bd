"""What follows from a creature's size (體積): its class, modifiers, health boxes and speed."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Literal

from rulecalc.infinite_horror.rules.ranks import cumulative, legendary_rank

ADULT_SIZE = 5
SIZE_PER_STEP = 2
FLAT_BOXES_PER_RANK = 2

LegendaryHealth = Literal["table", "flat"]


@dataclass(frozen=True)
class SizeClass:
    category: str
    smallest: int
    side: int
    """How many squares wide it is on the map."""
    reach: Fraction

    @property
    def squares(self) -> int:
        return self.side**2


SIZE_CLASSES = (
    SizeClass("tiny", 1, 1, Fraction(0)),
    SizeClass("small", 3, 1, Fraction(0)),
    SizeClass("medium", 5, 1, Fraction("1.6")),
    SizeClass("large", 8, 2, Fraction("3.2")),
    SizeClass("huge", 15, 3, Fraction("4.8")),
    SizeClass("gargantuan", 30, 4, Fraction("6.4")),
    SizeClass("colossal", 60, 6, Fraction("6.4")),
)


@dataclass(frozen=True)
class Modifiers:
    strength: int
    dexterity: int
    hit: int
    natural_defense: int
    dodge: int


def size_class(size: int) -> SizeClass:
    return next(found for found in reversed(SIZE_CLASSES) if size >= found.smallest)


def size_steps(size: int, usual: int | None = None) -> int:
    """Return how many full steps of 2 a size is from the usual one, in either direction."""
    return abs(size - (ADULT_SIZE if usual is None else usual)) // SIZE_PER_STEP


def size_modifiers(size: int, gear_resized: bool = False) -> Modifiers:
    """Gear that grew with its bearer does more damage, which cancels the penalty to hit."""
    n = size_steps(size)
    if size > ADULT_SIZE:
        hit = 0 if gear_resized else -n
        return Modifiers(strength=n, dexterity=0, hit=hit, natural_defense=n, dodge=-n)
    return Modifiers(strength=-n, dexterity=n, hit=0, natural_defense=0, dodge=n)


def legendary_boxes(stamina: int, ruling: LegendaryHealth = "table") -> int:
    rank = legendary_rank(stamina)
    return cumulative(rank) if ruling == "table" else FLAT_BOXES_PER_RANK * rank


def health_boxes(stamina: int, size: int, ruling: LegendaryHealth = "table") -> int:
    return stamina + size + legendary_boxes(stamina, ruling)


def base_speed(strength: int, dexterity: int, size: int, armor: int = 0) -> int:
    """Return metres a round. Heavy armour can stop a character, but not send them backwards."""
    return max(strength + dexterity + size + legendary_rank(dexterity) - armor, 0)
