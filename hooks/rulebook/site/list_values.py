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
# Lengths in metres, times in seconds, weights in kilograms and coins in gold. They need only be
# near enough to put 500 尺 before 1 里, and 10 分鐘 before 1 小時.
_UNITS = {
    spelling: size
    for spellings, size in {
        "厘米 公分 cm": 0.01, "尺 英尺 呎 ft": 0.3, "米 公尺 m": 1, "公里 千米 km": 1000,
        "里 英里 哩": 1600, "秒": 1, "轮 輪": 6, "分钟 分鐘": 60, "小时 小時": 3600,
        "天 日": 86400, "克 g": 0.001, "磅 lb": 0.45, "公斤 千克 kg": 1, "吨 噸": 1000,
        "cp 铜币 銅幣": 0.01, "sp 银币 銀幣": 0.1, "ep": 0.5, "gp 金币 金幣": 1, "pp": 10,
    }.items()
    for spelling in spellings.split()
}  # fmt: skip
_UNIT = re.compile(f"(?:{'|'.join(sorted(_UNITS, key=len, reverse=True))})(?![a-z])")
_DIGITS = "零一二三四五六七八九"
_NUMERAL = re.compile(f"第?(?:([{_DIGITS}])?(十))?([{_DIGITS}])?")


def numbers_of(values: Sequence[str]) -> list[float | None]:
    """Return the number that each value starts with, or None. Dice count as their mean."""
    numerals = {value: _numeral(value) for value in values}
    # 一環, 二環 and 三環 are numbers, but a lone 一般 is a word.
    is_counted = len(set(numerals.values()) - {None}) > 1
    amounts = {value: amount for value in numerals if (amount := _amount(value))}
    is_mixed = len({unit for _, unit in amounts.values()} - {None}) > 1
    numbers: dict[str, float | None] = dict(numerals) if is_counted else {}
    for value, (number, unit) in amounts.items():
        numbers[value] = number * unit if is_mixed and unit else number
    return [numbers.get(value) for value in values]


def _amount(value: str) -> tuple[float, float | None] | None:
    """Return the number that a value starts with, and the size of its unit if that is known."""
    plain = normalize("NFKC", value).lower().replace("−", "-").replace("–", "-")
    if (found := _DICE.match(plain)) and (expression := read_expression(found[0])):
        number = float(expression.mean)
    elif found := _NUMBER.match(plain):
        number = float(found[1].replace(",", "")) / int(found[2] or 1) * _SCALES[found[3]]
    else:
        return None
    unit = _UNIT.match(plain[found.end() :].lstrip())
    return number, _UNITS[unit[0]] if unit else None


def _numeral(value: str) -> int | None:
    found = _NUMERAL.match(value)
    if not found or not any(found.groups()):
        return None
    tens = _DIGITS.index(found[1] or "一") if found[2] else 0
    return 10 * tens + _DIGITS.index(found[3] or "零")
