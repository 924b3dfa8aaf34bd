"""A GM sets the rulings once, and one link hands them to the table."""

from playwright.sync_api import expect

from support.forms import Form
from support.table_screen import BLOCK_STORAGE, GOTHIC, HORROR, expect_answer, stored


def reading(page, switch):
    return page.locator(f'[data-rulings] input[name="{switch}"]:checked')


def pick(page, switch, option):
    page.locator(f'[data-rulings] input[name="{switch}"][value="{option}"]').check()


def outcome(page):
    return page.locator("[data-outcome]")


def test_a_ruling_persists_and_reaches_calculators_in_the_other_script(page, base):
    page.goto(base + HORROR + "rulings.html")
    pick(page, "step", "multiple")
    page.reload()
    expect(reading(page, "step")).to_have_value("multiple")
    assert not page.workers
    page.goto(base + "zh-hans/infinite-horror/blast.html")
    expect_answer(Form(page, "blast").fill(damages="4Lx5"), "damage", "6L")


def test_one_link_sets_every_switch_says_so_and_can_be_undone(new_context, hosted):
    gm = new_context(permissions=["clipboard-read", "clipboard-write"]).new_page()
    gm.goto(hosted + GOTHIC + "rulings.html")
    pick(gm, "resolve_rounding", "up")
    gm.locator('[data-action="share"]').click()
    link = gm.evaluate("navigator.clipboard.readText()")

    player = new_context().new_page()
    player.goto(hosted + GOTHIC + "rulings.html")
    pick(player, "recovery_order", "halve-first")
    player.goto(link)
    expect(outcome(player).locator("li")).to_have_count(2)
    expect(reading(player, "resolve_rounding")).to_have_value("up")
    expect(reading(player, "recovery_order")).to_have_value("calm-first")
    outcome(player).get_by_role("button").click()
    player.reload()
    expect(reading(player, "resolve_rounding")).to_have_value("down")
    expect(reading(player, "recovery_order")).to_have_value("halve-first")


def test_unknown_values_in_a_link_are_reported_as_text_and_not_saved(page, base):
    page.goto(base + HORROR + "rulings.html?step=<img src=x>&__proto__=1")
    expect(outcome(page)).to_contain_text("step=<img src=x>、__proto__=1")
    expect(outcome(page)).to_contain_text("設定沒有更動")
    assert not [key for key in stored(page) if ":ruling:" in key]
    page.goto(base + HORROR + "rulings.html?step=multiple&other=1")
    expect(outcome(page)).to_contain_text("other=1")
    expect(reading(page, "step")).to_have_value("multiple")


def test_a_link_from_another_copy_can_be_pasted_and_all_can_be_reset(page, offline):
    page.goto(offline + HORROR + "rulings.html")
    link = "裁定在這：file:///D:/規則/zh-hans/infinite-horror/rulings.html?step=multiple，請套用"
    page.once("dialog", lambda dialog: dialog.accept(link))
    page.locator('[data-action="paste"]').click()
    expect(reading(page, "step")).to_have_value("multiple")
    page.locator('[data-action="reset"]').click()
    expect(reading(page, "step")).to_have_value("consume")
    assert [key for key in stored(page) if ":ruling:" in key] == []
    outcome(page).get_by_role("button", name="復原").click()
    expect(reading(page, "step")).to_have_value("multiple")


def test_two_tabs_keep_each_others_rulings(page, hosted):
    other = page.context.new_page()
    for tab in (page, other):
        tab.goto(hosted + GOTHIC + "rulings.html")
    pick(page, "resolve_rounding", "up")
    pick(other, "long_rest_kit", "not-needed")
    for tab in (page, other):
        expect(reading(tab, "resolve_rounding")).to_have_value("up")
        expect(reading(tab, "long_rest_kit")).to_have_value("not-needed")


def test_blocked_storage_says_so_and_a_link_still_applies(page, hosted):
    page.add_init_script(BLOCK_STORAGE)
    page.goto(hosted + HORROR + "rulings.html?step=multiple")
    expect(page.locator("[data-storage-notice]")).to_contain_text("無法儲存")
    expect(reading(page, "step")).to_have_value("multiple")


def test_the_page_reads_with_no_javascript(new_context, offline):
    page = new_context(java_script_enabled=False).new_page()
    page.goto(offline + HORROR + "rulings.html")
    expect(reading(page, "step")).to_have_value("consume")
    expect(reading(page, "step")).to_be_disabled()
    expect(page.locator('[data-action="share"]')).to_be_hidden()
    page.locator("#switch-step").get_by_role("link", name="規則").click()
    expect(page.locator("h3:target")).to_be_in_viewport()
