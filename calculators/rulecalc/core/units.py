"""The units that a number may be typed in."""

from collections.abc import Mapping
from fractions import Fraction

# Each measure's units: their spellings, and their size. Feet stand apart from metres, since
# games round the one to the other in their own ways.
_MEASURES: tuple[Mapping[tuple[str, ...], int], ...] = (
    {
        ("毫米", "公釐", "公厘", "mm"): 1,
        ("公分", "厘米", "釐米", "cm"): 10,
        ("米", "公尺", "m"): 1000,
        ("公里", "千米", "km"): 1_000_000,
    },
    {("秒", "s"): 1, ("分鐘", "分钟", "分", "min"): 60, ("小時", "小时", "h", "hr"): 3600},
    {("公斤", "千克", "kg"): 1, ("噸", "吨", "公噸", "公吨"): 1000},
    {("立方米", "立方公尺", "m3", "m³"): 1},
    {("英尺", "尺", "呎", "ft"): 1},
    {("度", "°"): 1},
    {("輪", "轮"): 1},
    {("級", "级"): 1},
    {("點", "点"): 1},
    {("顆", "颗", "個", "个"): 1},
    {("發", "发"): 1},
)


def worth_in(unit: str) -> dict[str, Fraction]:
    """Return each spelling that a field in `unit` takes, with how many of `unit` it makes."""
    for measure in _MEASURES:
        sizes = {spelling: size for group, size in measure.items() for spelling in group}
        if unit in sizes:
            return {spelling: Fraction(size, sizes[unit]) for spelling, size in sizes.items()}
    return {unit.lower(): Fraction(1)} if unit else {}
