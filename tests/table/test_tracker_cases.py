"""A case starts a character in `state`, then does each `[event, inputs]` with the faces in `dice`.

It gives the figures `after`, and what the last event `says` and `warns`; or the input that the last
event must refuse, as `error`. `edit` changes the sheet, and `adjust` sets the state by hand.
"""

import json
from pathlib import Path

import pytest

from rulecalc.core import FieldError, render
from rulecalc.table.characters import character_rules

FILES = [json.loads(path.read_text("utf-8")) for path in Path(__file__).parent.glob("cases/*.json")]
CASES = [
    case | {"game": file["game"], "sheet": file["sheet"] | case.get("sheet", {})}
    for file in sorted(FILES, key=lambda file: file["game"])
    for case in file["cases"]
]


def play(case, steps):
    rules = character_rules(case["game"])
    faces = list(case.get("dice", []))
    change = rules.adjust(rules.create(case["sheet"]), case.get("state", {}))
    for name, inputs in steps:
        if name in ("edit", "adjust"):
            change = getattr(rules, name)(change.state, inputs)
        else:
            rulings = case.get("rulings", {})
            change = rules.apply(change.state, name, inputs, rulings, lambda _: faces.pop(0))
    assert faces == []
    return change


def each_case_with(key):
    found = [case for case in CASES if key in case]
    return pytest.mark.parametrize("case", found, ids=lambda case: case["name"])


@each_case_with("after")
def test_outcome(case):
    change = play(case, case["do"])
    figures = change.state.stored()["prefill"]
    assert {name: int(figures[name]) for name in case["after"]} == case["after"]
    told = render((change.headline, *change.steps))
    assert [words for words in case.get("says", []) if words not in told] == []
    if "warns" in case:
        for words, warning in zip(case["warns"], change.warnings, strict=True):
            assert words in render(warning)


@each_case_with("error")
def test_refusal(case):
    play(case, case["do"][:-1])
    with pytest.raises(FieldError) as refusal:
        play(case, case["do"])
    assert refusal.value.name == case["error"]


@pytest.mark.parametrize("game", sorted(file["game"] for file in FILES))
def test_every_event_has_a_case(game):
    done = {name for case in CASES if case["game"] == game for name, _ in case["do"]}
    assert set(character_rules(game).events) <= done
