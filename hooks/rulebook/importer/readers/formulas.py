"""Writes an equation as one line, with the brackets and spaces that keep its value."""

import re
from collections.abc import Iterable
from typing import Literal, NamedTuple

from rulebook.importer.model import Run

# Marks where an equation begins and ends, until the words around it are known.
EDGE = "\u2063"
_ATOM = re.compile(r"\d+(?:\.\d+)?|[^\W\d]+|\([^()]*\)|\W?")
_INVISIBLE_TIMES = "\u2062"


class Term(NamedTuple):
    text: str
    # A fraction or a script ends where it is drawn, which a line has to show in another way.
    shape: Literal["plain", "fraction", "script"] = "plain"


def fraction(top: str, bottom: str) -> Term:
    return Term(f"{_grouped(top)}/{_grouped(bottom)}", "fraction")


def scripted(base: str, below: str = "", above: str = "") -> Term:
    scripts = (mark + _grouped(text) for mark, text in (("_", below), ("^", above)) if text)
    return Term(_grouped(base) + "".join(scripts), "script")


def root(base: str, degree: str = "") -> Term:
    if degree:
        return scripted(base, above=fraction("1", degree).text)
    return Term(f"√{_grouped(base)}", "script")


def row(terms: Iterable[Term]) -> str:
    """Join terms that stand side by side."""
    shown = [term for term in terms if term.text]
    line = ""
    for term, following in zip(shown, [*shown[1:], Term("")], strict=False):
        before, after = line.rstrip()[-1:], following.text[:1]
        touches = after.isalnum() or after in ("(", "√", "!")
        if term.shape == "fraction" and before.isdecimal() and re.fullmatch(r"\d+/\d+", term.text):
            line += f" {term.text}" + " " * after.isdecimal()  # A mixed number.
        elif term.shape == "fraction" and (touches or re.match(r"[\w)/÷]", before)):
            line += f"({term.text})"
        elif term.shape == "script" and touches:
            line += f"{term.text} "
        else:
            line += term.text
    line = re.sub(rf"(?<=\d){_INVISIBLE_TIMES}(?=\d)", "×", line)
    return re.sub("(?<=.)\u2061(?=\\w)|(?<=\\d)\u2064", " ", line).replace("  ", " ")


def finished(line: str) -> str:
    return EDGE + re.sub("[\u2061-\u2064]", "", line).strip() + EDGE


def settle_edges(runs: list[Run]) -> list[Run]:
    """Part an equation from a digit beside it, so that 2 and a half is not 21/2."""
    if not any(EDGE in run.text for run in runs):
        return runs
    line = "".join(run.text for run in runs)
    spaces = {found.start() for found in re.finditer(rf"(?<=\d){EDGE}+(?=\d)", line)}
    settled, offset = [], 0
    for run in runs:
        text = "".join(" " if at in spaces else each for at, each in enumerate(run.text, offset))
        settled.append(run._replace(text=text.replace(EDGE, "")))
        offset += len(run.text)
    return settled


def _grouped(text: str) -> str:
    text = text.strip()
    return text if _ATOM.fullmatch(text) else f"({text})"
