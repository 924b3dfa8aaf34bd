"""Rules of tabletop games as pure functions. Standard library only, so they run in a browser."""

from rulecalc.moved import keep_old_paths

_MOVED = {
    "answer": "render.answer",
    "figures.canvas": "render.canvas",
}
keep_old_paths(__name__, _MOVED)
