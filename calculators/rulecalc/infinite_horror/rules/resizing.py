"""Growing and shrinking (體型改變), and squeezing (壓縮體積)."""

from rulecalc.infinite_horror.rules.health import Health
from rulecalc.infinite_horror.rules.ranks import legendary_rank
from rulecalc.infinite_horror.rules.size import size_modifiers, size_steps

SQUEEZE_EFFECTS = ("none", "minus-one", "no-defense", "impossible")
"""By size lost, from 0. The last holds for any more."""


def resized_health(health: Health, size: int, new_size: int) -> Health:
    return health.resized(health.boxes + new_size - size)


def speed_changes(size: int, new_size: int, dexterity: int | None) -> dict[str, int]:
    """Speed follows size, the 力量 and 敏捷 that come with it and, if 敏捷 is known, its rank."""
    old, new = size_modifiers(size), size_modifiers(new_size)
    nimbler = new.dexterity - old.dexterity
    rank = 0
    if dexterity is not None:
        rank = legendary_rank(dexterity + nimbler) - legendary_rank(dexterity)
    return {
        "size": new_size - size,
        "strength": new.strength - old.strength,
        "dexterity": nimbler,
        "rank": rank,
    }


def resized_speed(speed: int, size: int, new_size: int, dexterity: int | None) -> int:
    return max(speed + sum(speed_changes(size, new_size, dexterity).values()), 0)


def gear_penalty(size: int, new_size: int) -> int:
    """Return the dice lost, as 0 or less, with gear that kept the old size."""
    return -size_steps(new_size, usual=size)


def squeeze_effect(size_lost: int) -> str:
    return SQUEEZE_EFFECTS[min(size_lost, len(SQUEEZE_EFFECTS) - 1)]
