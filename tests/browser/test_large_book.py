"""A book too large for its links to carry their previews: they still show, and edits stay small."""

import shutil
import zipfile

import pytest
from playwright.sync_api import expect

from rulebook.publish.building import build_site
from rulebook.site.preview_files import SMALL_BOOK
from support.books import write_book
from support.hosts import RewritingHost
from support.serving import Host, files_of, serving

FOLDER = "zh-hans/大%20%231/"
OLD, NEW = '每輪受 1 點傷，"<b>" & 不可減免。', "每輪受 2 點傷。"
PREVIEWS = "**/previews-*.js*"
ITEMS = "".join(
    f"## 藥{n}號 {{#n{n}}}\n\n- 價格：{n}\n- 重量：1\n- 色：紅\n\n灼傷。\n\n" for n in range(3)
)


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    folder = tmp_path_factory.mktemp("large")
    pages = {f"p{n}": (f"title: 第{n}頁", f"目標陷入灼傷，共 {n} 輪。") for n in range(SMALL_BOOK)}
    pages["p0"] = ("title: 道具", ITEMS)
    term = "terms: [{name: 灼熱護符, definition: 擋火的符。, anchor: charm}]"
    pages["p1"] = (f"title: 護符\n{term}", "## 灼熱護符 {#charm}\n\n- 部位：胸\n- 等級：1")
    pages["p2"] = ("title: 商店", "灼熱護符，就是[這個](p1.md#charm)。")
    for name, summary in (("old", OLD), ("new", NEW)):
        pages["burn"] = (f"title: 灼傷\nsummary: '{summary}'", "見上。")
        build_site(folder / name, [write_book(folder / "大 #1", pages)])
    with zipfile.ZipFile(folder / "old/rulebook.zip") as bundle:
        bundle.extractall(folder / "離線 #1")
    return folder


def preview_of(page, text="灼伤"):
    page.locator("a.rb-term", has_text=text).first.tap()
    return page.locator(".rb-preview-text")


def test_a_much_linked_page_does_not_count_its_mentions(built):
    assert "還有別的頁面提到本頁" in (built / "old/zh-hant/大 #1/burn.html").read_text("utf-8")


def test_rewording_what_every_page_links_to_changes_few_files(built):
    old, new = files_of(built / "old"), files_of(built / "new")
    changed = {name for name, _ in old.items() ^ new.items()}
    assert "zh-hans/大 #1/burn.html" in changed
    assert len(changed) <= 20


@pytest.mark.parametrize("host", [Host, RewritingHost])
def test_a_loaded_page_keeps_its_previews_with_no_signal(page, built, host):
    with serving(built / "old", host) as base:
        page.goto(f"{base}{FOLDER}p7.html")
        expect(page.locator("a.rb-term[data-definition]")).to_have_count(1)
    expect(preview_of(page)).to_have_text('每轮受 1 点伤，"<b>" & 不可减免。')


def test_a_term_and_an_entry_of_one_name_keep_their_own_previews(page, built):
    page.goto(f"{(built / '離線 #1/rulebook').as_uri()}/{FOLDER}p2.html")
    expect(preview_of(page, "灼热护符")).to_have_text("挡火的符。")
    written = page.get_by_role("link", name="这个")
    expect(written).to_have_attribute("data-definition", "部位：胸；等级：1")


def test_a_saved_copy_has_the_previews(page, built):
    with serving(built / "old") as base:
        page.goto(base + "zh-hant/index.html")
        page.get_by_role("button", name="儲存供離線使用").click()
        expect(page.locator(".rb-offline")).to_have_attribute("data-state", "saved")
    page.goto(f"{base}{FOLDER}p7.html")
    expect(preview_of(page)).to_contain_text("每轮受 1 点伤")


def test_the_bundle_previews_a_name_within_a_lists_row(page, built):
    page.goto(f"{(built / '離線 #1/rulebook').as_uri()}/{FOLDER}lists/p0.html")
    page.locator("[data-list] > tbody > tr").first.tap()
    expect(preview_of(page)).to_contain_text("每轮受 1 点伤")


def test_a_preview_that_did_not_load_says_so_and_is_tried_again(page, built, problems):
    with serving(built / "old") as base:
        page.route(PREVIEWS, lambda route: route.abort())
        page.goto(f"{base}{FOLDER}p7.html")
        expect(preview_of(page)).to_contain_text("不了")
        page.keyboard.press("Escape")
        page.unroute(PREVIEWS)
        expect(preview_of(page)).to_contain_text("每轮受 1 点伤")
    problems.clear()


def test_with_save_data_a_preview_is_fetched_only_when_asked_for(page, built):
    page.add_init_script('Object.defineProperty(navigator.connection, "saveData", { value: true })')
    asked = []
    page.on("request", lambda sent: "/previews-" in sent.url and asked.append(sent.url))
    with serving(built / "old") as base:
        page.goto(f"{base}{FOLDER}p7.html", wait_until="networkidle")
        assert asked == []
        expect(preview_of(page)).to_contain_text("每轮受 1 点伤")


def test_a_cached_preview_does_not_outlive_its_deployment(page, built, tmp_path):
    class Caching(Host):
        def end_headers(self):
            is_preview = "/previews-" in self.path
            self.send_header("Cache-Control", "max-age=600" if is_preview else "no-store")
            super().end_headers()

    with serving(shutil.copytree(built / "old", tmp_path / "live"), Caching) as base:
        page.goto(f"{base}{FOLDER}p7.html")
        expect(preview_of(page)).to_contain_text("每轮受 1 点伤")
        shutil.copytree(built / "new", tmp_path / "live", dirs_exist_ok=True)
        page.keyboard.press("Escape")
        page.locator("a[rel=next]").click()
        page.wait_for_url("**/p70.html")
        expect(preview_of(page)).to_have_text("每轮受 2 点伤。")
