"""Hard-wrapped text gives the pages and words of the clean text, at any margin."""

import textwrap
import unicodedata
from pathlib import Path

import pytest

DATA = Path(__file__).parent / "data"
ORIGINALS = Path(__file__).parents[3] / "shared" / "sources"


def by_characters(line, width):
    return [line[start : start + width] for start in range(0, len(line), width)]


def by_columns(line, width):
    rows, used = [""], 0
    for character in line:
        needed = 2 if unicodedata.east_asian_width(character) in "WF" else 1
        if used + needed > width:
            rows, used = [*rows, ""], 0
        rows[-1] += character
        used += needed
    return rows


def wrapped(text, wrap, width):
    return "\n".join("\n".join(wrap(line, width)) for line in text.split("\n"))


@pytest.mark.parametrize("wrap", [by_characters, by_columns])
@pytest.mark.parametrize("width", [20, 21, 24, 31, 34, 40])
def test_any_margin_gives_the_same_book(imports, wrap, width):
    text = (DATA / "archive.txt").read_text(encoding="utf-8")
    made = imports.file("a.txt", wrapped(text, wrap, width))
    assert made.sources == imports.file("a.txt", text).sources
    assert "check: it looks hard-wrapped" in made.report


@pytest.mark.parametrize("name", ["infinite-horror", "gothic-earth"])
@pytest.mark.parametrize("wrap", [by_characters, by_columns, textwrap.wrap])
def test_the_originals_keep_their_pages_and_words(imports, name, wrap):
    if not ORIGINALS.is_dir():
        pytest.skip("the original rule pages are not beside this checkout")
    text = (ORIGINALS / f"{name}.txt").read_text(encoding="utf-8")
    clean = imports.file("a.txt", text)
    for width in (20, 24, 33, 40, 64, 80):
        made = imports.file("a.txt", wrapped(text, wrap, width))
        assert list(made.book.pages) == list(clean.book.pages), width
        assert made.words == clean.words, width
        assert ("check: repeats" in made.report) == ("check: repeats" in clean.report), width


@pytest.mark.parametrize("width", range(20, 32))
def test_a_title_under_a_divider_may_fill_its_line_or_pass_it(imports, width):
    titles = ["划船", "夜間在礁石之間航行的規則", "下錨"]
    prose = "船上的每一個人都要作一次檢定，失敗的人會落水，而其他的人可以伸手把他拉回船上"
    text = "\n".join(f"{'*' * 12}\n{title}\n{prose}{n}次。" for n, title in enumerate(titles))
    made = imports.file("a.txt", wrapped(text, by_columns, width))
    assert [page.title for page in made.book.pages.values()] == titles


@pytest.mark.parametrize(
    "lines",
    [
        [f"{number}更時分，敲鐘一次" for number in "一二三四五六七八九十"],
        ["夜裡划船時，若是沒有人提燈照路，檢定就要減二", "白天不減。"] * 2,
    ],
    ids=["a narrow list", "a repeated line"],
)
def test_lines_that_are_of_one_length_by_chance_stay_apart(imports, lines):
    assert imports.file("a.txt", "\n".join(lines)).texts("//p") == lines
