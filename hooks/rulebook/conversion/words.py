"""Cuts Simplified text into words, knowing the vocabulary of role-playing games."""

from functools import cache
from typing import TYPE_CHECKING

from rulebook.conversion.glossary import read_lines
from rulebook.conversion.stock import stock_convert

if TYPE_CHECKING:
    from rjieba import Jieba


@cache
def listed_words() -> dict[str, str]:
    """Return the Traditional spelling of each word in `words.txt`, by its Simplified spelling."""
    words = [word for line in read_lines("words.txt") for word in line]
    return {stock_convert(word, "zh-hans"): word for word in words}


@cache
def _segmenter() -> "Jieba":
    # Importing rjieba loads its dictionary, which a command that converts nothing should not pay.
    from rjieba import Jieba

    segmenter = Jieba()
    for word in listed_words():
        segmenter.add_word(word, None, None)
    return segmenter


def cut_words(text: str) -> list[str]:
    """Return pieces that join to `text`. A character in no known word stands alone."""
    return _segmenter().cut(text, hmm=False)
