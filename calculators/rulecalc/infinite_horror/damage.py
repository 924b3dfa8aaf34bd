"""Health boxes, and what damage does to them (生命值)."""

from dataclasses import dataclass
from typing import Literal, Self

from rulecalc.core import FieldError, Message, say
from rulecalc.figures import Boxes, BoxGroup

State = Literal["unhurt", "light", "serious", "dying", "dead"]
STATE_NAMES = {
    "unhurt": "完好",
    "light": "輕傷",
    "serious": "重傷",
    "dying": "瀕死",
    "dead": "死亡",
}


@dataclass(frozen=True)
class Health:
    """How many boxes hold each kind of damage."""

    intact: int
    bashing: int = 0
    lethal: int = 0
    aggravated: int = 0

    @classmethod
    def of(cls, boxes: int, bashing: int = 0, lethal: int = 0, aggravated: int = 0) -> Self:
        """Raises FieldError, naming `boxes`, if they cannot hold this damage."""
        held = bashing + lethal + aggravated
        if held > boxes:
            template = "已有的傷害共 {held} 格，超過了生命值 {boxes}。"
            raise FieldError("boxes", say(template, held=held, boxes=boxes))
        return cls(boxes - held, bashing, lethal, aggravated)

    @property
    def boxes(self) -> int:
        return self.intact + self.bashing + self.lethal + self.aggravated

    @property
    def state(self) -> State:
        if self.aggravated == self.boxes:
            return "dead"
        if not self.intact and not self.bashing:
            return "dying"
        if self.lethal or self.aggravated:
            return "serious"
        return "light" if self.bashing else "unhurt"

    def take(self, bashing: int = 0, lethal: int = 0, aggravated: int = 0) -> "Health":
        """Return the boxes after new damage, applied lightest first."""
        return self._hit("B", bashing)._hit("L", lethal)._hit("A", aggravated)

    def resized(self, boxes: int) -> "Health":
        """Return the same damage on more or fewer boxes. The least hurt are removed first."""
        aggravated = min(self.aggravated, boxes)
        lethal = min(self.lethal, boxes - aggravated)
        bashing = min(self.bashing, boxes - aggravated - lethal)
        return Health.of(boxes, bashing, lethal, aggravated)

    def summary(self) -> Message:
        return say("{bashing}B {lethal}L {aggravated}A，完好 {intact} 格", **vars(self))

    def figure(self, title: Message) -> Boxes:
        groups = (
            BoxGroup("惡性", self.aggravated, "A", "danger"),
            BoxGroup("嚴重", self.lethal, "L", "warn"),
            BoxGroup("衝擊", self.bashing, "B", "mild"),
            BoxGroup("完好", self.intact),
        )
        return Boxes(title, groups)

    def _hit(self, kind: Literal["B", "L", "A"], points: int) -> "Health":
        """Points take intact boxes, then worsen B boxes, then turn L boxes to A."""
        on_intact = min(points, self.intact)
        held = {"B": self.bashing, "L": self.lethal, "A": self.aggravated}
        held[kind] += on_intact
        on_bashing = min(points - on_intact, held["B"])
        held["B"] -= on_bashing
        held["L" if kind == "B" else "A"] += on_bashing
        on_lethal = min(points - on_intact - on_bashing, held["L"])
        held["L"] -= on_lethal
        held["A"] += on_lethal
        return Health(self.intact - on_intact, held["B"], held["L"], held["A"])
