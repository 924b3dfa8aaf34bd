"""Health boxes, and what damage does to them (生命值)."""

from dataclasses import dataclass
from typing import Literal, Self

State = Literal["unhurt", "light", "serious", "dying", "dead"]
Collapse = Literal["staggering", "unconscious", "worsening"]
Kind = Literal["B", "L", "A"]
STAY_CONSCIOUS_DC = 1


@dataclass(frozen=True)
class Health:
    """How many boxes hold each kind of damage."""

    intact: int
    bashing: int = 0
    lethal: int = 0
    aggravated: int = 0

    @classmethod
    def of(cls, boxes: int, bashing: int = 0, lethal: int = 0, aggravated: int = 0) -> Self:
        """Raises ValueError if the boxes cannot hold this damage."""
        held = bashing + lethal + aggravated
        if held > boxes:
            raise ValueError(f"{boxes} boxes cannot hold {held} damage")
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

    @property
    def collapse(self) -> Collapse | None:
        """With no intact box, the worst damage held decides, until a box is intact again.

        Only B: a 耐力 check before each turn, or fall unconscious. L: unconscious.
        A: unconscious, and `worsened` each round.
        """
        if self.intact or self.state == "dead":
            return None
        if self.aggravated:
            return "worsening"
        return "unconscious" if self.lethal else "staggering"

    @property
    def rounds_to_live(self) -> int | None:
        """How many rounds of worsening turn the last box to A."""
        return self.bashing + self.lethal if self.collapse == "worsening" else None

    def worsened(self, rounds: int = 1) -> "Health":
        """Return the boxes some rounds later. While worsening, one more turns to A each round."""
        return self.take(aggravated=rounds) if self.collapse == "worsening" else self

    def take(self, bashing: int = 0, lethal: int = 0, aggravated: int = 0) -> "Health":
        """Return the boxes after new damage, applied lightest first."""
        return self._hit("B", bashing)._hit("L", lethal)._hit("A", aggravated)

    def resized(self, boxes: int) -> "Health":
        """Return the same damage on more or fewer boxes. The least hurt are removed first."""
        aggravated = min(self.aggravated, boxes)
        lethal = min(self.lethal, boxes - aggravated)
        bashing = min(self.bashing, boxes - aggravated - lethal)
        return Health.of(boxes, bashing, lethal, aggravated)

    def points_until(self, kind: Kind) -> tuple[int | None, int]:
        """Return how much more damage of a kind brings dying, if that comes first, and death."""
        # A box takes three B points to go from intact to A, two L points, or one A point.
        dying, dead = {
            "B": (2 * self.intact + self.bashing, 3 * self.intact + 2 * self.bashing + self.lethal),
            "L": (self.intact + self.bashing, 2 * self.intact + self.bashing + self.lethal),
            "A": (self.intact + self.bashing, self.intact + self.bashing + self.lethal),
        }[kind]
        return dying if 0 < dying < dead else None, dead

    def _hit(self, kind: Kind, points: int) -> "Health":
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
