"""Rules of tabletop games as pure functions. Standard library only, so they run in a browser."""

from rulecalc.moved import keep_old_paths

_MOVED = {
    "answer": "render.answer",
    "figures.canvas": "render.canvas",
    "gothic_earth.basics": "gothic_earth.fields",
    "gothic_earth.resolve_pool": "gothic_earth.rules.resolve",
    "gothic_earth.sheet": "gothic_earth.tracker.sheet",
    "gothic_earth.tracker_health": "gothic_earth.tracker.health",
    "gothic_earth.tracker_resolve": "gothic_earth.tracker.resolve",
    "gothic_earth.tracker_rest": "gothic_earth.tracker.rest",
    "gothic_earth.tracker_state": "gothic_earth.tracker.status",
    "gothic_earth.tracker_stress": "gothic_earth.tracker.stress",
    "infinite_horror.accident": "infinite_horror.rules.accident",
    "infinite_horror.body": "infinite_horror.rules.size",
    "infinite_horror.dice": "infinite_horror.rules.dice",
    "infinite_horror.sheet": "infinite_horror.tracker.sheet",
    "infinite_horror.tracker_breath": "infinite_horror.tracker.breath",
    "infinite_horror.tracker_state": "infinite_horror.tracker.status",
}
keep_old_paths(__name__, _MOVED)
