"""Every kind of page on a phone, to a screen reader, and on paper."""

import io

import pytest
from pypdf import PdfReader

from rulebook.support.resources import builtin_books
from support.accessibility import SMALL_TARGETS, serious_violations
from support.forms import Form

KINDS = [
    "zh-hant/index.html",
    "zh-hans/guide.html",
    "404.html",
    "zh-hant/infinite-horror/index.html",
    "zh-hant/infinite-horror/size.html",
    "zh-hant/infinite-horror/table.html",
    "zh-hans/gothic-earth/table.html",
    "zh-hans/gothic-earth/stress.html",
    "zh-hans/gothic-earth/quick-reference.html",
    "zh-hans/gothic-earth/rulings.html",
    "zh-hant/gothic-earth/terms.html",
]


@pytest.mark.parametrize("theme", ["light", "dark"])
@pytest.mark.parametrize("path", KINDS)
def test_axe_finds_nothing_serious(new_context, hosted, path, theme):
    page = new_context(color_scheme=theme).new_page()
    page.goto(hosted + path)
    assert serious_violations(page) == []


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_axe_finds_nothing_serious_in_use_on_a_desktop(new_context, hosted, theme):
    page = new_context(color_scheme=theme, viewport={"width": 1360, "height": 900}).new_page()
    page.goto(hosted + "zh-hant/infinite-horror/blast.html")
    Form(page, "blast").fill(damages="?").wait("error")
    page.locator("#calc-bundle [data-roll]").click()
    page.locator(".rb-dice").wait_for()
    page.locator("a.rb-term").first.focus()
    assert serious_violations(page) == []


@pytest.mark.parametrize("script", ["zh-hant", "zh-hans"])
def test_every_page_of_the_bundle_fits_a_phone(page, offline, bundle_folder, script):
    paths = sorted((bundle_folder / script).rglob("*.html"))
    assert len(paths) > 30
    for path in paths:
        page.goto(offline + path.relative_to(bundle_folder).as_posix())
        page.evaluate("document.querySelectorAll('details').forEach((it) => (it.open = true))")
        assert page.evaluate("document.documentElement.scrollWidth") <= 360, path.name
        assert page.evaluate(SMALL_TARGETS) == [], path.name


@pytest.mark.parametrize("script", ["zh-hant", "zh-hans"])
@pytest.mark.parametrize("book", [folder.name for folder in builtin_books()])
def test_the_quick_reference_prints_on_two_sides(page, hosted, book, script):
    page.goto(f"{hosted}{script}/{book}/quick-reference.html")
    assert len(PdfReader(io.BytesIO(page.pdf(format="A4"))).pages) <= 2


def test_a_rule_prints_in_black_on_white_with_no_controls(new_context, hosted):
    page = new_context(color_scheme="dark").new_page()
    page.goto(hosted + "zh-hant/infinite-horror/size.html")
    page.emulate_media(media="print")
    assert page.locator(":is(button, input, nav):visible").count() == 0
    assert page.evaluate("getComputedStyle(document.documentElement).colorScheme") == "light"
