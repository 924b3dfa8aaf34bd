"""Builds a static rules site, in both Chinese scripts, from books."""

from rulecalc.moved import keep_old_paths

_MOVED = {
    "assets": "support.assets",
    "building": "publish.building",
    "bundle": "publish.bundle",
    "calc_command": "cli.calc",
    "catalog": "books.catalog",
    "errors": "support.errors",
    "library": "publish.library",
    "markup": "support.markup",
    "npm": "support.npm",
    "output": "support.output",
    "plugin": "publish.plugin",
    "progress": "support.progress",
    "resources": "support.resources",
    "runtime.cache": "support.cache",
    "scripts": "support.scripts",
    "service_worker": "publish.service_worker",
}
keep_old_paths(__name__, _MOVED)
