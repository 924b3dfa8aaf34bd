"""Gives the characters of symbol fonts their Unicode forms, so that × is not a blank box."""

from functools import cache

from mammoth.docx.dingbats import dingbats

# Word stores a symbol font's characters at these private codes, or as the letters on their keys.
PRIVATE_OFFSET = 0xF000


@cache
def symbol_table(font: str) -> dict[int, int]:
    """Return a table for `str.translate`, which is empty for an ordinary font."""
    return {
        offset + code: character
        for (name, code), character in dingbats.items()
        if name.lower() == font.strip("'\" ").lower() and code != ord(" ")
        for offset in (0, PRIVATE_OFFSET)
    }
