"""The rules' messages must be convertible to either script."""

import ast
import re

import pytest

from rulebook.support.rules import RULES_FOLDER

each_file = pytest.mark.parametrize(
    "path", sorted(RULES_FOLDER.rglob("*.py")), ids=lambda path: f"{path.parent.name}/{path.name}"
)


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
