"""Python starts unasked only for a reader who already has it."""

from playwright.sync_api import expect

from runtime.browsing import BLAST, LINK, expect_damage
from support.serving import Host, serving

JUMP = "zh-hant/infinite-horror/jump.html"
NOTE_REPLIES = """
window.Worker = class extends Worker {
  constructor(address) {
    super(address);
    this.addEventListener("message", ({ data }) => (window.hasReplied ||= data.type === "reply"));
  }
};
"""


def use_once(page, base):
    page.goto(base + LINK)
    expect_damage(page, 5)


def test_a_returning_reader_has_the_pages_rules_run_before_a_tap(page, hosted):
    use_once(page, hosted)
    page.add_init_script(NOTE_REPLIES)
    page.goto(hosted + JUMP)
    page.wait_for_function("window.hasReplied")
    expect(page.locator("form[data-calculator=jump]")).to_have_attribute("data-state", "idle")
    page.goto(hosted + "zh-hant/guide.html", wait_until="networkidle")
    assert page.workers == []


def test_a_reader_of_the_bundle_has_it_from_the_first(page, offline):
    page.add_init_script(NOTE_REPLIES)
    page.goto(offline + JUMP)
    page.wait_for_function("window.hasReplied")


def test_save_data_keeps_it_from_starting(page, hosted):
    page.add_init_script('Object.defineProperty(navigator.connection, "saveData", { value: true })')
    use_once(page, hosted)
    requested = []
    page.on("request", lambda request: requested.append(request.url))
    page.goto(hosted + JUMP, wait_until="networkidle")
    assert [url for url in requested if "/runtime/" in url] == []


def test_an_early_start_that_fails_is_not_the_readers_fault(page, site_folder, problems):
    class Forgetful(Host):
        is_down = False

        def do_GET(self):
            if self.is_down and "/runtime/" in self.path:
                self.send_error(503)
            else:
                super().do_GET()

        def end_headers(self):
            self.send_header("Cache-Control", "no-store")
            super().end_headers()

    with serving(site_folder, Forgetful) as base:
        use_once(page, base)
        Forgetful.is_down = True
        page.goto(base + BLAST, wait_until="networkidle")
        assert any("503" in said for said in problems)
        Forgetful.is_down = False
        with page.expect_worker():
            page.focus("form[data-calculator=blast] input[name=damages]")
        expect(page.locator("form [data-retry]")).to_have_count(0)
    problems.clear()
