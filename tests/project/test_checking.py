"""`rulebook check` and `calc` in a project: what is accepted, and how each fault is named."""

import json
import re
from importlib import import_module

import pytest

from project.projects import CONFIG, SMALL, calculator, run_all, write
from rulebook.support.rules import rule_files
from rulecalc.core import Calculator

LUCK = "calculators/moon/luck.py"
CASES = "tests/cases/luck.json"
BOMB = "raise SystemExit('this file was run')\n"


def cases(*judged):
    given = ({"calculator": "moon/luck", "inputs": {"score": 4}} | one for one in judged)
    return "[\n" + ",\n".join(map(json.dumps, given)) + "\n]"


# The files that differ from a sound project's, and what the one message says.
FAULTS = {
    "a syntax error": ({LUCK: calculator(body="value = （1")}, r"luck\.py:12: SyntaxError"),
    "an error while it runs": ({LUCK: calculator(body="value = 1 // 0")}, r"luck\.py:12: Zero"),
    "an error in a helper": (
        {
            LUCK: calculator(imports="from .rules.odds import half", body="value = half(score)"),
            "calculators/moon/rules/odds.py": "def half(n):\n    return n // tow\n",
        },
        r"odds\.py:2: NameError",
    ),
    "a result that cannot be shown": ({LUCK: calculator(body="value = 0.5")}, r"luck\.py:10: "),
    "an installed package": ({LUCK: calculator(imports="import yaml")}, r"luck\.py:4: .*yaml"),
    "a module that Pyodide lacks": (
        {LUCK: calculator(body="value = 1\n    if score > 50:\n        import sqlite3")},
        r"luck\.py:14: the browser cannot import sqlite3",
    ),
    "a misspelt import that no case reaches": (
        {LUCK: calculator(body="value = 1\n    if score > 50:\n        import rulecalc.moon.od")},
        r"luck\.py:14: .*rulecalc\.moon\.od",
    ),
    "an import by name": ({LUCK: calculator(imports="__import__('csv')")}, r"luck\.py:4: .*import"),
    "another encoding": ({LUCK: calculator().encode("big5")}, r"luck\.py:8: .*UTF-8"),
    "no game's folder": ({"calculators/dread.py": ""}, r"dread\.py:1: .*game's folder"),
    "a hyphen in a game's folder": ({"calculators/paper-moon/a.py": ""}, "underscores"),
    "a name of ours": ({"calculators/core/a.py": ""}, "keeps the name 'core'"),
    "a sheet with no Sheet": ({"calculators/moon/sheet.py": ""}, r"sheet\.py:1: .*Sheet"),
    "a book among the calculators": ({"calculators/b/book.yml": ""}, "a book never runs code"),
    "a wrong case": (
        {CASES: cases({"values": {"value": 8}}, {"values": {"value": 9}})},
        r"luck\.json:3: .*value is 8, not 9\n1 of 2",
    ),
    "a case that is not refused": ({CASES: cases({"error": "score"})}, "should have refused"),
    "a case that judges nothing": ({CASES: cases({"values": {}})}, r"luck\.json:2: a case has"),
    "a Chinese comma in cases": ({CASES: '[\n{"a": 1，}]'}, r"luck\.json:2: .*，"),
    "a broken link": ({"book/a.md": "---\ntitle: 甲\n---\n[乙](gone.md)"}, r"a\.md:4: "),
    "an unknown book": (
        {"mkdocs.yml": CONFIG.replace("[book]", "[gothic]")},
        r"mkdocs\.yml:4: .*'gothic'.*gothic-earth",
    ),
    "a misspelt setting": (
        {"mkdocs.yml": CONFIG.replace("books:", "book:")},
        r"mkdocs\.yml:4: .*did you mean books",
    ),
    "settings that are not indented": (
        {"mkdocs.yml": CONFIG.replace("      ", "    ")},
        r"mkdocs\.yml:4: indent books",
    ),
    "a full-width colon": (
        {"mkdocs.yml": CONFIG.replace("site_name: ", "site_name：")},
        r"mkdocs\.yml:1: .*full-width",
    ),
    "no space after a colon, above a comment": (
        {"mkdocs.yml": CONFIG.replace("site_name: 週五團", "site_name:週五團\n\n# 書")},
        r"mkdocs\.yml:1: .*needs an ordinary space",
    ),
    "a missing style sheet": (
        {"mkdocs.yml": CONFIG + "extra_css: [gone.css]"},
        r"mkdocs\.yml:6: extra_css: .*gone\.css",
    ),
    "a missing logo": (
        {"mkdocs.yml": CONFIG + "theme:\n  name: material\n  logo: gone.png"},
        r"mkdocs\.yml:8: theme\.logo",
    ),
    "another theme": ({"mkdocs.yml": CONFIG + "theme: readthedocs"}, r"mkdocs\.yml:6: theme"),
    "what MkDocs refuses": ({"mkdocs.yml": CONFIG + "site_url: nowhere"}, r"yml:6: .*site_url"),
    "a folder's name that no address can hold": (
        {"mkdocs.yml": CONFIG.replace("[book]", "[a.HTML]"), "a.HTML/book.yml": ""},
        "named like a page",
    ),
    "book.yaml": (
        {"mkdocs.yml": CONFIG.replace("[book]", "[b]"), "b/book.yaml": ""},
        "named book.yml",
    ),
}
# These pass, and say this on the way.
NOTES = {
    "a calculator with no case": ({CASES: "[]"}, "moon/luck has no case"),
    "a calculator with no page": ({LUCK: calculator(page="gone")}, r"no book has the page gone"),
    "glued text": ({LUCK: calculator(imports='X = f"共{1}"')}, r"luck\.py:4: .*say"),
    "a setting of the theme's": (
        {"mkdocs.yml": CONFIG + "theme: {name: material, palette: {primary: red}}"},
        "theme.palette can change only ordinary pages",
    ),
    "a page that Notepad named": ({"book/new.md.txt": ""}, r"new\.md\.txt: this is not a page"),
    "a book that is not listed": ({"docs/old/book.yml": ""}, "`books` does not list it"),
    "a folder's name that some hosts refuse": (
        {
            "mkdocs.yml": CONFIG.replace("[book]", "[book, 'no#1']"),
            "no#1/book.yml": SMALL["book/book.yml"],
        },
        "Netlify",
    ),
}
SOUND = {
    "as it is": {},
    "code in a book, and beside the project": {"book/moon/a.py": BOMB, "other/moon/a.py": BOMB},
    "a lone path, and Chinese commas": {
        "mkdocs.yml": CONFIG.replace("[calculators]", "calculators").replace("[book]", "[book，b]"),
        "b/book.yml": SMALL["book/book.yml"],
    },
    "inherited settings": {"mkdocs.yml": "INHERIT: base.yml", "base.yml": CONFIG},
    "a byte order mark and CRLF": {LUCK: "\ufeff" + calculator().replace("\n", "\r\n")},
}
JUMP = calculator("jump", page="jump", label="跳跃")
# Files, a command's arguments, and what it prints.
ANSWERS = {
    "a new game": ({}, ["moon/luck", "score=5"], "運氣 10"),
    "in the other script": ({}, ["moon/luck", "--script", "zh-hans"], "运气 6"),
    "in the listing": ({}, [], "moon/luck"),
    "over ours, in a file of the same name": (
        {"calculators/infinite_horror/jump.py": JUMP},
        ["infinite-horror/jump"],
        "跳跃 6",
    ),
    "over ours, in any file": (
        {"calculators/infinite_horror/zz.py": JUMP},
        ["infinite-horror/jump"],
        "跳跃 6",
    ),
    "in a script of its own": (
        {
            "calculators/infinite_horror/jump.py": JUMP,
            "calculators/infinite_horror/__init__.py": 'SCRIPT = "zh-hans"',
        },
        ["infinite-horror/jump", "--script", "zh-hant"],
        "跳躍 6",
    ),
    "ours, beside a file that is named like its own": (
        {"calculators/infinite_horror/blast.py": calculator("other")},
        ["infinite-horror/blast", "damages=4x5"],
        "傷害 7",
    ),
    "ours, under another tool's faulty mkdocs.yml": (
        {"mkdocs.yml": "site_name: [rulebook of mine"},
        ["infinite-horror/blast", "damages=4x5"],
        "傷害 7",
    ),
}


@pytest.fixture(scope="module")
def results(tmp_path_factory):
    sound = SMALL | {LUCK: calculator(), CASES: cases({"values": {"value": 8}})}
    commands = {name: (files, ["check"]) for name, (files, _) in (FAULTS | NOTES).items()}
    commands |= {name: (files, ["check"]) for name, files in SOUND.items()}
    commands |= {name: (files, ["calc", *words]) for name, (files, words, _) in ANSWERS.items()}
    commands["calc"] = (FAULTS["an error while it runs"][0], ["calc", "moon/luck"])
    commands["-f"] = ({"mkdocs.yml": "", "other.yml": CONFIG}, ["check", "-f", "other.yml"])
    commands["-f, not ours"] = ({"other.yml": "site_name: x"}, ["check", "-f", "other.yml"])
    commands["in a book"] = (
        {LUCK: BOMB, "book.yml": "format: 1\ntitle: 甲\nscript: zh-hant", "book/luck.md": None},
        ["check", "--book", "."],
    )
    folders = []
    for files, words in commands.values():
        present = {name: text for name, text in (sound | files).items() if text is not None}
        folders.append((write(tmp_path_factory.mktemp("project"), present), words))
    return dict(zip(commands, run_all(folders), strict=True))


@pytest.mark.parametrize("name", FAULTS)
def test_a_fault_gets_one_message(results, name):
    status, out, error = results[name]
    assert (status, out, error.count("rulebook: ")) == (2, "", 1), error
    assert re.search(FAULTS[name][1], error), error


@pytest.mark.parametrize("name", NOTES)
def test_what_would_go_unnoticed_gets_a_note(results, name):
    status, _, error = results[name]
    assert status == 0, error
    assert re.search(NOTES[name][1], error), error


@pytest.mark.parametrize("name", [*SOUND, "-f"])
def test_a_sound_project_passes(results, name):
    status, out, error = results[name]
    assert (status, error) == (0, "")
    assert out.endswith("cases passed: 1\n")


@pytest.mark.parametrize("name", ANSWERS)
def test_calc_uses_the_project(results, name):
    status, out, error = results[name]
    assert (status, error) == (0, "")
    assert ANSWERS[name][2] in out


def test_calc_names_the_line_of_a_fault(results):
    assert results["calc"][0] == 2
    assert "luck.py:12: ZeroDivisionError" in results["calc"][2]


def test_a_named_file_must_list_the_plugin(results):
    assert results["-f, not ours"][0] == 2
    assert "do not list rulebook" in results["-f, not ours"][2]


def test_a_project_that_came_inside_a_book_is_not_run(results):
    assert results["in a book"][0] == 0, results["in a book"][2]


def test_no_module_of_ours_leans_on_a_calculator_since_a_group_may_replace_any():
    borrowed = [
        (file.module, name)
        for file in rule_files()
        for name, member in vars(import_module(file.module)).items()
        if isinstance(member, Calculator) and member.__module__ != file.module
    ]
    assert borrowed == []
