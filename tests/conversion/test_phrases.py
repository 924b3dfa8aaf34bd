"""Phrases with their right conversion. `/` separates accepted forms. All are model-labelled."""

import csv
from pathlib import Path

import pytest

from rulebook.conversion import Converter
from rulebook.conversion.stock import stock_convert
from rulebook.support.scripts import SCRIPTS, other_script

DATA = Path(__file__).parent / "data"


def phrases(name, target):
    with (DATA / name).open(encoding="utf-8", newline="") as file:
        rows = [row for row in csv.DictReader(file, delimiter="\t") if row["to"] == target]
    assert rows
    return {row["text"]: row["right"].split("/") for row in rows}


def mistakes(cases, convert):
    return {text: convert(text) for text, right in cases.items() if convert(text) not in right}


@pytest.fixture(params=SCRIPTS)
def target(request):
    return request.param


@pytest.fixture
def convert(target):
    return Converter(other_script(target), target).convert


@pytest.mark.parametrize("name", ["hard-phrases.tsv", "by-cause.tsv", "phrases.tsv"])
def test_every_phrase_is_right(name, target, convert):
    assert mistakes(phrases(name, target), convert) == {}


@pytest.mark.parametrize("name", ["hard-phrases.tsv", "by-cause.tsv", "phrases.tsv"])
def test_phrases_stay_right_within_a_page(name, target, convert):
    cases = phrases(name, target)
    converted = convert("。\n".join(cases)).split("。\n")
    assert mistakes(cases, dict(zip(cases, converted, strict=True)).get) == {}


def test_held_out_phrases_have_far_fewer_errors_than_stock(target, convert):
    # Only counts are compared, so that a failure does not show phrases to tune on.
    cases = phrases("held-out.tsv", target)
    ours = len(mistakes(cases, convert))
    stock = len(mistakes(cases, lambda text: stock_convert(text, target)))
    assert ours <= 0.4 * stock


def test_no_held_out_phrase_is_a_tuning_phrase(target):
    tuning = phrases("phrases.tsv", target) | phrases("hard-phrases.tsv", target)
    assert not tuning.keys() & phrases("held-out.tsv", target).keys()
