"""Rolls with chosen faces, and the commands for dice bots."""

import pytest

from rulecalc import registry
from rulecalc.core import render

POOL = ("dice-pool", {"pool": 3, "dc": 2})
BUNDLE = ("bundle", {"damages": "4Lx2", "intelligence": 2, "craft": 1})
JUMPER = {"kind": "running", "strength": 2, "athletics": 1}


def run(name, inputs):
    return registry.find(f"infinite-horror/{name}").run(inputs)


def roll(name, inputs, faces, index=0):
    """Return the roll, and the result that its fills lead to."""
    waiting = iter(faces)
    rolled = run(name, inputs).rolls[index].throw(lambda _sides: next(waiting))
    assert [die.face for die in rolled.dice] == faces
    return rolled, run(name, inputs | rolled.fills)


@pytest.mark.parametrize(
    ("more", "faces", "successes"),
    [
        ({}, [8, 7, 9], 2),
        ({}, [10, 10, 8, 1, 2], 3),
        ({"again": 9}, [9, 8, 7, 7], 2),
        ({"again": 8}, [8, 9, 1, 7, 7], 2),
        ({"bonus": 2}, [7, 7, 7], 0),
        ({"bonus": 2}, [7, 8, 7], 3),
        ({"bonus": 2, "untrained": "physical"}, [7, 8, 7], 0),
        ({"bonus": 2, "untrained": "social"}, [8, 8, 8], 3),
        ({"pool": 0, "again": 8}, [9], 0),
        ({"pool": -2, "bonus": 2}, [10, 8], 2),
        ({"pool": 0, "untrained": "physical"}, [10, 1], 0),
    ],
)
def test_a_roll_counts_its_successes_and_decides_the_check(more, faces, successes):
    rolled, result = roll(POOL[0], POOL[1] | more, faces)
    assert rolled.fills == {"successes": successes}
    assert result.passed == (successes >= 2)


def test_added_dice_and_botches_are_marked():
    rolled, _ = roll(*POOL, [10, 3, 1, 8])
    marks = [("success", False), ("", True), ("", False), ("success", False)]
    assert [(die.mark, die.added) for die in rolled.dice] == marks
    botch, _ = roll("dice-pool", {"pool": 0, "dc": 1}, [1])
    assert botch.dice[0].mark == "botch"
    assert "大失敗" in render(botch.summary)


@pytest.mark.parametrize(
    ("faces", "outcome"),
    [
        ([1, 8, 9], "accident"),
        ([1, 10, 2, 9], "failed"),
        ([1, 10, 1, 9], "accident"),
        ([10, 10, 8, 8, 9], "made"),
    ],
)
def test_a_bundling_roll_counts_ones_against_tens(faces, outcome):
    assert roll(*BUNDLE, faces)[1].outcome == outcome


def test_a_roll_moves_the_character():
    faces = [8, 9, 2]
    assert roll("jump", JUMPER | {"successes": 0}, faces)[1].values()["distance"] == 2.4
    assert roll("jump-odds", JUMPER | {"meters": "2.4"}, faces)[1].cleared
    swimmer = {"strength": 2, "athletics": 1, "speed": 12, "successes": 0}
    assert roll("swim", swimmer, faces)[1].distance == 2
    assert roll("drowning", {"stamina": 3, "rounds": 39}, faces)[1].passed is False
    assert roll("sealed-room", {"volume": 3, "stamina": 3}, faces)[1].damage == 1


def test_each_side_of_a_cling_has_its_own_roll():
    sizes = {"size": 5, "target_size": 18, "successes": 0, "target_successes": 0}
    inputs = sizes | {"strength": 1, "athletics": 1, "target_pool": 3}
    assert roll("cling", inputs, [8, 8])[0].fills == {"successes": 2}
    assert roll("cling", inputs, [8, 8, 9], index=1)[1].thrown == 3


@pytest.mark.parametrize(
    ("more", "commands"),
    [
        ({"pool": 6, "bonus": 2}, [".ww 6a10", ".6wd10"]),
        ({"pool": 6, "again": 9}, [".ww 6a9", ".6wd9"]),
        ({"pool": 0}, [".r 1d10", "1d10"]),
    ],
)
def test_bots_get_the_pool_alone(more, commands):
    (offered,) = run(POOL[0], POOL[1] | more).rolls
    assert [bot.command for bot in offered.commands] == commands
    assert ("再加 2 個" in render(offered.note)) == ("bonus" in more)


def test_an_untrained_mental_skill_has_no_roll():
    assert not run(BUNDLE[0], BUNDLE[1] | {"craft": 0}).rolls
    assert not run(POOL[0], POOL[1] | {"untrained": "mental"}).rolls
