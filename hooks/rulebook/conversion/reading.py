"""The built-in conversion, which changes characters one for one."""

import re

from rulebook.conversion.stock import stock_convert
from rulebook.scripts import Script

# NUL and lone surrogates do not survive the trip through a C library.
PASSAGE = re.compile("[^\0\ud800-\udfff]+")


def read_as(text: str, target: Script) -> str:
    """Return `text` in the `target` script, at the same length."""
    return PASSAGE.sub(lambda passage: stock_convert(passage[0], target), text)
