"""What a game's character sheet, tracker and fight are written with. It knows no game."""

from rulecalc.table.combat import Combat, Creature, Initiative, Line, Outcome, Plan, action
from rulecalc.table.conditions import Condition, Conditions
from rulecalc.table.shapes import Section, Several
from rulecalc.table.tracker import (
    Change,
    Dice,
    Effect,
    Gauge,
    Shortcut,
    Status,
    Tracker,
    event,
    never,
)

__all__ = [
    "Change",
    "Combat",
    "Condition",
    "Conditions",
    "Creature",
    "Dice",
    "Effect",
    "Gauge",
    "Initiative",
    "Line",
    "Outcome",
    "Plan",
    "Section",
    "Several",
    "Shortcut",
    "Status",
    "Tracker",
    "action",
    "event",
    "never",
]
