"""Resolve, stress, hit points and hit dice through an evening's play."""

from rulecalc.gothic_earth import (
    tracker_health,
    tracker_resolve,
    tracker_rest,
    tracker_state,
    tracker_stress,
)
from rulecalc.table import Tracker

TRACKER = Tracker(
    state_type=tracker_state.State,
    start=tracker_state.start,
    check=tracker_state.check,
    refit=tracker_state.refit,
    status=tracker_state.status,
    consequences=tracker_state.consequences,
    events=(
        tracker_health.take_damage,
        tracker_health.receive_healing,
        tracker_resolve.overcome_wounds,
        tracker_resolve.resolute_focus,
        tracker_resolve.buy_off_failure,
        tracker_resolve.spend_resolve,
        tracker_stress.take_stress,
        tracker_stress.stay_calm,
        tracker_stress.be_reassured,
        tracker_rest.short_rest,
        tracker_rest.long_rest,
        tracker_rest.spend_hit_dice,
        tracker_resolve.use_inspiration,
    ),
)
