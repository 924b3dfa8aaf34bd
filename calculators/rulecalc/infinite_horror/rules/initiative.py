"""The order of a fight (先攻): 1d10 + 先攻, rolled once."""

from rulecalc.infinite_horror.rules.ranks import legendary_rank

INITIATIVE_SIDES = 10


def initiative(dexterity: int, composure: int) -> int:
    return dexterity + composure + legendary_rank(composure)


def order_key(total: int, composure: int, dexterity: int, tie_roll: int = 0) -> tuple[int, ...]:
    """Return a key that is highest for whoever acts first. A d10 settles a complete tie."""
    return total, composure, dexterity, tie_roll
