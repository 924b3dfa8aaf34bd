"""Opening an energy pool that a character already has (能量池的重複開啟)."""

REPEAT_BONUSES = (5, 3, 1, 1)


def source_bonus(source: int) -> int:
    """Return the capacity that one source adds. The first, numbered 1, only opens the pool."""
    return REPEAT_BONUSES[source - 2] if 2 <= source < 2 + len(REPEAT_BONUSES) else 0


def repeat_bonus(sources: int) -> int:
    return sum(REPEAT_BONUSES[: sources - 1])
