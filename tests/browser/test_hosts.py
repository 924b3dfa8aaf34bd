"""The site on stand-ins for real hosts: a strict policy, and addresses with no .html."""

from playwright.sync_api import expect

from support.forms import Form
from support.hosts import StrictHost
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
