"""What the table screen asks of Python, and gets back. See `rulecalc.border`.

The page holds the characters and the fight, so each request brings what it is about.
"""

from typing import Literal, NotRequired, TypedDict

from rulecalc.border import Asked


class Figures(TypedDict):
    sheet: dict[str, str]
    state: dict[str, str]


class Snapshot(Figures):
    prefill: dict[str, str]


class Report(TypedDict):
    headline: str
    steps: list[str]
    warnings: list[str]


class AtTable(Asked):
    game: str
    rulings: NotRequired[dict[str, str]]
    inputs: NotRequired[dict[str, str]]
    seed: NotRequired[str]


class CharacterRequest(AtTable):
    op: Literal["table"]
    action: Literal["create", "draft", "show", "edit", "adjust", "event"]
    """`create` and `draft` take only `inputs`. The others are about `character`."""
    character: NotRequired[Figures]
    foe: NotRequired[bool]
    event: NotRequired[str]
    name: NotRequired[str]
    """The new name that an edit gives it, in place of `was`."""
    was: NotRequired[str]


class CharacterReply(TypedDict, total=False):
    refused: str
    """Why the game does not allow the stored character."""
    character: Snapshot
    report: Report
    gauges_html: str
    status_html: str
    tables_html: str
    hints: dict[str, str]
    offered: list[str]


class Member(Figures):
    name: str
    foe: bool


class Place(TypedDict):
    id: str
    initiative: int
    ties: list[int]


class Turns(TypedDict):
    round: int
    """0 until initiative is set."""
    order: list[Place]
    turn: str
    """Whose it is, or empty."""
    acted: list[str]
    """Those whose turn in this round is over."""
    waiting: list[str]
    """Those who began their turn in this round, and put it off."""
    absent: list[str]
    """The saved characters who sit this fight out."""


class FightRequest(AtTable):
    op: Literal["fight"]
    action: Literal["show", "plan", "act", "add", "initiative", "next", "leave", "join", "end"]
    members: dict[str, Member]
    turns: Turns
    name: NotRequired[str]
    """The game's action to plan or do."""
    actor: NotRequired[str]
    targets: NotRequired[list[str]]


class Row(TypedDict):
    id: str
    name: str
    foe: bool
    out: bool
    initiative: int | None
    health: str
    offered: list[str]


class FightReply(TypedDict, total=False):
    rows: list[Row]
    rows_html: str
    labels: dict[str, dict[str, str]]
    problems: dict[str, str]
    """What is wrong with a plan's inputs. Its labels are still given."""
    headline: str
    plan_html: str
    report: Report
    turns: Turns
    changed: dict[str, Snapshot | None]
    """By id. None is a foe that has left."""
    names: dict[str, str]
    """The names of new foes, by id."""
    kept: Member
    """The foe that was added, for another time."""
