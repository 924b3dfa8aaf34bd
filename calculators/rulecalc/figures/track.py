"""A short track of levels, with a marker on the current one."""

from dataclasses import KW_ONLY, dataclass

from rulecalc.core.text import Message
from rulecalc.figures.picture import Picture


@dataclass(frozen=True)
class Track(Picture):
    title: Message
    effects: tuple[Message, ...]
    """A word or two for each level, from 0, for up to a dozen. Equal neighbours share theirs."""
    level: int
    _: KW_ONLY
    previous: int | None = None
