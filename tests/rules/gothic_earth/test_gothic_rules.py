"""What each rule keeps true over its whole range, and what its answers warn of."""

from itertools import pairwise, product

import pytest

from rulecalc import registry
from rulecalc.gothic_earth.devastating_injury import devastating_injury
from rulecalc.gothic_earth.fanning import fanning
from rulecalc.gothic_earth.resolve import resolve
from rulecalc.gothic_earth.rest import rest
from rulecalc.gothic_earth.rules.basics import proficiency_bonus
from rulecalc.gothic_earth.stress import stress
from rulecalc.render.answer import answer

LEVELS = range(1, 21)
PROFICIENCY = dict(zip(LEVELS, sorted([2, 3, 4, 5, 6] * 4), strict=True))


def test_proficiency_rises_at_5_9_13_and_17():
    assert {level: proficiency_bonus(level) for level in LEVELS} == PROFICIENCY


@pytest.mark.parametrize("level", LEVELS)
def test_resolve_stays_in_its_pool_and_guards_while_any_is_left(level):
    maximum = level + PROFICIENCY[level]
    for current in range(maximum + 1):
        down, up = (resolve(level, current, resolve_rounding=way) for way in ("down", "up"))
        assert current <= down.after_long_rest <= up.after_long_rest <= maximum
        assert up.after_long_rest - down.after_long_rest <= maximum % 2
        assert down.armor_class == (11 + PROFICIENCY[level] if current else 10)


def test_recovery_never_raises_stress_and_halving_first_never_leaves_more():
    for level, rested in product(range(8), (False, True)):
        ends = [stress(level, 0, minutes, rested).stress for minutes in range(0, 80, 5)]
        assert all(earlier >= later for earlier, later in pairwise([level, *ends, 0]))
        for minutes, end in zip(range(0, 80, 5), ends, strict=True):
            assert 0 <= stress(level, 0, minutes, rested, "halve-first").stress <= end


def test_the_time_to_clear_stress_is_just_enough():
    for level, minutes in product(range(1, 8), (0, 7)):
        until = minutes + stress(level, calm_minutes=minutes).minutes_to_clear
        assert [stress(level, calm_minutes=time).stress for time in (until - 1, until)] == [1, 0]


def test_hit_dice_never_pass_the_level_and_one_always_returns():
    for level in LEVELS:
        for left in range(level + 1):
            result = rest(level, hit_dice=left)
            assert left + result.hit_dice_regained == result.hit_dice_after <= level
            assert (result.hit_dice_regained > 0) == (left < level)


def test_fanning_takes_no_less_than_half_a_load():
    for capacity in range(1, 13):
        for loaded in range(capacity + 1):
            assert fanning(1, 0, capacity, loaded).allowed == (2 * loaded >= capacity)


def test_a_harder_blow_is_never_easier_to_bear():
    chances = [devastating_injury(damage, 10, 5).chance for damage in range(10, 60)]
    assert chances == sorted(chances, reverse=True)
    assert (chances[0] * 20, chances[-1]) == (11, 0)


def notes(name, **inputs):
    calculator = registry.find(f"gothic-earth/{name}")
    return "".join(answer(calculator, calculator.starting_inputs() | inputs, {}).notes)


@pytest.mark.parametrize(
    ("name", "inputs", "change", "note"),
    [
        ("resolve", {"dexterity": 3, "spend": 1}, {"spend": 3}, "从 17 降到 13"),
        ("resolve", {"level": 8, "current": 6}, {"current": 0}, "向上取整"),
        ("stress", {"stress": 7, "rest": True}, {"calm_minutes": 20}, "先减半"),
        ("stress", {"stress": 5}, {"gain": 1}, "再承受 1 级"),
        ("save", {"stress": 5}, {"stress": 6}, "出神"),
        ("rest", {"kind": "short"}, {"kind": "long"}, "不需要"),
        ("rest", {"spend": 1}, {"no_kit": True}, "一颗也花不了"),
        ("targeted-strike", {"strike": "kill", "far": True}, {"advantage": True}, "也限制 19–20"),
        ("fanning", {"loaded": 2}, {"loaded": 3}, "换弹"),
        ("fanning", {"capacity": 6}, {"loaded": 7}, "比上限 6 发还多"),
        ("devastating-injury", {"damage": 23}, {"damage": 24}, "当场死亡"),
        ("influence", {"check": 17, "save": 12, "target_stress": 4}, {"target_stress": 5}, "出神"),
        ("resolve", {"current": 1, "worn_armor_class": 15}, {"worn_armor_class": ""}, "无甲"),
        ("threaten", {"target_stress": 6}, {"save_total": 1}, "出神"),
        ("reassure", {"stress": 1}, {"stress": 0}, "没有压力"),
    ],
)
def test_a_warning_or_a_rival_shows_only_when_it_matters(name, inputs, change, note):
    assert note not in notes(name, **inputs)
    assert note in notes(name, **inputs | change)
