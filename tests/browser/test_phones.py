"""Chromium standing in for older iPhones, iPads and the browsers inside chat apps."""

import re

import pytest
from playwright.sync_api import expect

from runtime.browsing import LINK, expect_damage
from support.forms import Form

IPHONE = "Mozilla/5.0 (iPhone; CPU iPhone OS 17_5 like Mac OS X) AppleWebKit/605.1.15 Mobile/15E148"
# Calls the worker a Mac, as an iPad does, and notes whether Pyodide makes the module that it
# keeps from iOS. It is known by its length.
AS_A_MAC = """
const prelude = `Object.defineProperty(navigator, "platform", { value: "MacIntel" });
  WebAssembly.Module = new Proxy(WebAssembly.Module, {
    construct: (made, [bytes]) => {
      self.probed ||= bytes.length === 129;
      return new made(bytes);
    },
  });`;
window.Blob = class extends Blob {
  constructor(parts, options) { super([prelude, ...parts], options); }
};
"""


@pytest.mark.parametrize(("touch_points", "is_guarded"), [(5, True), (0, False)])
def test_pyodides_guard_for_ipads_fires(page, hosted, touch_points, is_guarded):
    page.add_init_script(AS_A_MAC)
    page.add_init_script(
        f'Object.defineProperty(navigator, "maxTouchPoints", {{ value: {touch_points} }})'
    )
    page.goto(hosted + LINK)
    expect_damage(page, 5)
    assert page.workers[0].evaluate("!self.probed") is is_guarded


def test_safari_before_16_4_is_told_so_and_still_searches(page, hosted):
    page.add_init_script("delete window.DecompressionStream")
    page.goto(hosted + "zh-hant/infinite-horror/blast.html")
    form = Form(page, "blast").fill(damages="4,4").wait("error")
    expect(form.root.get_by_role("alert")).to_contain_text("iOS 16.4")
    page.locator("input[type=search]").fill("毅力")
    expect(page.locator("[role=option]").first).to_contain_text("毅力")


def test_the_script_has_no_lookbehind_which_safari_15_refuses(site_folder):
    (script,) = site_folder.glob("assets/site-*.js")
    assert re.findall(r".{20}\(\?<[=!].{20}", script.read_text("utf-8")) == []


@pytest.mark.parametrize(
    ("app", "is_secure", "words"),
    [
        ("MicroMessenger/8.0.49", True, "App 內建的瀏覽器"),
        ("QQ/9.0.60", True, "App 內建的瀏覽器"),
        ("Safari Line/14.9.0", True, "App 內建的瀏覽器"),
        ("Version/17.5 Safari/604.1", True, "無痕模式"),
        ("Version/17.5 Safari/604.1", False, "需要 https"),
    ],
)
def test_a_browser_that_cannot_save_is_told_the_real_cause(
    new_context, hosted, app, is_secure, words
):
    page = new_context(user_agent=f"{IPHONE} {app}").new_page()
    page.add_init_script("delete Navigator.prototype.serviceWorker")
    if not is_secure:
        page.add_init_script('Object.defineProperty(window, "isSecureContext", { value: false })')
    page.goto(hosted + "zh-hant/index.html")
    status = page.locator(".rb-offline [role=status]")
    expect(status).to_contain_text(words)
    assert ("https" in status.inner_text()) is not is_secure
