"""The front page, the script switch, the menu, previews, and changing page."""

import pytest
from playwright.sync_api import expect

from support.forms import Form


@pytest.mark.parametrize(
    ("language", "script"),
    [
        ("zh-TW", "zh-hant"),
        ("zh-HK", "zh-hant"),
        ("zh-CN", "zh-hans"),
        ("zh", "zh-hans"),
        ("zh-Hans-HK", "zh-hans"),
        ("en-US", "zh-hant"),
    ],
)
def test_the_front_page_follows_the_browser(new_context, hosted, language, script):
    page = new_context(locale=language).new_page()
    page.goto(hosted)
    expect(page).to_have_url(f"{hosted}{script}/index.html")


def test_the_front_page_follows_the_last_choice(new_context, base):
    page = new_context(locale="zh-TW").new_page()
    page.goto(base + "zh-hant/guide.html")
    page.get_by_role("link", name="简体中文").click()
    expect(page.locator("h1")).to_have_text("使用说明")
    page.goto(base + "index.html")
    expect(page).to_have_url(base + "zh-hans/index.html")


def test_all_reads_with_javascript_off(new_context, base):
    page = new_context(java_script_enabled=False).new_page()
    page.goto(base + "index.html")
    page.get_by_role("link", name="简体中文").click()
    page.get_by_role("link", name="无限恐怖", exact=True).click()
    page.locator(".rb-menu-button").click()
    page.locator(".rb-menu").get_by_role("link", name="跳跃").click()
    expect(page.locator("#calc-jump .rb-headline")).to_contain_text("米")
    expect(page.locator("#calc-jump .rb-steps")).to_be_visible()
    expect(page.locator("#calc-jump").get_by_role("button")).to_have_count(0)


def test_the_switch_keeps_the_page_the_anchor_and_every_forms_inputs(page, base):
    page.goto(base + "zh-hant/infinite-horror/blast.html#bundle")
    Form(page, "blast").fill(damages="9,9,?")
    Form(page, "bundle").fill(craft=5)
    page.get_by_role("link", name="简体中文").click()
    expect(page.locator("html")).to_have_attribute("lang", "zh-Hans")
    assert "/zh-hans/infinite-horror/blast.html?" in page.url
    assert page.url.endswith("#bundle")
    expect(Form(page, "blast").wait("error").control("damages")).to_have_value("9,9,?")
    expect(Form(page, "bundle").wait().control("craft")).to_have_value("5")
    expect(page.locator("#calc-bundle .rb-steps")).to_contain_text("手艺")


def test_python_outlives_the_page_and_back_keeps_the_inputs(page, hosted):
    workers = []
    page.on("worker", workers.append)
    page.goto(hosted + "zh-hant/infinite-horror/blast.html")
    Form(page, "blast").fill(damages="4x5").wait()
    page.get_by_role("button", name="選單").click()
    page.locator(".rb-menu").get_by_role("link", name="隨手武器").click()
    Form(page, "improvised-weapon").fill(size=3).wait()
    expect(page).to_have_title("隨手武器 - 無限恐怖")
    page.go_back()
    assert Form(page, "blast").wait().values()["damage"] == 7
    assert len(workers) == 1


def test_a_link_to_a_section_keeps_the_inputs(page, base):
    page.goto(base + "zh-hant/infinite-horror/blast.html?calc=blast&damages=8,8")
    page.get_by_role("link", name="兩種解讀").click()
    expect(page.locator("#rulings")).to_be_in_viewport()
    assert Form(page, "blast").wait().values()["damage"] == 9


def test_a_reload_straight_after_typing_keeps_it(page, base):
    page.goto(base + "zh-hant/infinite-horror/blast.html")
    Form(page, "blast").fill(damages="9,9")
    page.reload()
    expect(Form(page, "blast").control("damages")).to_have_value("9,9")


def test_the_address_catches_up_with_long_typing(page, hosted):
    page.goto(hosted + "zh-hant/infinite-horror/blast.html")
    Form(page, "blast").fill(damages="").control("damages").press_sequentially("4," * 30 + "9")
    page.wait_for_url(lambda url: f"damages={'4,' * 30}9&" in url)


def test_back_to_an_earlier_section_leaves_the_address_true_to_the_form(page, base):
    page.goto(base + "zh-hant/infinite-horror/blast.html?calc=blast&damages=8,8")
    page.get_by_role("link", name="兩種解讀").click()
    Form(page, "blast").fill(damages="7,7")
    page.go_back()
    page.wait_for_url(lambda url: "damages=7,7" in url and "#" not in url)
    expect(Form(page, "blast").control("damages")).to_have_value("7,7")


def test_a_link_to_the_page_itself_keeps_the_inputs(page, base):
    page.goto(base + "zh-hant/infinite-horror/blast.html")
    form = Form(page, "blast").fill(damages="9,9")
    page.get_by_role("button", name="選單").click()
    page.locator(".rb-menu [aria-current]").click()
    expect(page.locator(".rb-menu")).to_be_hidden()
    expect(page.locator("h1")).to_be_focused()
    expect(form.control("damages")).to_have_value("9,9")


def test_the_menu_works_by_keyboard(page, hosted):
    page.goto(hosted + "zh-hant/infinite-horror/jump.html")
    button = page.get_by_role("button", name="選單")
    button.press("Enter")
    expect(page.locator(".rb-menu [aria-current]")).to_be_focused()
    page.keyboard.press("Escape")
    expect(page.locator(".rb-menu")).to_be_hidden()
    expect(button).to_be_focused()
    for key in ("Enter", "Tab", "Enter"):
        page.keyboard.press(key)
    expect(page.locator("h1")).to_have_text("游泳")
    expect(page.locator("h1")).to_be_focused()


def test_the_chosen_theme_lasts(page, hosted):
    page.goto(hosted + "zh-hant/index.html")
    page.get_by_role("button", name="切換深色與淺色").click()
    page.reload()
    expect(page.locator("html")).to_have_css("color-scheme", "dark")


@pytest.mark.parametrize("gesture", ["hover", "focus", "tap"])
def test_a_term_shows_its_definition(page, base, gesture):
    page.goto(base + "zh-hant/infinite-horror/jump.html")
    term = page.locator("a.rb-term").first
    getattr(term, gesture)()
    preview = page.get_by_role("tooltip")
    expect(preview).to_contain_text(term.get_attribute("data-definition"))
    expect(preview).to_be_in_viewport(ratio=1)
    assert page.url.endswith("jump.html")
    page.keyboard.press("Escape")
    expect(preview).to_have_count(0)


def test_a_second_tap_on_a_term_follows_it(page, hosted):
    page.goto(hosted + "zh-hant/infinite-horror/jump.html")
    term = page.locator("a.rb-term").first
    target = term.evaluate("link => link.href")
    term.tap()
    term.tap()
    expect(page).to_have_url(target)
