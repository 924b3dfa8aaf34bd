"""Reads a field's value as the number that a list sorts it by."""

import re
from collections.abc import Sequence
from unicodedata import normalize

from rulecalc.dice.expression import read_expression

_DICE = re.compile(r"[0-9]*d[0-9]+(?: ?[+-] ?[0-9]+(?:d[0-9]+)?)*")
_NUMBER = re.compile(
    r"[$¥€£约約]? ?([+-]?(?:[0-9]{1,3}(?:,[0-9]{3}){1,4}(?![0-9])|[0-9]{1,15})(?:\.[0-9]+)?)"
    r"(?:(?<=\b1)[/⁄]([2-8])(?![0-9]))? ?([万萬亿億]?)"
)
_SCALES = {"": 1, "万": 10**4, "萬": 10**4, "亿": 10**8, "億": 10**8}
_DIGITS = "零一二三四五六七八九"
_NUMERAL = re.compile(f"第?(?:([{_DIGITS}])?(十))?([{_DIGITS}])?")


def numbers_of(values: Sequence[str]) -> list[float | None]:
    """Return the number that each value starts with, or None. Dice count as their mean."""
    numerals = {value: _numeral(value) for value in values}
    # 一環, 二環 and 三環 are numbers, but a lone 一般 is a word.
    is_counted = len(set(numerals.values()) - {None}) > 1
    numbers = {value: _number(value) for value in numerals}
    return [numerals[v] if is_counted and numbers[v] is None else numbers[v] for v in values]


def _number(value: str) -> float | None:
    plain = normalize("NFKC", value).lower().replace("−", "-").replace("–", "-")
    if (dice := _DICE.match(plain)) and (expression := read_expression(dice[0])):
        return float(expression.mean)
    if not (found := _NUMBER.match(plain)):
        return None
    return float(found[1].replace(",", "")) / int(found[2] or 1) * _SCALES[found[3]]


def _numeral(value: str) -> int | None:
    found = _NUMERAL.match(value)
    if not found or not any(found.groups()):
        return None
    tens = _DIGITS.index(found[1] or "一") if found[2] else 0
    return 10 * tens + _DIGITS.index(found[3] or "零")
