"""The site on stand-ins for real hosts: a strict policy, and addresses with no .html."""

import pytest
from playwright.sync_api import expect

from support.forms import Form
from support.hosts import PrettyHost, RewritingHost, StrictHost
from support.serving import serving


def test_everything_works_under_a_strict_policy(page, site_folder):
    with serving(site_folder, StrictHost) as base:
        page.goto(base)
        page.get_by_role("button", name="切換深色與淺色").click()
        page.goto(base + "zh-hant/infinite-horror/blast.html?calc=blast&damages=4,4")
        expect(page.locator("html")).to_have_css("color-scheme", "dark")
        assert Form(page, "blast").wait().values()["damage"] == 5
        page.locator("input[type=search]").fill("毅力")
        page.locator("[role=option]").first.click()
        expect(page.locator("h1")).to_contain_text("毅力")
        page.goto(base + "zh-hant/index.html")
        page.get_by_role("button", name="儲存供離線使用").click()
        expect(page.locator(".rb-offline")).to_have_attribute("data-state", "saved")
        page.goto(base + "zh-hant/infinite-horror/table.html?calc=blast&damages=9")
        assert Form(page, "blast").wait().values()["damage"] == 9


@pytest.mark.parametrize("host", [PrettyHost, RewritingHost])
def test_forms_links_and_the_switch_survive_redirects(page, site_folder, host):
    with serving(site_folder, host) as base:
        page.goto(base + "zh-hant/infinite-horror/blast.html")
        expect(page).to_have_url(base + "zh-hant/infinite-horror/blast")
        page.evaluate("window.isFirstLoad = true")
        form = Form(page, "blast").fill(damages="9,9")
        page.get_by_role("button", name="選單").click()
        page.locator(".rb-menu [aria-current]").click()
        expect(page.locator("h1")).to_be_focused()
        page.get_by_role("link", name="兩種解讀").first.click()
        page.get_by_role("link", name="简体中文").click()
        expect(page.locator("html")).to_have_attribute("lang", "zh-Hans")
        page.locator("a[rel=next]").click()
        expect(form.root).to_have_count(0)
        page.go_back()
        assert form.wait().values()["damage"] == 10
        assert page.evaluate("window.isFirstLoad")
        page.reload()
        assert form.wait().values()["damage"] == 10


def test_a_copy_saved_through_redirects_opens_at_either_address(page, site_folder):
    with serving(site_folder, RewritingHost) as base:
        page.goto(base)
        page.get_by_role("button", name="儲存供離線使用").click()
        expect(page.locator(".rb-offline")).to_have_attribute("data-state", "saved")
    for address in ("blast", "blast.html"):
        page.goto(f"{base}zh-hans/infinite-horror/{address}?calc=blast&damages=4,4")
        assert Form(page, "blast").wait().values()["damage"] == 5
    page.goto(base + "zh-hant/infinite-horror/")
    expect(page.locator("h1")).to_contain_text("無限恐怖")


def test_the_bundles_slimmed_pages_come_back_as_the_hosted_ones(page, hosted, offline):
    def parts(base):
        page.goto(base + "zh-hans/infinite-horror/darkness.html")
        previews = "(links) => links.map(({ dataset }) => [dataset.term, dataset.definition])"
        header = page.locator(".rb-header")
        return (
            page.locator("a.rb-term").evaluate_all(previews),
            header.aria_snapshot().split("/url")[0],
            header.locator("svg, input, button").count(),
        )

    whole = parts(hosted)
    assert whole[0]
    assert parts(offline) == whole
