"""Rules of tabletop games as pure functions. Standard library only, so they run in a browser."""

from rulecalc.moved import keep_old_paths

_MOVED: dict[str, str] = {}
keep_old_paths(__name__, _MOVED)
