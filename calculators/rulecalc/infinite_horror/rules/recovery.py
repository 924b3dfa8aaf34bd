"""Healing (恢復): the rest that it takes, and the price of 主神修復."""

from typing import Literal

AttributeRest = Literal["night", "day"]

HOUR = 60
DAY = 24 * HOUR
REST_MINUTES = {"bashing": 15, "lethal": 2 * DAY, "aggravated": 7 * DAY}
ATTRIBUTE_REST_MINUTES: dict[AttributeRest, int] = {"night": 8 * HOUR, "day": DAY}
POINTS_PER_REPAIR = 200
WHOLE_BODY_POINTS = 1000


def rest_minutes(
    bashing: int, lethal: int, aggravated: int, attribute_damage: int, ruling: AttributeRest
) -> dict[str, int]:
    """Return the rest that each harm takes. They add up, since only one heals at a time."""
    return {
        "bashing": bashing * REST_MINUTES["bashing"],
        "lethal": lethal * REST_MINUTES["lethal"],
        "aggravated": aggravated * REST_MINUTES["aggravated"],
        "attribute_damage": attribute_damage * ATTRIBUTE_REST_MINUTES[ruling],
    }


def repair_points(
    aggravated: int, attribute_damage: int, condition_points: int, organs: int
) -> dict[str, int]:
    """Return the 獎勵點 that each harm costs. B and L are free."""
    return {
        "aggravated": aggravated * POINTS_PER_REPAIR,
        "attribute_damage": attribute_damage * POINTS_PER_REPAIR,
        "condition_points": condition_points * POINTS_PER_REPAIR,
        "organs": organs * POINTS_PER_REPAIR,
    }
