"""Gives a spreadsheet's cell the text that Excel shows for it."""

import re
from datetime import timedelta
from decimal import Decimal
from typing import Any

from xlfmt import format_value

# The formats that a file gives only by number, as Chinese Excel shows them.
_DAY, _MONTH, _DATE = 'm"月"d"日"', 'yyyy"年"m"月"', 'yyyy"年"m"月"d"日"'
LOCAL_FORMATS = {
    14: "yyyy/m/d",
    22: "yyyy/m/d h:mm",
    31: _DATE,
    30: "m-d-yy",
    **dict.fromkeys((27, 36, 50, 52, 57), _MONTH),
    **dict.fromkeys((28, 29, 51, 53, 54, 58), _DAY),
    **dict.fromkeys((32, 34, 55), "h:mm"),
    **dict.fromkeys((33, 35, 56), "h:mm:ss"),
}
_GENERAL = re.compile(r'("[^"]*")|General|G/通用格式', re.IGNORECASE)
SIGNIFICANT_DIGITS = 10


def shown_value(value: Any, code: str, *, from_1904: bool) -> str:
    if isinstance(value, timedelta):
        value = value / timedelta(days=1)
    if "[$-F800]" in code:  # The system's long date.
        code = _DATE
    if isinstance(value, int | float) and not isinstance(value, bool):
        # "General" depends on the column's width, so every digit that matters is asked for.
        rounded = Decimal(f"{value:.{SIGNIFICANT_DIGITS}g}")
        places = len(f"{rounded:f}".partition(".")[2])
        digits = "0." + "0" * places if places else "0"
        code = _GENERAL.sub(lambda found: found[1] or digits, code)
    return str(format_value(value, code, date1904=from_1904)).strip()
