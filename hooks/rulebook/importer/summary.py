"""Groups a report's notes by kind, each with its count and what to do about it."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple, Protocol


class Told(Protocol):
    @property
    def kind(self) -> str: ...
    @property
    def text(self) -> str: ...


class Topic(NamedTuple):
    kind: str
    pattern: str
    title: str
    advice: str = ""
    is_routine: bool = False


# The most urgent first. A note belongs to the first topic that it fits.
TOPICS = (
    Topic("clash", "", "Edits to look over", "Your text is kept; open each place and settle it."),
    Topic("check", "encoding|bytes that", "Doubtful encodings", "If garbled, give --encoding."),
    Topic("check", "zh-han", "Pages in the other script", "Read them over in both scripts."),
    Topic("check", "^repeats line", "Repeated paragraphs", "Delete any that is a slip.", True),
    Topic("check", "^a link", "Links to a missing place", "They lead to the top of the page."),
    Topic("check", "", "Other things to check", "Compare each with its original."),
    Topic("left out", "^a link", "Links to files not imported", "Add the files to restore them."),
    Topic("left out", "^the picture", "Pictures not found", "Put them in the folder."),
    Topic("left out", "^site menu", "Menus and footers", "Make sure that none is a rule.", True),
    Topic("left out", "^a <|help viewer", "Scripts, frames and viewer pages", "", True),
    Topic("left out", "^an empty page|holds no text", "Empty pages", "", True),
    Topic("left out", "no imported page shows", "Pictures that no page shows", "", True),
    Topic("left out", "the importer reads", "Files of other formats", "Save any rules as .docx."),
    Topic("left out", "", "Other things left out", "If one is needed, mend it and import again."),
    Topic("removed", "", "Pages removed", "Each address shows a notice."),
    Topic("moved", "", "Pages moved or renamed", "Their addresses still work."),
    Topic("added", "", "Pages added"),
    Topic("changed", "", "Pages changed"),
    Topic("kept", "", "Edited files kept or merged"),
    Topic("made", ", matched to ", "Pages with the game's rules", "Compare the figures."),
    Topic("made", "", "Pages made", "", True),
)


def grouped(notes: Iterable[Told]) -> dict[Topic, list[str]]:
    groups: dict[Topic, list[str]] = {topic: [] for topic in TOPICS}
    for note in notes:
        for topic in TOPICS:
            if topic.kind == note.kind and re.search(topic.pattern, note.text):
                groups[topic].append(str(note))
                break
    return {topic: lines for topic, lines in groups.items() if lines}


def listing(groups: dict[Topic, list[str]], most: int | None = None) -> list[str]:
    """Return each group's heading and notes: all of them, or as many as fit in `most` lines."""
    shown = {topic: len(lines) for topic, lines in groups.items()}
    if most is not None and len(groups) + sum(shown.values()) > most:
        shown = _shares([it for it in groups.items() if not it[0].is_routine], most - len(groups))
    lines = []
    for topic, notes in groups.items():
        lines.append(f"{topic.title}: {len(notes):,}. {topic.advice}".strip())
        lines += [f"  {note}" for note in notes[: shown.get(topic, 0)]]
    return lines


def _shares(groups: Sequence[tuple[Topic, list[str]]], room: int) -> dict[Topic, int]:
    """Deal the lines out in turn, so that every group shows an example before any shows two."""
    turns = [topic for turn in range(room) for topic, notes in groups if turn < len(notes)][:room]
    return {topic: turns.count(topic) for topic, _ in groups}
