"""Fanning a gun across a square of targets (扫射). Each saves against `basics.save_dc`."""

SQUARE_FEET = 10


def rounds_needed(capacity: int) -> int:
    """Return half of a full load, rounded up."""
    return (capacity + 1) // 2


def rounds_short(capacity: int, loaded: int) -> int:
    return max(0, rounds_needed(capacity) - loaded)
