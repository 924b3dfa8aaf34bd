"""The d20 behind every check and save, with exact odds. A natural 1 or 20 is nothing special."""

from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from typing import Literal

from rulecalc.core import BotCommand, Die, Message, Roll, Rolled, say

SIDES = 20
FACES = range(1, SIDES + 1)
Edge = Literal["", "advantage", "disadvantage"]

_EDGE_NAMES = {"": "", "advantage": "（优势，两颗取高）", "disadvantage": "（劣势，两颗取低）"}
_EDGE_NOTES = {
    "": "",
    "advantage": "优势：.r 指令会掷出两个结果，取较高的一个。",
    "disadvantage": "劣势：.r 指令会掷出两个结果，取较低的一个。",
}
_KEPT_DICE = {"": "1d20", "advantage": "2d20kh1", "disadvantage": "2d20kl1"}


def bot_commands(dotted: str, bare: str) -> tuple[BotCommand, ...]:
    """Return one roll in the notations of the two families of dice bot."""
    return (BotCommand("Dice!、SealDice、OlivaDice", f".r {dotted}"), BotCommand("HKTRPG", bare))


def signed(modifier: int) -> str:
    """Return a modifier as it follows dice."""
    return f"{modifier:+}" if modifier else ""


@dataclass(frozen=True)
class D20:
    modifier: int = 0
    advantage: bool = False
    disadvantage: bool = False
    reasons: tuple[Message, ...] = ()
    """What the rules have done to it."""

    def changed(
        self,
        reason: Message,
        *,
        modifier: int = 0,
        advantage: bool = False,
        disadvantage: bool = False,
    ) -> "D20":
        return D20(
            self.modifier + modifier,
            self.advantage or advantage,
            self.disadvantage or disadvantage,
            (*self.reasons, reason),
        )

    @property
    def edge(self) -> Edge:
        """Advantage and disadvantage cancel, however many sources each has."""
        if self.advantage == self.disadvantage:
            return ""
        return "advantage" if self.advantage else "disadvantage"

    def chance(self, dc: int) -> Fraction:
        """Return the chance of a total of `dc` or more."""
        single = Fraction(sum(face + self.modifier >= dc for face in FACES), SIDES)
        if self.edge == "advantage":
            return 1 - (1 - single) ** 2
        return single**2 if self.edge else single

    def needed(self, dc: int) -> int | None:
        """Return the lowest face that passes, if any does."""
        return next((face for face in FACES if face + self.modifier >= dc), None)

    def totals(self) -> dict[int, Fraction]:
        """Return the chance of each total."""
        totals = (face + self.modifier for face in FACES)
        return {total: self.chance(total) - self.chance(total + 1) for total in totals}

    def notation(self) -> Message:
        return say("d20{modifier:+}{edge}", modifier=self.modifier, edge=_EDGE_NAMES[self.edge])

    def explanations(self) -> tuple[Message, ...]:
        if self.advantage and self.disadvantage:
            return (*self.reasons, "优势和劣势互相抵消，只掷一颗 d20。")
        return self.reasons

    def steps(self, name: Message, dc: int) -> tuple[Message, ...]:
        """Return the working of this roll, called `name`, against a DC."""
        needed = self.needed(dc)
        if needed is None:
            odds: Message = "掷出 20 也不够，必定失败"
        elif needed == 1:
            odds = "掷出 1 也够，必定成功"
        else:
            odds = say(
                "骰面至少要 {needed}，成功率 {chance:%}", needed=needed, chance=self.chance(dc)
            )
        step = say(
            "{name} DC {dc}：掷 {die}，{odds}。", name=name, die=self.notation(), dc=dc, odds=odds
        )
        return (*self.explanations(), step)

    def roll(self, name: Message, fills: str, dc: int | None = None) -> Roll:
        """Return a roll whose total goes to the input named by `fills`."""

        def throw(face_of: Callable[[int], int]) -> Rolled:
            faces = [face_of(SIDES) for _ in range(2 if self.edge else 1)]
            kept = max(faces) if self.edge == "advantage" else min(faces)
            total = kept + self.modifier
            shown = Die(kept, "success" if dc is not None and total >= dc else "")
            dice = tuple(
                shown if index == faces.index(kept) else Die(face, "dropped")
                for index, face in enumerate(faces)
            )
            summary = say(
                "{name}：{parts:sum} = {total}", name=name, parts=(kept, self.modifier), total=total
            )
            return Rolled(dice, summary, {fills: total})

        bonus = signed(self.modifier)
        # Not every bot that takes .r can keep the lower die, but each can roll twice.
        repeat = "2#" if self.edge else ""
        commands = bot_commands(f"{repeat}1d20{bonus}", f"{_KEPT_DICE[self.edge]}{bonus}")
        return Roll(say("掷{name}", name=name), throw, commands, _EDGE_NOTES[self.edge])


def passes(total: int | None, dc: int) -> bool | None:
    """Return whether a rolled total passes, or None before the roll."""
    return None if total is None else total >= dc
