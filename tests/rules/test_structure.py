"""The rules must run in a browser, in either script, and apart from one another."""

import ast
import re
import sys

import pytest

from rulebook.support.rules import RULES_FOLDER
from rulecalc import registry

GAME_PACKAGES = {game.replace("-", "_") for game in registry.games()}
each_file = pytest.mark.parametrize(
    "path", sorted(RULES_FOLDER.rglob("*.py")), ids=lambda path: f"{path.parent.name}/{path.name}"
)


def imports(path):
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            assert node.level == 0, "imports are absolute, so that this test can read them"
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


@each_file
def test_rules_import_only_the_standard_library_and_their_own_game(path):
    for name in imports(path):
        top, _, rest = name.partition(".")
        assert top == "rulecalc" or top in sys.stdlib_module_names
        if top == "rulecalc":
            assert rest.partition(".")[0] not in GAME_PACKAGES - {path.parent.name}


@each_file
def test_chinese_text_is_never_glued_together(path):
    """Glued text would miss the catalog, and show in the wrong script."""
    for node in ast.walk(ast.parse(path.read_bytes())):
        parts = []
        if isinstance(node, ast.JoinedStr):
            parts = node.values
        elif isinstance(node, ast.BinOp):
            parts = [node.left, node.right]
        elif isinstance(node, ast.Attribute):
            parts = [node.value]
        for part in parts:
            if isinstance(part, ast.Constant):
                assert not re.search(r"[\u3400-\u9fff]", str(part.value)), f"line {part.lineno}"
