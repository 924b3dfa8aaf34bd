"""One script's text as what sets it apart from another's, so that a site holds the words once.

web/search/respelling.js is the other end.
"""

import re

from rulebook.conversion import fold

# JavaScript counts each of these as two, so offsets would drift.
_TWO_UNITS = re.compile(r"[\U00010000-\U0010ffff]")

Respelling = str | list[int | str] | None
"""A whole text, or where it differs from the other when folded: offset, character, offset, …"""


def respelling(known: str | None, wanted: str | None) -> Respelling:
    """None stands for a text that one script lacks, as when it cuts a page into fewer passages."""
    if known is None or wanted is None or len(known) != len(wanted):
        return wanted
    if _TWO_UNITS.search(known + wanted):
        return wanted
    guess = fold(known)
    if guess == wanted:
        return []
    pairs = enumerate(zip(guess, wanted, strict=True))
    return [part for at, (guessed, right) in pairs if guessed != right for part in (at, right)]
