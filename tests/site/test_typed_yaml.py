"""Settings as people type them: the same book as from clean ones, or the real cause and line."""

from dataclasses import replace

import pytest

from rulebook.books import load_book
from rulebook.support.errors import SourceError
from support.books import write_book

TERM = "title: 甲\nterms:\n  - name: 乙\n    definition: 傷害：3，不疊加"
SPELLINGS = "title: 甲\nconversion: {機率: 概率, 範例: 示例}"
SAME_PAGES = {
    "title：甲": "title: 甲",
    "title:甲\nsummary:\u3000乙": "title: 甲\nsummary: 乙",
    "title：甲\nsummary: 傷害：3": "title: 甲\nsummary: 傷害：3",
    "title: 甲\nsummary ： 傷害：3": "title: 甲\nsummary: 傷害：3",
    "title: 甲\nterms：\n  - name：乙\n    definition：傷害：3，不疊加": TERM,
    "title: 甲\nterms:\n  - name：乙\n    definition：傷害：3，不疊加": TERM,
    "title: 甲\nterms:\n  - name: 乙\n    definition：傷害：3，不疊加": TERM,
    "title：甲\nmissing:\n  - hp：沒有說\n  - mp：也沒有": (
        "title: 甲\nmissing: ['hp：沒有說', 'mp：也沒有']"
    ),
    "title：甲\nsummary: |\n  hp：3\n  mp：4": "title: 甲\nsummary: |\n  hp：3\n  mp：4",
    "title: 甲\naliases: [乙，丙、丁, 戊]": "title: 甲\naliases: [乙, 丙, 丁, 戊]",
    "title: 甲\naliases：乙，丙": "title: 甲\naliases: [乙, 丙]",
    "title: 甲\naliases: 【乙，丙】": "title: 甲\naliases: [乙, 丙]",
    "title: 甲\nmissing: [乙，丙]": "title: 甲\nmissing: ['乙，丙']",
    "title: 甲\naliases:\n  - 一、總則": "title: 甲\naliases: ['一、總則']",
    "title: 甲\nrule: [jump，swim]": "title: 甲\nrule: [jump, swim]",
    "title: 甲\nconversion: {機率：概率，範例：示例}": SPELLINGS,
    "title: 甲\nconversion:\n  機率：概率\n  範例：示例": SPELLINGS,
}
GROUP = "nav: [{title: 組, pages: [b, a]}]"
SAME_SETTINGS = {
    "nav: [b.md, ./a.md]": "nav: [b, a]",
    "nav：[b，a]": "nav: [b, a]",
    "nav:\n  - title：組\n    pages：[b.md、a.md]": GROUP,
    "nav:\n  - 組:\n    - b.md\n    - a.md": GROUP,
}
CAUSES = {
    "title: 甲\nterms:\n\t- name: 乙": (4, "tab"),
    "title: 甲\nsummary: 傷害: 3": (3, "quotes"),
    "title: 甲\nsummary: **乙**": (3, "quotes"),
    "title: 甲\naliases: [乙, 丙］\nsummary: 丁": (3, "full-width bracket"),
    "title: 甲\naliases: [乙, 丙\nsummary: 丁": (3, "not closed"),
    "title: 甲\nconversion: {機率: 概率，範例: 示例}": (3, "Chinese comma"),
    "title: 甲\nconversion:\n  機率: 概率\n  範例：示例\nsummary: 乙": (5, "full-width"),
    "title: 甲\naliases:\n  -乙\n  -丙": (4, "a hyphen, then a space"),
    "title: 甲\nterms:\n\u3000\u3000- name: 乙": (4, "full-width"),
    "title：甲\nalias：乙": (3, "unknown key 'alias'"),
}


def load(folder, front="title: 甲", settings="game: infinite-horror", script="zh-hant"):
    pages = {"a": (front, ""), "b": ("title: 乙", "")}
    return replace(load_book(write_book(folder / "book", pages, settings, script)), folder=None)


@pytest.mark.parametrize(("typed", "clean"), SAME_PAGES.items())
def test_front_matter_reads_as_it_was_meant(tmp_path, typed, clean):
    assert load(tmp_path / "typed", typed).pages == load(tmp_path / "clean", clean).pages


@pytest.mark.parametrize(("typed", "clean"), SAME_SETTINGS.items())
def test_settings_read_as_they_were_meant(tmp_path, typed, clean):
    assert load(tmp_path / "typed", settings=typed) == load(tmp_path / "clean", settings=clean)


@pytest.mark.parametrize(("front", "fault"), CAUSES.items())
def test_what_is_unclear_gets_its_cause_and_line(tmp_path, front, fault):
    with pytest.raises(SourceError, match=rf"a\.md:{fault[0]}: .*{fault[1]}"):
        load(tmp_path, front)


@pytest.mark.parametrize(
    ("typed", "script"), [("zh-Hant", "zh-hant"), ("zh_CN", "zh-hans"), ("zh-TW", "zh-hant")]
)
def test_a_script_has_its_usual_names(tmp_path, typed, script):
    assert load(tmp_path, script=typed).script == script


def test_a_readme_is_a_page_only_if_it_is_written_as_one(tmp_path):
    folder = write_book(tmp_path, {"README": "# 說明", "license": ("title: 執照", "")})
    (folder / "pictures").mkdir()
    (folder / "pictures" / "readme.md").write_text("圖片的出處", "utf-8")
    assert list(load_book(folder).pages) == ["license"]
