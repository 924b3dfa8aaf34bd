"""The fifth-edition facts that the setting assumes (SRD 5.1)."""

from typing import Literal

HIGHEST_LEVEL = 20

Ability = Literal["str", "dex", "con", "int", "wis", "cha"]
ABILITIES: dict[str, str] = {
    "str": "力量",
    "dex": "敏捷",
    "con": "体质",
    "int": "智力",
    "wis": "感知",
    "cha": "魅力",
}


def proficiency_bonus(level: int) -> int:
    return 2 + (level - 1) // 4
