"""What a reader sees: the headline, the letters after values, and the rival readings."""

import pytest

from rulecalc import registry
from rulecalc.render.answer import answer

GAME = "infinite-horror"


def ask(name, **inputs):
    return answer(registry.find(f"{GAME}/{name}"), inputs, {})


def test_one_form_answers_a_running_jump():
    shown = ask("jump-odds", kind="running", meters=4, strength=4, athletics=3, armor=1)
    assert shown.headline == "5 顆骰，需要 4 個成功：7.56%"
    assert not shown.notes


def test_one_form_answers_a_bundle_under_both_readings():
    shown = ask("bundle", damages="4Lx5", intelligence=4, craft=3)
    assert shown.headline == "傷害 7L：0.66% 達到 DC 7，33.29% 意外引爆"
    assert "6L（目前 7L）" in shown.notes[0]


def test_a_blast_keeps_the_letter_that_was_typed():
    assert ask("blast", damages="4a，4A").shown["damage"] == "5A"
    assert ask("blast", damages="4 4").shown["damage"] == "5"


def test_the_top_size_class_shows_its_figures_as_minimums():
    shown = ask("size", size=60).shown
    assert (shown["squares"], shown["reach"]) == ("36+ 格", "6.4+ 米")


def test_only_the_books_own_room_is_not_marked_as_extrapolated():
    assert not ask("sealed-room", volume=3).notes
    assert "推算" in ask("sealed-room", volume=6, people=2).notes[0]


@pytest.mark.parametrize(
    ("ruling", "name", "inputs"),
    [
        ("step", "blast", {"damages": "4x5"}),
        ("bundle_dc", "bundle", {"damages": "4x2", "intelligence": 4, "craft": 3}),
        ("jump_halving", "jump", {"kind": "standing", "successes": 4}),
        ("upright_jump", "jump", {"kind": "upright", "successes": 4}),
        ("weapon_reach", "size", {"size": 5, "weapon_size": 4}),
        (
            "climb_distance",
            "climb",
            {"strength": 4, "athletics": 3, "surface": "rock", "successes": 2},
        ),
    ],
)
def test_each_rival_reading_is_reported_when_it_matters(ruling, name, inputs):
    label = registry.rulings(GAME)[ruling].spec.label
    assert any(label in note for note in ask(name, **inputs).notes)


@pytest.mark.parametrize(
    ("volume", "people", "time"),
    [
        (10, 7, "2 小時 51 分鐘左右"),
        (3, 1, "6 小時"),
        (5, 4, "2 小時 30 分鐘"),
        (1, 200, "不到 1 分鐘"),
    ],
)
def test_a_time_is_told_in_whole_units(volume, people, time):
    assert ask("sealed-room", volume=volume, people=people).headline == f"可以正常呼吸 {time}"


@pytest.mark.parametrize(("ruling", "boxes"), [("table", 19), ("flat", 20)])
def test_a_sealed_room_assumes_the_boxes_of_a_legendary_stamina(ruling, boxes):
    steps = ask("sealed-room", volume=3, stamina=11, legendary_health=ruling).steps
    assert f"完好的生命值 {boxes}" in steps[-1]


def test_a_character_with_no_intact_box_is_told_how_long_they_have():
    (note,) = ask("health", boxes=8, bashing=3, lethal=4, new_aggravated=1).notes
    assert "7 輪後死亡" in note


def test_the_advice_to_aim_says_how_many_rounds_it_costs():
    shown = ask("attack", kind="gun", strength=3, dexterity=3, skill=3, weapon=2)
    assert "「瞄準 3 輪」最強" in shown.steps[-1]
    assert "要花整整 3 輪" in shown.steps[-1]


@pytest.mark.parametrize("wounded", [True, False])
def test_a_target_felled_already_is_said_to_be(wounded):
    shown = ask(
        "attack", kind="melee", strength=3, skill=3, target_intact=0, target_wounded=wounded
    )
    assert any("本來就會昏迷" in step for step in shown.steps) == wounded


@pytest.mark.parametrize(("meters", "headline"), [(2, "不會受傷"), (3, "沒有成功時受 1L")])
def test_a_harmless_fall_needs_no_roll(meters, headline):
    assert ask("falling", meters=meters, dexterity=2, athletics=1).headline == headline


def test_a_flat_footed_giant_is_told_why_agile_defense_is_negative():
    shown = ask("defense", base=1, dodge=-3, natural=3, flat_footed=True)
    assert shown.values["agile"] == -2
    assert "本來就是負的" in shown.steps[0]


@pytest.mark.parametrize(
    ("inputs", "is_warned"),
    [
        ({"attributes": "6,7"}, True),
        ({"attributes": "6,7", "key_bonus": 0}, False),
        ({"attributes": "5,7"}, False),
    ],
)
def test_a_key_that_may_be_a_sum_is_asked_about(inputs, is_warned):
    assert bool(ask("condition", points=9, survival=1, **inputs).notes) == is_warned
