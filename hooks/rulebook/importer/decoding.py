"""Turns bytes into text, and refuses to guess between encodings that both read as Chinese.

Big5 decodes as GB18030 without an error, and labels are often wrong, so each reading is judged by
how much of it is everyday Chinese. charset-normalizer reads marks and labels and recognises
Western text, but does not say when two Chinese readings tie, as they can on a short page.
"""

import codecs
import re
from contextlib import suppress

from charset_normalizer import from_bytes
from charset_normalizer.utils import any_specified_encoding, identify_sig_or_bom

from rulebook.importer.candidates import DAMAGE_SHARE, Candidate, read_as
from rulebook.importer.limits import UnreadableError
from rulebook.importer.report import HOW_TO_SETTLE, FileNotes
from rulebook.support.errors import RulebookError

# People label a file with the name that they know, and fill it from that name's superset.
SUPERSETS = {"gb2312": "gb18030", "gbk": "gb18030", "big5": "cp950", "utf-8-sig": "utf-8"}
CHINESE = ("gb18030", "cp950")
UTF_16 = ("utf-16-le", "utf-16-be")
FLAG_NAMES = {"cp950": "big5"}
# A reading wins outright when its rival has this many more odd characters.
CLEAR_LEAD = 2
_CONTROLS = re.compile(r"[\x00-\x08\x0e-\x1f\x7f-\x84\x86-\x9f\ufeff\u200b\ufffe\uffff]")
_LINE_END = re.compile(r"\r\r\n|\r\n?|[\x0b\x85\u2028\u2029]")


class UnclearEncodingError(RulebookError):
    """Two encodings fit equally well."""


def encoding_named(name: str) -> str:
    """Return Python's name for the encoding that --encoding gives."""
    try:
        known = codecs.lookup(name).name
        "text".encode(known).decode(known, "replace")
    except (LookupError, ValueError):
        raise RulebookError(
            f"--encoding {name}: no such encoding; try utf-8, utf-16, gb18030 or big5"
        ) from None
    return SUPERSETS.get(known, known)


class Decoder:
    """Decodes the files of one book, learning from the clear ones for the sake of the rest."""

    def __init__(self, given: str | None, *, many_files: bool) -> None:
        self._given = encoding_named(given) if given else None
        self._many_files = many_files
        self._seen: set[str] = set()

    def decode(self, data: bytes, notes: FileNotes, *, like_others: bool = False) -> str:
        """Return the text with plain line ends. `like_others` lets other files settle a doubt."""
        reading = self._choose(data, like_others)
        unpadded = reading.text.rstrip("\0")
        if unpadded.count("\0") > DAMAGE_SHARE * len(unpadded):
            raise UnreadableError(f"it is not text; if it is, give --encoding: {HOW_TO_SETTLE}")
        text = _CONTROLS.sub("", _LINE_END.sub("\n", reading.text)).replace("\f", " ")
        if reading.damaged:
            for number, line in enumerate(text.split("\n"), 1):
                if "\ufffd" in line:
                    notes.check(number, f"bytes that are not {_flag(reading)} show as \ufffd")
        return text

    def _choose(self, data: bytes, like_others: bool) -> Candidate:
        marked, _ = identify_sig_or_bom(data[:4])
        if marked and marked != "utf_7" and (reading := read_as(data, marked)).whole:
            return reading
        fitting = _fitting(data)
        if self._given:
            return self._as_given(data, self._given, fitting)
        if len(fitting) == 1:
            self._seen.add(fitting[0].encoding)
            return fitting[0]
        label = _label(data)
        if not fitting:
            return _unusual(data, label)
        for hints in ({label}, self._seen if like_others else set()):
            if len(hinted := [each for each in fitting if each.encoding in hints]) == 1:
                return hinted[0]
        choices = " or ".join(
            f"--encoding {_flag(each)} ({_first_words(each.text)})" for each in fitting
        )
        raise UnclearEncodingError(f"the encoding is unclear; give {choices}: {HOW_TO_SETTLE}")

    def _as_given(self, data: bytes, given: str, fitting: list[Candidate]) -> Candidate:
        reading = read_as(data, given)
        clear = fitting[0] if len(fitting) == 1 else None
        if clear and reading.plausible and clear.encoding != "utf-8":
            clear = None
        # A folder may mix encodings, and the option is there for its doubtful files.
        if clear and self._many_files:
            return clear
        if not reading.whole or (clear and not reading.plausible):
            advice = f"--encoding {_flag(clear)}" if clear else "another --encoding"
            raise UnreadableError(f"it does not read as {_flag(reading)}; try {advice}")
        return reading


def _fitting(data: bytes) -> list[Candidate]:
    """Return the readings that make sense and that no other clearly beats."""
    if b"\0" in data.rstrip(b"\0") or data.endswith(b"\n\0"):
        wide = [each for name in UTF_16 if (each := read_as(data, name)).plausible]
        if wide:
            return [min(wide, key=lambda each: each.odd)]
    unicode = read_as(data, "utf-8")
    # A few GBK characters can pass for UTF-8, but only as two-byte letters.
    if unicode.whole and (unicode.plausible or re.search("[\u0800-\ufffc]", unicode.text)):
        return [unicode]
    readings = [each for name in CHINESE if (each := read_as(data, name)).plausible]
    if not unicode.damaged:
        is_western = not re.search("[^\0-\u017f]", unicode.text)
        return [unicode] if is_western else [unicode, *readings]
    if not readings:
        return [each for name in UTF_16 if (each := read_as(data, name)).plausible]
    fewest = min(each.odd + each.damaged for each in readings)
    return [each for each in readings if each.odd + each.damaged < fewest + CLEAR_LEAD]


def _unusual(data: bytes, label: str | None) -> Candidate:
    """Read a file that is not everyday Chinese: rare names, or English from Windows."""
    if label in CHINESE and not (labelled := read_as(data, label)).damaged:
        return labelled
    western = read_as(data, "cp1252")
    if not re.search(rb"[\x80-\xff]{3}", data) and from_bytes(data, cp_isolation=["cp1252"]):
        return western
    if label and label != "cp1252" and not (labelled := read_as(data, label)).damaged:
        return labelled
    raise UnreadableError(
        "it is not text in UTF-8, UTF-16, GB18030 or Big5; "
        f"if it is text, give --encoding: {HOW_TO_SETTLE}"
    )


def _label(data: bytes) -> str | None:
    with suppress(RulebookError):
        if name := any_specified_encoding(data):
            return encoding_named(name)
    return None


def _flag(reading: Candidate) -> str:
    return FLAG_NAMES.get(reading.encoding, reading.encoding)


def _first_words(text: str) -> str:
    return re.sub(r"[\x00-\x7f]", "", text)[:8]
