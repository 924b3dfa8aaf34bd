"""What a success is worth in each kind of jump (跳躍), and the inputs that decide it."""

from dataclasses import dataclass
from fractions import Fraction
from math import ceil
from typing import Annotated, Literal, Self

from rulecalc.core import Input, Message, Ruling, say

METERS_PER_SUCCESS = {
    "upright": Fraction("0.3"),
    "standing": Fraction("0.6"),
    "running": Fraction("1.2"),
}
FULL_RUN_UP = 3
DICE_PER_ARMOR = 2
LONGEST_GAP = 500
_NAMES = {"upright": "直立跳", "standing": "立地跳", "running": "助跑跳"}

Kind = Annotated[
    Literal["upright", "standing", "running"], Input("跳法", options=_NAMES, start="running")
]
RUN_UP = Input("助跑距離", 0, 9999, unit="米", hint="助跑跳至少要 3 米。")
HalvingRuling = Annotated[
    Literal["running", "all"],
    Ruling("沒有助跑時的減半", {"running": "只有助跑不足的助跑跳", "all": "直立跳和立地跳也減半"}),
]
UprightRuling = Annotated[
    Literal["distance", "height"],
    Ruling("直立跳的 0.3 米", {"distance": "是距離，高度取一半", "height": "是垂直往上的高度"}),
]


@dataclass(frozen=True)
class Technique:
    """A way of jumping, under the table's rulings. Lengths are metres for each success."""

    name: str
    distance: Fraction
    height: Fraction
    halved: bool

    @classmethod
    def of(
        cls, kind: Kind, run_up: Fraction, halving: HalvingRuling, upright: UprightRuling
    ) -> Self:
        meters = METERS_PER_SUCCESS[kind]
        halved = run_up < FULL_RUN_UP if kind == "running" else halving == "all"
        if kind == "upright" and upright == "height":
            return cls(_NAMES[kind], Fraction(0), meters, halved)
        return cls(_NAMES[kind], meters, meters / 2, halved)

    def counted(self, successes: int) -> int:
        return successes // 2 if self.halved else successes

    def needed(self, meters: Fraction, per_success: Fraction) -> tuple[int | None, Message]:
        """Return the successes that cover a length, or None if none do, and the reason."""
        if not per_success:
            return None if meters else 0, "依目前的裁定，直立跳垂直往上，沒有水平距離。"
        counted = ceil(meters / per_success)
        needed = counted * 2 if self.halved else counted
        return needed, say(
            "{name}每個成功 {each} 米，{meters} 米需要 {counted} 個成功{halved}。",
            name=self.name,
            each=per_success,
            meters=meters,
            counted=counted,
            halved=say("；沒有足夠的助跑，成功數減半，所以要 {needed} 個", needed=needed)
            if self.halved
            else "",
        )

    def working(self, successes: int) -> list[Message]:
        counted = self.counted(successes)
        steps: list[Message] = []
        if self.halved:
            template = "沒有 3 米的助跑，成功數減半：{successes} 個只算 {counted} 個。"
            steps.append(say(template, successes=successes, counted=counted))
        template = (
            "{name}：{counted} 個成功 × {each} 米 = {distance} 米；高度取一半，是 {height} 米。"
            if self.distance
            else "{name}垂直往上：{counted} 個成功 × {each} 米 = 高 {height} 米。"
        )
        distance, height = self.lengths(successes)
        each = self.distance or self.height
        values = {"counted": counted, "each": each, "distance": distance, "height": height}
        return [*steps, say(template, name=self.name, **values)]

    def lengths(self, successes: int) -> tuple[Fraction, Fraction]:
        """Return the distance and the height of a jump."""
        counted = self.counted(successes)
        return counted * self.distance, counted * self.height
