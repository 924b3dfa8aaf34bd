"""Rules of tabletop games as pure functions. Standard library only, so they run in a browser."""

from rulecalc.moved import keep_old_paths

_MOVED = {
    "answer": "render.answer",
    "figures.canvas": "render.canvas",
    "gothic_earth.basics": "gothic_earth.fields",
    "gothic_earth.resolve_pool": "gothic_earth.rules.resolve",
    "infinite_horror.accident": "infinite_horror.rules.accident",
    "infinite_horror.body": "infinite_horror.rules.size",
    "infinite_horror.dice": "infinite_horror.rules.dice",
}
keep_old_paths(__name__, _MOVED)
