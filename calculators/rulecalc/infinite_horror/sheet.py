"""A character's fixed figures. Each prefills the inputs that name it."""

from dataclasses import dataclass, replace
from typing import Annotated

from rulecalc.core import Input
from rulecalc.infinite_horror.common_inputs import ARMOR, HIGHEST_TRAIT, SIZE
from rulecalc.infinite_horror.rules.size import ADULT_SIZE, base_speed, health_boxes

_SIZE = replace(SIZE, hint="體積帶來的力量、敏捷增減，請算進上面的屬性。")
_EXTRA_BOXES = Input("額外生命值", 0, 900, hint="耐力 + 體積以外，由能力給的格數。")


@dataclass(frozen=True)
class Sheet:
    strength: Annotated[int, Input("力量", 0, HIGHEST_TRAIT, start="")]
    dexterity: Annotated[int, Input("敏捷", 0, HIGHEST_TRAIT, start="")]
    stamina: Annotated[int, Input("耐力", 1, HIGHEST_TRAIT, start="")]
    intelligence: Annotated[int | None, Input("智力", 0, HIGHEST_TRAIT)] = None
    athletics: Annotated[int, Input("運動", 0, HIGHEST_TRAIT)] = 0
    craft: Annotated[int, Input("手藝（爆炸物處理）", 0, HIGHEST_TRAIT)] = 0
    size: Annotated[int, _SIZE] = ADULT_SIZE
    armor: Annotated[int, ARMOR] = 0
    defense: Annotated[int | None, Input("基礎防禦", 0, 999)] = None
    extra_boxes: Annotated[int, _EXTRA_BOXES] = 0

    @property
    def boxes(self) -> int:
        return health_boxes(self.stamina, self.size) + self.extra_boxes

    @property
    def speed(self) -> int:
        return base_speed(self.strength, self.dexterity, self.size, self.armor)

    def derived(self) -> dict[str, int]:
        return {"boxes": self.boxes, "speed": self.speed}
