"""A character through an evening's play, and in a fight."""

from rulecalc.gothic_earth.tracker import (
    attack,
    conditions,
    foe,
    health,
    resolve,
    rest,
    rolls,
    saves,
    state,
    status,
    stress,
)
from rulecalc.gothic_earth.tracker.sheet import Sheet
from rulecalc.table import Combat, Tracker

__all__ = ["TRACKER", "Sheet"]

TRACKER = Tracker(
    state_type=state.State,
    start=state.start,
    check=state.check,
    refit=state.refit,
    status=status.status,
    consequences=status.consequences,
    events=(
        health.take_damage,
        health.receive_healing,
        health.death_save,
        health.stabilize,
        health.gain_temporary,
        conditions.add_condition,
        resolve.overcome_wounds,
        resolve.resolute_focus,
        resolve.buy_off_failure,
        resolve.spend_resolve,
        stress.take_stress,
        stress.stay_calm,
        stress.be_reassured,
        rest.short_rest,
        rest.long_rest,
        rest.spend_hit_dice,
        resolve.use_inspiration,
        conditions.end_condition,
        conditions.ease_exhaustion,
    ),
    combat=Combat(
        line=status.line,
        initiative=rolls.initiative,
        moments={"turn": conditions.turn_begins, "turn-end": conditions.turn_ends},
        quick=(health.change_health, health.death_save, conditions.add_condition),
        actions=(attack.attack, saves.blast, saves.saving_throw),
        foe_type=foe.Foe,
        read_foe=foe.read_foe,
        page="conditions",
    ),
)
