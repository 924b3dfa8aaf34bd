"""What each rule must keep true, checked against the rule followed one point at a time."""

from fractions import Fraction

from hypothesis import given, settings
from hypothesis import strategies as st

from rulecalc.infinite_horror.blast import blast
from rulecalc.infinite_horror.bundle import bundle
from rulecalc.infinite_horror.cling import cling
from rulecalc.infinite_horror.health import health
from rulecalc.infinite_horror.jump import jump
from rulecalc.infinite_horror.jump_odds import jump_odds
from rulecalc.infinite_horror.resize import resize
from rulecalc.infinite_horror.rules.breath import suffocate
from rulecalc.infinite_horror.rules.health import Health
from rulecalc.infinite_horror.rules.size import base_speed, health_boxes, size_modifiers
from rulecalc.infinite_horror.size import size

quick = settings(max_examples=100, derandomize=True, deadline=None)
charges = st.lists(st.integers(1, 6) | st.just(1), min_size=1, max_size=40)
readings = st.sampled_from(["consume", "multiple"])
few = st.integers(0, 8)
healths = st.builds(Health, few, few, few, few).filter(lambda held: held.boxes)


@quick
@given(charges)
def test_a_blast_spends_the_current_damage_for_each_point(damages):
    damage, *others = sorted(damages, reverse=True)
    left, cap = sum(others), damage + 5 * max(others, default=0)
    while left >= damage and damage < cap:
        left, damage = left - damage, damage + 1
    result = blast(damages)
    assert (result.damage, result.next_needs) == (damage, None if damage == cap else damage - left)
    assert blast(damages, "multiple").damage <= damage


@quick
@given(charges, readings, st.integers(1, 20))
def test_charges_needed_is_the_fewest_that_reach_the_target(damages, step, target):
    needed = blast(damages, step, target).charges_needed
    supply = sorted(damages, reverse=True) + [max(damages)] * 250
    if needed is None:
        assert blast(supply, step).damage < target
    else:
        assert blast(supply[:needed], step).damage >= target
        assert needed == 1 or blast(supply[: needed - 1], step).damage < target


@quick
@given(charges, readings, few, few)
def test_a_bundle_has_a_blasts_damage_and_odds_that_fit_together(damages, step, mind, craft):
    result = bundle(damages, mind, craft, step=step)
    assert result.damage == result.dc == blast(damages, step).damage
    assert result.chance - result.accident_chance <= result.safe_chance <= result.chance
    assert 0 <= result.safe_chance <= 1 - result.accident_chance


@quick
@given(
    st.fixed_dictionaries(
        {
            "kind": st.sampled_from(["upright", "standing", "running"]),
            "run_up": st.integers(0, 4),
            "jump_halving": st.sampled_from(["running", "all"]),
        }
    ),
    st.integers(1, 200).map(lambda twentieths: Fraction(twentieths, 20)),
    st.sampled_from(["distance", "height"]),
)
def test_the_successes_needed_are_the_fewest_that_make_the_jump(how, meters, measure):
    needed = jump_odds(**how, meters=meters, measure=measure, strength=4, athletics=3).needed
    short, enough = (getattr(jump(**how, successes=n), measure) for n in (needed - 1, needed))
    assert short < meters <= enough


def hit_once(boxes, kind):
    for held, becomes in (("-", kind), ("B", "L" if kind == "B" else "A"), ("L", "A")):
        if held in boxes:
            return boxes.replace(held, becomes, 1)
    return boxes


def written(held):
    return "-" * held.intact + "B" * held.bashing + "L" * held.lethal + "A" * held.aggravated


@quick
@given(healths, st.integers(0, 40), few, few)
def test_damage_goes_on_a_point_at_a_time_lightest_first(held, bashing, lethal, aggravated):
    boxes = written(held)
    for kind in "B" * bashing + "L" * lethal + "A" * aggravated:
        boxes = hit_once(boxes, kind)
    assert held.take(bashing, lethal, aggravated) == Health(*map(boxes.count, "-BLA"))


@quick
@given(healths.filter(lambda held: held.state != "dead"))
def test_the_table_of_margins_gives_the_first_point_that_reaches_each_state(held):
    (table,) = health(held.boxes, held.bashing, held.lethal, held.aggravated).tables
    for kind, (_, dying, dead) in zip(("bashing", "lethal", "aggravated"), table.rows, strict=True):
        states = [held.take(**{kind: points}).state for points in range(dead + 1)]
        assert states.index("dead") == dead
        becomes_dying = "dying" in states and held.state != "dying"
        assert dying == (states.index("dying") if becomes_dying else "—")


@quick
@given(healths, st.integers(1, 40))
def test_shrinking_removes_the_least_hurt_boxes_and_growing_adds_intact_ones(held, boxes):
    assert written(held.resized(boxes)) == written(held).rjust(boxes, "-")[-boxes:]


@quick
@given(healths)
def test_suffocating_keeps_the_boxes_and_ends_in_death(held):
    first, second, third = (suffocate(held, stage) for stage in (1, 2, 3))
    assert written(first) == written(held).replace("-", "B")
    assert written(second) == written(first).replace("B", "L")
    assert written(third) == "A" * held.boxes


@quick
@given(st.integers(1, 80), st.integers(1, 80))
def test_a_resized_character_has_the_figures_of_one_born_that_size(old, new):
    def figures(size):
        modifiers = size_modifiers(size)
        speed = base_speed(4 + modifiers.strength, 3 + modifiers.dexterity, size, armor=1)
        return health_boxes(3, size), speed

    result = resize(old, new, *figures(old))
    assert (result.boxes, result.speed) == figures(new)


@quick
@given(st.integers(1, 4000))
def test_a_length_gives_the_size_whose_40_cm_band_holds_it(length_cm):
    result = size(length_cm=length_cm)
    assert 40 * (result.size - 1) < length_cm <= 40 * result.size
    assert result.values() == size(result.size).values()


@quick
@given(few, few)
def test_who_acts_in_a_cling_matters_only_on_a_tie(ours, theirs):
    climbing, shaking = (cling(5, 18, ours, theirs, acting) for acting in ("climber", "target"))
    assert (climbing.holds != shaking.holds) == (ours == theirs)
    assert climbing.thrown == shaking.thrown == max(theirs - ours, 0)
