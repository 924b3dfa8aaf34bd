"""An install from a wheel or a git URL works alone: no checkout, and no npm."""

import zipfile

import pytest
from playwright.sync_api import expect, sync_playwright

from install.machine import run, without_npm
from support.chromium import launch_chromium

LIMIT_BYTES = 8_000_000
PATIENCE_MS = 60_000
# Python's defaults on a machine whose locale is not UTF-8, with any use of them an error.
NOT_UTF8 = {
    "LC_ALL": "C",
    "PYTHONCOERCECLOCALE": "0",
    "PYTHONUTF8": "0",
    "PYTHONWARNDEFAULTENCODING": "1",
    "PYTHONWARNINGS": "always::EncodingWarning",
}


def make_bundle(environment, folder, **variables):
    """Run `rulebook bundle` with its cache in `folder`, and return the zip and what it said."""
    env = without_npm() | {"XDG_CACHE_HOME": str(folder / "cache")} | variables
    said = run(environment.program("rulebook"), "bundle", cwd=folder, env=env)
    return folder / "rulebook.zip", said


@pytest.fixture(scope="session")
def wheel_bundle(from_wheel, tmp_path_factory):
    return make_bundle(from_wheel, tmp_path_factory.mktemp("first"), PYTHONHASHSEED="1")


@pytest.fixture(scope="session")
def git_bundle(from_git, tmp_path_factory):
    folder = tmp_path_factory.mktemp("second")
    return make_bundle(from_git, folder, PYTHONHASHSEED="2", TZ="Asia/Taipei")


@pytest.fixture(params=["wheel_bundle", "git_bundle"])
def bundle(request, version):
    return request.getfixturevalue(request.param)[0]


def assert_same(first, second):
    with zipfile.ZipFile(first) as one, zipfile.ZipFile(second) as other:
        listed = [{entry.filename: entry.CRC for entry in z.infolist()} for z in (one, other)]
    assert listed[0] == listed[1]
    assert first.read_bytes() == second.read_bytes()


def test_the_bundle_is_small_and_answers_offline(bundle, tmp_path):
    assert bundle.stat().st_size <= LIMIT_BYTES
    with zipfile.ZipFile(bundle) as archive:
        archive.extractall(tmp_path / "離線 #1")
    blast = tmp_path / "離線 #1" / "rulebook" / "zh-hans" / "infinite-horror" / "blast.html"
    with sync_playwright() as playwright:
        page = launch_chromium(playwright).new_page(offline=True)
        page.goto(f"{blast.as_uri()}?calc=blast&damages=20,20")
        damage = page.locator("[data-calculator=blast][data-state=ready] output[name=damage]")
        expect(damage).to_have_attribute("data-value", "21", timeout=PATIENCE_MS)
        page.locator("input[type=search]").fill("毅力")
        expect(page.get_by_role("option").first).to_contain_text("哥特地球", timeout=PATIENCE_MS)


def test_only_python_3_13_ships_bytecode(wheel_bundle, version):
    _, said = wheel_bundle
    assert ("Build with Python 3.13" in said) == (version != "3.13")


def test_builds_at_other_paths_times_and_hash_seeds_are_identical(wheel_bundle, git_bundle):
    assert_same(wheel_bundle[0], git_bundle[0])


def test_a_warm_cache_changes_nothing(from_wheel, wheel_bundle, tmp_path):
    cache = wheel_bundle[0].parent / "cache"
    assert any(cache.rglob("*.gz"))
    again, _ = make_bundle(from_wheel, tmp_path, XDG_CACHE_HOME=str(cache))
    assert_same(wheel_bundle[0], again)


def test_the_locale_changes_nothing(from_wheel, wheel_bundle, tmp_path):
    again, said = make_bundle(from_wheel, tmp_path, **NOT_UTF8)
    assert "EncodingWarning" not in said
    assert_same(wheel_bundle[0], again)


def test_commands_read_and_print_chinese_in_any_locale(from_wheel, tmp_path):
    rulebook, options = from_wheel.program("rulebook"), {"cwd": tmp_path, "env": NOT_UTF8}
    (tmp_path / "rules.md").write_text("# 潛行\n\n躲在陰影裡時，檢定獲得優勢。\n", "utf-8")
    said = run(rulebook, "calc", "infinite-horror/blast", "damages=4,4,4", **options)
    assert "傷害" in said
    said += run(rulebook, "import", "rules.md", "-o", "book", **options)
    said += run(rulebook, "build", "--book", "book", "--no-bundle", **options)
    assert "EncodingWarning" not in said
    pages = (tmp_path / "site" / "zh-hans" / "book").glob("*.html")
    assert any("躲在阴影里时" in page.read_text("utf-8") for page in pages)


def test_no_source_folder_becomes_importable(from_wheel, tmp_path):
    names = ["rulebook", "rulecalc", "hooks", "calculators", "docs", "scripts", "tests"]
    probe = f"from importlib.util import find_spec; print(*filter(find_spec, {names}))"
    assert run(from_wheel.python, "-c", probe, cwd=tmp_path).split() == ["rulebook", "rulecalc"]
