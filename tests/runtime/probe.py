"""Calculators for the runtime's tests, which `probed_site` adds to a game."""

from dataclasses import dataclass
from typing import Annotated

from rulecalc.core import Input, Numbers, Output, Result, calculator


@dataclass(frozen=True)
class Middle(Result):
    middle: Annotated[int, Output("中位數")]


@calculator(page="blast", title="中位數")
def middle(numbers: Annotated[Numbers, Input("數字")] = (1,)) -> Middle:
    """Needs modules that no other rule does."""
    import statistics
    from urllib.parse import quote

    return Middle(statistics.median_low(numbers), headline=quote("a b"), steps=())


@calculator(page="blast", title="停不下來")
def runaway() -> Middle:
    while True:
        pass
