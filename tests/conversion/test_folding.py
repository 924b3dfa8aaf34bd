import pytest

from rulebook.conversion import Converter, fold, fold_table
from rulebook.conversion.glossary import read_lines
from rulebook.conversion.words import listed_words
from rulebook.support.scripts import SCRIPTS


@pytest.mark.parametrize(
    ("one", "other"),
    [("頭髮", "头发"), ("鍊甲", "链甲"), ("鍊金", "炼金"), ("計畫", "计划"), ("甦醒", "苏醒")],
)
def test_both_scripts_fold_alike(one, other):
    assert fold(one) == fold(other)


def test_different_words_stay_different():
    assert fold("跳躍 Jump") != fold("跳遠 Jump")


def test_folding_twice_changes_nothing_more():
    folded = "".join(fold_table().values())
    assert fold(folded) == folded


def test_the_table_keeps_offsets_in_javascript():
    assert all(len((old + new).encode("utf-16-le")) == 4 for old, new in fold_table().items())


@pytest.mark.parametrize("target", SCRIPTS)
def test_a_character_meets_every_spelling_that_a_rule_gives_it(target):
    rules = [head.split("=") for head, *_ in read_lines(f"to-{target}.txt") if "=" in head]
    assert rules
    assert [(old, new) for old, new in rules if fold(old) != fold(new)] == []


def test_a_listed_word_meets_its_conversion():
    words = " ".join(listed_words().values())
    assert fold(Converter("zh-hant", "zh-hans").convert(words)) == fold(words)
