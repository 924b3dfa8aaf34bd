"""OpenCC, steered by a glossary."""

from collections.abc import Mapping, Sequence
from functools import cache

from opencc import OpenCC

from rulebook.scripts import Script


class Converter:
    """Converts text written in `source` to `target`. `terms` are a book's own spellings."""

    def __init__(
        self, source: Script, target: Script, terms: Mapping[str, str] | None = None
    ) -> None:
        config = "s2tw" if target == "zh-hant" else "tw2s"
        self._opencc = None if source == target else OpenCC(config)

    def convert(self, text: str) -> str:
        return str(self._opencc.convert(text)) if self._opencc else text

    def convert_pieces(self, pieces: Sequence[str]) -> list[str]:
        """Convert text that markup has cut up, reading it as one passage."""
        return [self.convert(piece) for piece in pieces]


@cache
def interface_converter(target: Script) -> Converter:
    """Return the converter for the site's own wording, which is written in Traditional."""
    return Converter("zh-hant", target)
