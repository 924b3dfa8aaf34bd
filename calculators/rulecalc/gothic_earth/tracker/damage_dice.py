"""Damage as people write it: 1d8+3, 2d6+1d4-1, or a plain number."""

import re
from collections import Counter

from rulecalc.core import FieldError, Message, Verbatim, say
from rulecalc.gothic_earth.d20 import signed
from rulecalc.gothic_earth.fields import MOST_POINTS
from rulecalc.gothic_earth.rules.combat import DamageDice
from rulecalc.table import Dice

MOST_PIPS = 600
"""The highest that the dice may add up to, which keeps the exact odds quick."""
_HALF_WIDTH = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)} | {0x2212: "-"}
_TERM = r"(\d{0,3})d([1-9]\d{0,2})"


def read_damage(typed: str, field: str) -> DamageDice:
    text = re.sub(r" ?([-+d]) ?", r"\1", " ".join(typed.translate(_HALF_WIDTH).lower().split()))
    if not re.fullmatch(rf"(?:{_TERM}|\d{{1,4}})(?:\+{_TERM}|[+-]\d{{1,4}})*", text):
        raise FieldError(field, say("看不懂「{typed}」，请写成 1d8+3。", typed=Verbatim(typed)))
    terms = re.findall(_TERM, text)
    dice = tuple(int(sides) for count, sides in terms for _ in range(int(count or 1)))
    bonus = sum(map(int, re.findall(r"-?\d+", re.sub(_TERM, "", text))))
    if sum(dice) > MOST_PIPS or bonus > MOST_POINTS:
        raise FieldError(field, say("太大了，骰子的点数合计最多 {most}。", most=MOST_PIPS))
    return DamageDice(dice, bonus)


def notation(damage: DamageDice) -> str:
    dice = "+".join(f"{count}d{sides}" for sides, count in Counter(damage.dice).items())
    return dice + signed(damage.bonus) if dice else str(damage.bonus)


def roll_damage(damage: DamageDice, dice: Dice) -> tuple[int, tuple[Message, ...]]:
    faces = tuple(map(dice, damage.dice))
    total = damage.total(sum(faces))
    template = "伤害 {dice}：掷出 {faces}，共 {total} 点。"
    step = say(template, dice=notation(damage), faces=faces, total=total)
    return total, (step,) if faces else ()
