"""Fighting with whatever is at hand (隨手武器). The damage is always B."""

ATTACK_DICE = -2


def improvised_damage(hardness: int, size: int) -> int:
    return min(hardness, size)
