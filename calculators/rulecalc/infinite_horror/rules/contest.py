"""An opposed check (對抗): the other side's successes are the DC."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Literal

from rulecalc.infinite_horror.rules.dice import Check
from rulecalc.infinite_horror.rules.opposed import chance_to_lead

BlankTie = Literal["passes", "fails"]
Side = Check | None
"""None cannot roll, and so has no successes."""


@dataclass(frozen=True)
class Contest:
    win: Fraction
    lose: Fraction
    blank: Fraction
    """The chance that neither side has a success."""

    @property
    def tie(self) -> Fraction:
        return 1 - self.win - self.lose

    def chance(self, blank_tie: BlankTie) -> Fraction:
        return self.win + self.tie - (self.blank if blank_tie == "fails" else 0)


def contest(actor: Side, target: Side) -> Contest:
    blank = (1 - _scores(actor)) * (1 - _scores(target))
    return Contest(_leads(actor, target), _leads(target, actor), blank)


def passes(successes: int, target_successes: int, blank_tie: BlankTie) -> bool:
    return successes >= target_successes and (successes > 0 or blank_tie == "passes")


def _scores(side: Side) -> Fraction:
    return side.chance(1) if side else Fraction(0)


def _leads(side: Side, rival: Side) -> Fraction:
    return chance_to_lead(side, rival, 1) if side and rival else _scores(side)
