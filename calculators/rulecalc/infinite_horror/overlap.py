"""How overlapping explosions add up (重合爆炸), for a blast and for a bundle."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated, Literal, Self

from rulecalc.core import Input, Message, Numbers, Ruling, say

CAP_MULTIPLE = 5
HIGHEST_DAMAGE = 5000
_MOST_STEPS_SHOWN = 6

Step = Literal["consume", "multiple"]
StepRuling = Annotated[
    Step,
    Ruling(
        "傷害每 +1 的代價",
        {"consume": "逐次扣除（4、9、15、22）", "multiple": "倍數門檻（4、10、18、28）"},
    ),
]
Damages = Annotated[
    Numbers,
    Input(
        "各爆炸物的傷害",
        1,
        HIGHEST_DAMAGE,
        start=Numbers((4, 4, 4, 4), "L"),
        hint="例如 4,4,6；五顆 4L 可以寫成 4Lx5。",
        most=300,
        suffixes="BLA",
    ),
]


def threshold(base: int, increase: int, step: Step) -> int:
    """Return the sum that the other explosions must reach to raise the base by `increase`."""
    if step == "multiple":
        return increase * (base + increase - 1)
    return sum(range(base, base + increase))


@dataclass(frozen=True)
class Overlap:
    base: int
    others: tuple[int, ...]
    step: Step
    increase: int

    @classmethod
    def of(cls, damages: Sequence[int], step: Step) -> Self:
        base, *others = sorted(damages, reverse=True)
        total, cap = sum(others), CAP_MULTIPLE * max(others, default=0)
        increase = 0
        while increase < cap and threshold(base, increase + 1, step) <= total:
            increase += 1
        return cls(base, tuple(others), step, increase)

    @property
    def damage(self) -> int:
        return self.base + self.increase

    @property
    def next_needs(self) -> int | None:
        """The further sum that gives another +1, unless the charge is alone or the cap is met."""
        if not self.others or self.increase == CAP_MULTIPLE * self.others[0]:
            return None
        return threshold(self.base, self.increase + 1, self.step) - sum(self.others)

    def working(self, letter: str) -> list[Message]:
        if not self.others:
            return ["只有一個爆炸物，傷害不變。"]
        steps: list[Message] = [
            say("以最高的 {base}{letter} 為基準。", base=self.base, letter=letter),
            say("其餘 {n} 個的傷害合計 {total}。", n=len(self.others), total=sum(self.others)),
        ]
        skipped = max(self.increase - _MOST_STEPS_SHOWN, 0)
        if skipped:
            template = "合計達到 {needed}，前 {n} 次提高讓傷害來到 {damage}{letter}。"
            skipped += 1
            steps.append(self._raise(template, skipped, letter))
        template = (
            "合計達到 {needed}（這一次用掉 {before}）：傷害提高到 {damage}{letter}。"
            if self.step == "consume"
            else "合計達到 {needed}（基準 {before} 的 {n} 倍）：傷害提高到 {damage}{letter}。"
        )
        steps += [self._raise(template, n, letter) for n in range(skipped + 1, self.increase + 1)]
        if self.next_needs is None:
            template = "增加量已達上限：次高的 {second} × 5 = {cap}。"
            steps.append(say(template, second=self.others[0], cap=self.increase))
        else:
            needed = sum(self.others) + self.next_needs
            template = "再 +1 要合計 {needed}，還差 {short}。"
            steps.append(say(template, needed=needed, short=self.next_needs))
        return steps

    def _raise(self, template: str, increase: int, letter: str) -> Message:
        return say(
            template,
            needed=threshold(self.base, increase, self.step),
            n=increase,
            before=self.base + increase - 1,
            damage=self.base + increase,
            letter=letter,
        )
