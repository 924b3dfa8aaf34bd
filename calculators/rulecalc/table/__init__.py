"""What a game's character sheet and tracker are written with. It knows no game."""

from rulecalc.table.tracker import Change, Dice, Gauge, Status, Tracker, event

__all__ = ["Change", "Dice", "Gauge", "Status", "Tracker", "event"]
