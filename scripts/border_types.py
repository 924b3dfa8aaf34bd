"""Writes web/border.d.ts from the requests and replies that rulecalc's `border` modules declare."""

import json
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import is_dataclass
from importlib import import_module
from pathlib import Path
from types import NoneType, UnionType
from typing import Any, Literal, Union, get_args, get_origin, get_type_hints, is_typeddict

ROOT = Path(__file__).parents[1]
RULES = ROOT / "calculators"
TARGET = ROOT / "hooks/rulebook/web/border.d.ts"
_PLAIN = {
    str: "string",
    int: "number",
    float: "number",
    bool: "boolean",
    NoneType: "null",
    object: "unknown",
    Any: "any",
}


def declarations() -> str:
    shapes = dict(_shapes())
    calls = [
        f"  (request: {name}): Promise<{name.removesuffix('Request')}Reply & Partial<Refusal>>;"
        for name in shapes
        if name.endswith("Request")
    ]
    lines = [line for name, shape in shapes.items() for line in _interface(name, shape)]
    return "\n".join([*lines, "export interface Call {", *calls, "}", ""])


def _shapes() -> Iterator[tuple[str, Any]]:
    for path in sorted(RULES.rglob("border.py")):
        module = import_module(".".join(path.relative_to(RULES).with_suffix("").parts))
        yield from ((name, shape) for name, shape in vars(module).items() if _is_shape(shape))


def _is_shape(hint: Any) -> bool:
    return is_typeddict(hint) or is_dataclass(hint)


def _interface(name: str, shape: Any) -> Iterator[str]:
    optional = getattr(shape, "__optional_keys__", ())
    yield f"export interface {name} {{"
    for key, hint in get_type_hints(shape).items():
        yield f"  {key}{'?' if key in optional else ''}: {_type(hint)};"
    yield "}"


def _type(hint: Any) -> str:
    origin, arguments = get_origin(hint), get_args(hint)
    if origin is Literal:
        return " | ".join(map(json.dumps, arguments))
    if origin in (Union, UnionType):
        return " | ".join(map(_type, arguments))
    if origin in (list, Sequence):
        return f"Array<{_type(arguments[0])}>"
    if origin in (dict, Mapping):
        return f"Record<string, {_type(arguments[1])}>"
    return str(hint.__name__) if _is_shape(hint) else _PLAIN[hint]


if __name__ == "__main__":
    TARGET.write_text(declarations(), encoding="utf-8")
