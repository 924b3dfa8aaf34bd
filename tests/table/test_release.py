"""What the first release stored, and what a program written against it calls."""

import pytest

from rulecalc.table.requests import reply
from support.table_screen import fixture


@pytest.mark.parametrize(
    ("game", "figures"),
    [
        ("infinite-horror", {"boxes": "12", "intact": "9", "lethal": "3", "speed": "15"}),
        ("gothic-earth", {"hit_points": "29", "worn_armor_class": "15", "save_cha": ""}),
    ],
)
def test_an_exported_character_opens_whole(game, figures):
    [character] = fixture(f"released-{game}-file")["characters"]
    opened = reply({"game": game, "action": "show", "character": character}, {})["character"]
    assert figures.items() <= opened["prefill"].items()
    for part in ("sheet", "state"):
        assert character[part].items() <= opened[part].items()


def test_the_sheets_and_trackers_keep_their_paths_and_calls():
    from rulecalc.infinite_horror.sheet import Sheet
    from rulecalc.infinite_horror.tracker_state import State

    from rulecalc.gothic_earth import sheet, tracker, tracker_state
    from rulecalc.infinite_horror.tracker import TRACKER

    assert (Sheet(4, 3, 3).boxes, Sheet(4, 3, 3).derived()["speed"]) == (8, 12)
    assert TRACKER.start(Sheet(4, 3, 3)) == State(0, 0, 0, 0, 0)
    started = tracker.TRACKER.start(sheet.Sheet(5, 38))
    assert started == tracker_state.State(38, 8, 0, 5, "none", False)
