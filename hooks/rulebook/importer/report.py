"""What an import made, what it left out, and what deserves a look."""

from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal, NamedTuple

EXCERPT_LENGTH = 24
# Ends a refusal that names an option, since build, bundle and serve import with none.
HOW_TO_SETTLE = "run `rulebook import PATH -o BOOK` with that option, then use `--book BOOK`"


class Note(NamedTuple):
    file: Path
    line: int  # 0 for the file as a whole
    kind: Literal["made", "left out", "check", "read as"]
    text: str
    last_line: int = 0

    def __str__(self) -> str:
        place = f":{self.line}" if self.line else ""
        if self.last_line > self.line:
            place += f"-{self.last_line}"
        # A file's own words must not be able to send commands to the terminal.
        words = f"{self.file}{place}: {self.kind}: {self.text}"
        return "".join(character if character.isprintable() else " " for character in words)


@dataclass
class Report:
    output: Path
    notes: list[Note] = field(default_factory=list)

    def about(self, file: Path) -> "FileNotes":
        return FileNotes(file, self.notes)

    def lines(self) -> list[str]:
        """Return the pages, then what was left out or needs a look, then the totals."""
        made, left_out, to_check = (
            sorted({note for note in self.notes if note.kind == kind})
            for kind in ("made", "left out", "check")
        )
        pages = "1 page" if len(made) == 1 else f"{len(made)} pages"
        encodings = Counter(note.text for note in self.notes if note.kind == "read as")
        tally = ", ".join(f"{count} as {name}" for name, count in encodings.most_common())
        return [
            *map(str, made + left_out + to_check),
            *([f"Text files read: {tally}."] if tally else []),
            f"Imported {pages} into {self.output}: "
            f"{len(left_out)} left out, {len(to_check)} to check.",
        ]


@dataclass(frozen=True)
class FileNotes:
    """Adds notes on one file to a report."""

    file: Path
    notes: list[Note]

    def made(self, line: int, text: str) -> None:
        self.notes.append(Note(self.file, line, "made", text))

    def left_out(self, line: int, text: str, last_line: int = 0) -> None:
        self.notes.append(Note(self.file, line, "left out", text, last_line))

    def read_as(self, encoding: str) -> None:
        self.notes.append(Note(self.file, 0, "read as", encoding))

    def check(self, line: int, text: str) -> None:
        self.notes.append(Note(self.file, line, "check", text))


def excerpt(text: str) -> str:
    """Return the start of a text, quoted, for a note."""
    text = " ".join(text.split())
    return f'"{text[:EXCERPT_LENGTH]}…"' if len(text) > EXCERPT_LENGTH else f'"{text}"'
