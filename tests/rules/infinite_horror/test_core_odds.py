"""The odds of the core rules, against icepool's, with each rule restated die by die."""

from fractions import Fraction
from functools import cache
from itertools import product

import icepool
import pytest

from rulecalc.infinite_horror.attack import attack
from rulecalc.infinite_horror.check import check
from rulecalc.infinite_horror.falling import falling
from rulecalc.infinite_horror.opposed import opposed
from rulecalc.infinite_horror.rules.attack import Attack, points_to_drop
from rulecalc.infinite_horror.rules.health import Health

# icepool has to stop adding dice, which leaves every total up to this depth exact.
DEPTH = 30
NEGLIGIBLE = Fraction(1, 10**12)


@cache
def hits(pool, again=10, luck=0):
    die = icepool.Die([0] * 7 + [1] * 3)
    for _ in range(DEPTH):
        die = icepool.Die([0] * 7 + [1] * (again - 8) + [1 + die] * (11 - again))
    return pool @ die if pool > 0 else icepool.Die([0] * (9 - luck) + [1] * luck + [1 + die])


def successes(pool, bonus=0, loss=0, again=10, luck=0):
    bonus = bonus if pool > 0 else 0
    return (hits(pool, again, luck) - loss).map(lambda left: left + bonus if left > 0 else 0)


@pytest.mark.parametrize(
    ("defense", "skill", "again", "declared", "reduction", "extra"),
    list(product((4, 20), (0, 5), (8, 10), (0, 2), (0, 3, 30), (0, 4))),
)
def test_an_attack_equals_icepools(defense, skill, again, declared, reduction, extra):
    """力量 6 has rank 1: a die, a bonus success and a point of cap."""
    cap = 2 + skill + 6 + 1
    rolled = successes(9 + skill - defense, 1 + (skill == 5), declared + (not skill), again)
    damage = rolled.map(lambda count: count and max(min(count, cap) + extra - reduction, 0))
    odds = attack(
        "melee",
        6,
        skill,
        weapon=2,
        defense=defense,
        again=again,
        defense_successes=declared,
        reduction=reduction,
        extra_damage=extra,
        target_intact=5,
    )
    assert odds.cap == cap
    assert odds.hit_chance == rolled.probability(">=", 1)
    assert odds.wound_chance == damage.probability(">=", 1)
    assert odds.drop_chance == damage.probability(">=", 5)
    assert odds.mean_damage == damage.mean()
    (chart,) = odds.figures
    assert sum(bar.value for bar in chart.bars) == 1
    for bar in chart.bars:
        if str(bar.label).isdigit():
            assert bar.value == damage.probability(int(str(bar.label)))


def test_an_attack_with_no_cap_equals_icepools():
    made = Attack("artillery", 2, 2, 2, weapon=3, reduction=2, defense_successes=1)
    damage = successes(7, loss=1).map(lambda count: max(count - 2, 0))
    assert made.chances(12) == [damage.probability(">=", points) for points in range(13)]
    assert abs(made.mean_damage - damage.mean()) < NEGLIGIBLE


def test_an_attack_of_100_dice_is_exact():
    """Add the dice one by one, keeping only the totals up to the cap."""
    cap, die = 25, hits(1).clip(0, 25).simplify()
    total = icepool.Die([0])
    for _ in range(100):
        total = (total + die).clip(0, cap)
    odds = attack("gun", 2, 3, weapon=11, modifier=84)
    assert (odds.pool, odds.cap, odds.mean_damage) == (100, cap, total.mean())


def test_each_option_has_the_odds_of_choosing_it():
    given = {"kind": "melee", "strength": 4, "skill": 3, "own_defense": 3, "target_intact": 4}
    (table,) = attack(**given).tables
    choices = product((False, True), ("none", "all-out", "charge"))
    for index, (willpower, maneuver) in enumerate(choices):
        chosen = attack(**given, willpower=willpower, maneuver=maneuver)
        name, hit, mean, drop = table.rows[index]
        assert chosen.tables[0].current == index
        assert f"（{chosen.pool} 顆骰）" in str(name)
        assert mean == round(chosen.mean_damage, 2)
        assert [str(hit), str(drop)] == [
            str(chosen.shown()[value]) for value in ("hit_chance", "drop_chance")
        ]
    assert "「衝鋒」最強" in str(attack(**given).steps[-1])


@pytest.mark.parametrize(
    ("health", "grade"),
    list(product([Health(5), Health(2, 3), Health(3, 1, 1), Health(0, 5)], "BLA")),
    ids=str,
)
def test_dropping_takes_the_least_damage_that_leaves_the_target_unconscious(health, grade):
    def is_down(points):
        after = health.take(*(points * (grade == letter) for letter in "BLA"))
        return not after.intact and after.lethal + after.aggravated > 0

    assert points_to_drop(health, grade) == next(filter(is_down, range(1, 20)))


@pytest.mark.parametrize(("modifier", "presence"), list(product((0, -12), (1, 6, 16))))
def test_a_check_equals_icepools(modifier, presence):
    die = successes(8 + modifier, bonus=1, loss=1, luck=(presence - 1) // 5)
    odds = check(7, dc=1, modifier=modifier, rank_dice=True, presence=presence)
    assert odds.chance == die.probability(">=", 1)
    assert abs(odds.mean - die.mean()) < NEGLIGIBLE


@pytest.mark.parametrize(("pool", "other"), list(product((0, 2, 6), (-1, 4))))
def test_an_opposed_check_equals_icepools(pool, other):
    ours, theirs = successes(pool, bonus=1), successes(other, loss=2, again=9)
    odds = opposed(pool, other, bonus=1, target_again=9, target_untrained="social")
    margin = ours - theirs
    for found, comparison in ((odds.win, ">"), (odds.lose, "<"), (odds.chance, ">=")):
        assert abs(found - margin.probability(comparison, 0)) < NEGLIGIBLE


@pytest.mark.parametrize(
    ("meters", "absorb", "start"), list(product(("2.5", "3", "11.5", "62"), (0, 2), (0, 3)))
)
def test_a_fall_equals_icepools(meters, absorb, start):
    def hurt(count):
        return max(min((Fraction(meters) - 2 * count - start) // 3, 20) - absorb, 0)

    damage = successes(8, bonus=1).map(hurt)
    ruling = "free" if start else "counted"
    odds = falling(Fraction(meters), 6, 2, absorb=absorb, fall_start=ruling)
    assert (odds.damage, odds.mean_damage) == (hurt(0), damage.mean())
    assert odds.unhurt_chance == damage.probability(0)
