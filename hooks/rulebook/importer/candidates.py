"""Decodes bytes in one encoding, and scores how much of the result is everyday Chinese."""

import re
from collections import Counter
from functools import cache
from typing import NamedTuple

# Wrong readings of Chinese are at most about half everyday characters.
EVERYDAY_SHARE = 0.7
DAMAGE_SHARE = 0.02


class Candidate(NamedTuple):
    encoding: str
    text: str
    foreign: int  # characters that are not plain ASCII
    odd: int  # of those, the ones that everyday Chinese lacks
    damaged: int

    @property
    def whole(self) -> bool:
        return self.damaged <= max(DAMAGE_SHARE * self.foreign, self.foreign >= 10)

    @property
    def plausible(self) -> bool:
        return self.whole and self.foreign - self.odd >= EVERYDAY_SHARE * self.foreign


def read_as(data: bytes, encoding: str) -> Candidate:
    try:
        text, damaged = data.decode(encoding), 0
    except UnicodeError:
        if encoding == "cp950" and not (hong_kong := read_as(data, "big5hkscs")).damaged:
            return hong_kong._replace(encoding=encoding)
        text = data.decode(encoding, "replace")
        damaged = text.count("\ufffd")
    counts = Counter(re.sub(r"[\t\n\r -~]+", "", text.rstrip("\0\x1a")))
    odd = sum(count for character, count in counts.items() if character not in _everyday())
    return Candidate(encoding, text, counts.total(), odd, damaged)


@cache
def _everyday() -> frozenset[str]:
    """Return the first level of GB 2312 and of Big5, with common punctuation."""
    pairs = [bytes((lead, trail)) for lead in range(0xA4, 0xD8) for trail in range(0x40, 0xFF)]
    simplified = (pair.decode("gb2312", "ignore") for pair in pairs if pair[0] >= 0xB0)
    traditional = (pair.decode("big5", "ignore") for pair in pairs if pair <= b"\xc6\x7e")
    marks = "\xa0\u3000\ufeff、。·‧•…—–─“”‘’「」『』《》〈〉【】×÷±°→○●◆◇■□★☆※"
    return frozenset((*simplified, *traditional, *marks, *map(chr, range(0xFF01, 0xFF5F))))
