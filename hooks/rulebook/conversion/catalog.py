"""Converts the rules' messages ahead of time, since the browser has no OpenCC."""

import ast
import re
from collections.abc import Iterator
from functools import cache
from importlib import import_module
from pathlib import Path

import yaml

import rulecalc
from rulebook.conversion import Converter, interface_converter
from rulebook.support.resources import builtin_books
from rulebook.support.scripts import SCRIPTS, Script

_HAN = re.compile(r"[\u3400-\u9fff]")
RULES_FOLDER = Path(rulecalc.__file__).parent


@cache
def catalogs() -> dict[Script, dict[str, str]]:
    """Return, for each script, every message of the rules that reads differently in it."""
    found: dict[Script, dict[str, str]] = {script: {} for script in SCRIPTS}
    for path in sorted(RULES_FOLDER.rglob("*.py")):
        for script in SCRIPTS:
            converter = _converter(path, script)
            for literal in _chinese_literals(path):
                if (converted := converter.convert(literal)) != literal:
                    found[script].setdefault(literal, converted)
    return found


def _converter(path: Path, target: Script) -> Converter:
    """Messages are in Traditional, unless their package sets `SCRIPT = "zh-hans"`."""
    package = import_module(".".join(path.parent.relative_to(RULES_FOLDER.parent).parts))
    if getattr(package, "SCRIPT", "zh-hant") == "zh-hans":
        return Converter("zh-hans", target, _book_spellings(path.parent.name.replace("_", "-")))
    return interface_converter(target)


@cache
def _book_spellings(game: str) -> dict[str, str]:
    """Return the spellings of a game's own book, so that a form agrees with the page around it."""
    for folder in builtin_books():
        settings = yaml.load((folder / "book.yml").read_bytes(), yaml.BaseLoader)
        if settings.get("game") == game and settings.get("script") == "zh-hans":
            return dict(settings.get("conversion") or {})
    return {}


@cache
def _chinese_literals(path: Path) -> list[str]:
    return [text for text in _strings(ast.parse(path.read_bytes())) if _HAN.search(text)]


def _strings(tree: ast.AST) -> Iterator[str]:
    docstrings = {node.value for node in ast.walk(tree) if isinstance(node, ast.Expr)}
    for node in ast.walk(tree):
        if (
            isinstance(node, ast.Constant)
            and isinstance(node.value, str)
            and node not in docstrings
        ):
            yield node.value
