"""Works out where the program that wrapped a text was willing to break a line."""

import re
from collections import Counter

from rulebook.importer.readers.margin import Line, Margin, Pair, closes
from rulebook.importer.wording import HAN, has_han, is_short

CLOSERS = "，。、；：！？）」』》”,;)"
# What an editor keeps on one line: a word or a character, with the marks round it.
_WORD = re.compile(rf"[（「『《“(]*(?:[!-~]+|.)[{CLOSERS}]*")
_TAKES_NO_SPACE = re.compile(f"[{HAN}{CLOSERS}]")


class Breaking:
    """Some programs cut anywhere, some keep words whole, and some break at spaces if they can."""

    def __init__(self, lines: list[Line], pairs: list[Pair], margin: Margin) -> None:
        self._margin = margin
        unfinished = [(a, b) for a, b in pairs if not closes(a) and not is_short(a.text)]
        early = [(a, b) for a, b in unfinished if margin.room(a) > margin.measure(f" {b.text[0]}")]
        moved = sum(self._phrase_moved(*pair) for pair in early)
        self.at_spaces = moved > sum(self._phrase_cut(*pair) for pair in unfinished)
        self._anywhere = any(b.text[0] in CLOSERS for _, b in pairs) or not early
        spaced_ends = sum(line.ends_in_space for line in lines)
        cuts = self._anywhere and not self.at_spaces
        self._keeps_ends = cuts and 0 < spaced_ends < len(lines) / 2
        self._keeps_starts = self._keeps_ends or any(b.indent == " " for _, b in unfinished)
        gaps = Counter(re.findall(f"(?<=[{HAN}]) ?(?=\\d)", "\n".join(each.text for each in lines)))
        self._spaces_figures = gaps[" "] > gaps[""]

    def is_forced(self, line: Line, following: Line) -> bool:
        """Tell whether the start of the next line could not have fitted on this one."""
        start = following.text[0] if self._anywhere else _WORD.findall(following.text[:100])[0]
        if self._keeps_ends:
            had_space = line.ends_in_space
        else:
            had_space = not _TAKES_NO_SPACE.match(line.text[-1]) or not has_han(start[0])
        if following.indent == " " and self._anywhere:
            start, had_space = " ", False
        return self._margin.room(line) < had_space + self._margin.measure(start)

    def may_have_moved(self, line: Line, following: Line) -> bool:
        """Tell whether a line may stop early because a whole Chinese phrase went to the next."""
        after_hyphen = line.text[-1] == "-" and len(line.text) > 1
        return self.at_spaces and (after_hyphen or self._phrase_moved(line, following))

    def _phrase_moved(self, line: Line, following: Line) -> bool:
        phrase = self._margin.measure(following.text.split()[0])
        return 0 <= self._margin.room(line) <= phrase <= self._margin.width

    def _phrase_cut(self, line: Line, following: Line) -> bool:
        """Tell whether a full line stops inside a phrase that would have fitted on the next."""
        is_full = self._margin.room(line) < self._margin.measure(following.text[0])
        inside = has_han(line.text[-1]) and has_han(following.text[0])
        return is_full and inside and self._is_short_phrase(line, following)

    def _is_short_phrase(self, line: Line, following: Line) -> bool:
        phrase = line.text.split()[-1] + following.text.split()[0]
        return self._margin.measure(phrase) < self._margin.width

    def gap(self, line: Line, following: Line) -> str:
        """Return the space that the break took the place of, if there was one."""
        left, right = line.text[-1], following.text[0]
        if following.indent == " " or (self._keeps_ends and line.ends_in_space):
            return " "
        if left == "-" or right in CLOSERS:
            return ""
        had_room = self._margin.room(line) >= self._margin.measure(right)
        if self.at_spaces and (had_room or self._is_short_phrase(line, following)):
            return " "
        if self._anywhere and (had_room or self._keeps_starts):
            return " " if had_room else ""
        if left.isascii() and right.isascii():
            return " " if not self._anywhere or (left.islower() and right.isupper()) else ""
        beside_figure = has_han(left + right) and (left.isdigit() or right.isdigit())
        return " " if self._spaces_figures and (beside_figure or left == ".") else ""
