"""The built-in conversion, which changes characters one for one.

OpenCC takes the longest phrase that it knows, even across two words: 被|发动 holds 被发, "loose
hair". So the text is cut into words, and each character is spelt by the first of these to apply:
a listed word, a context rule, OpenCC on the word alone, OpenCC on the whole passage.
"""

import re
from functools import cache, lru_cache
from itertools import accumulate

from rulebook.conversion.contexts import contexts
from rulebook.conversion.glossary import read_pairs
from rulebook.conversion.stock import stock_convert
from rulebook.conversion.words import cut_words, listed_words
from rulebook.support.scripts import Script

# NUL and lone surrogates do not survive the trip through a C library.
PASSAGE = re.compile("[^\0\ud800-\udfff]+")
ASTRAL = re.compile("[\U00020000-\U0003ffff]")
HAN = re.compile("[\u3400-\u9fff\uf900-\ufaff\U00020000-\U0003ffff]")


def read_as(text: str, target: Script) -> str:
    """Return `text` in the `target` script, at the same length."""
    if not HAN.search(text):
        return text
    read = _to_traditional if target == "zh-hant" else _to_simplified
    return PASSAGE.sub(lambda passage: read(passage[0]), text)


def _to_traditional(text: str) -> str:
    words = cut_words(text)
    listed = listed_words()
    cells = list(stock_convert(text, "zh-hant"))
    settled: set[int] = set()
    for word, end in zip(words, accumulate(map(len, words)), strict=True):
        start = end - len(word)
        if word in listed:
            cells[start:end] = listed[word]
            settled.update(range(start, end))
        elif len(word) > 1:
            cells[start:end] = _stock_word(word)
    return _apply_rules(text, "zh-hant", cells, words, settled)


def _to_simplified(text: str) -> str:
    stock = stock_convert(text, "zh-hans")
    # OpenCC simplifies rare characters to astral ones (魟 to U+2B689), which phones cannot draw.
    stock = ASTRAL.sub(lambda rare: text[rare.start()], stock).translate(_variants())
    # 著 is nearly always the particle 着, and cutting it as one shows where 穿著|名貴 parts.
    words = cut_words(stock.replace("著", "着"))
    return _apply_rules(text, "zh-hans", list(stock), words, settled=set())


@cache
def _variants() -> dict[int, str]:
    return {ord(old): new for old, new in read_pairs("variants.txt")}


@lru_cache(maxsize=100_000)
def _stock_word(word: str) -> str:
    return stock_convert(word, "zh-hant")


def _apply_rules(
    text: str, target: Script, cells: list[str], words: list[str], settled: set[int]
) -> str:
    rules = contexts(target)
    cuts = set(accumulate(map(len, words), initial=0))
    for index in rules.doubtful_places(text):
        if index not in settled:
            chosen = rules.choose(
                text, index, starts_word=index in cuts, ends_word=index + 1 in cuts
            )
            cells[index] = chosen or cells[index]
    return "".join(cells)
