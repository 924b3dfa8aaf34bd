"""What `serve` draws on demand is what a build writes, through each kind of edit."""

import re
import subprocess
import sys
from urllib.request import ProxyHandler, build_opener

import pytest

from project.projects import SMALL, calculator, write
from rulebook.books import load_book
from rulebook.publish.preview import Preview
from rulebook.publish.project import find_project
from rulebook.site.drafts import Drafts, Kept
from rulebook.site.generate import editions_of
from rulebook.site.identity import Identity
from rulebook.support.errors import SourceError
from support.books import write_book

PAGES = {
    "a": ("title: 潛行", "躲進陰影。![圖](map.png)"),
    "b": ("title: 偵查", "看穿[潛行](a.md)。"),
    "c": ("title: 奔跑", "## 節 {#part}"),
}


def page(title, body):
    return f"---\ntitle: {title}\n---\n{body}\n"


EDITS = {
    "text": {"c.md": page("奔跑", "## 節 {#part}\n\n不能同時[潛行](a.md)。")},
    "a link removed": {"b.md": page("偵查", "沒有連結。")},
    "a title": {"c.md": page("疾走", "")},
    "a new page": {"d.md": page("攀爬", "見[偵查](b.md)。")},
    "a page removed": {"b.md": None},
    "a picture": {"map.png": "another picture"},
    "the order": {"book.yml": "format: 1\ntitle: 手冊\nscript: zh-hant\nnav: [c, b, a]"},
    "a spelling": {"book.yml": "format: 1\ntitle: 手冊\nscript: zh-hant\nconversion: {陰影: 暗处}"},
}


@pytest.fixture
def book(tmp_path):
    folder = write_book(tmp_path / "book", PAGES)
    (folder / "map.png").write_text("a picture", "utf-8")
    return folder


def drawn(book, kept):
    editions = editions_of([load_book(book, kept=kept.pages)], kept.conversions)
    drafts = Drafts(editions, Identity(), kept)
    names = ("a", "b", "c", "d", "index", "terms")
    found = {name: drafts.document(f"zh-hans/book/{name}.html") for name in names}
    return {name: document.content for name, document in found.items() if document}


@pytest.mark.parametrize("edit", EDITS.values(), ids=EDITS)
def test_kept_work_never_shows_an_old_page(book, edit):
    kept = Kept()
    before = drawn(book, kept)
    for name, text in edit.items():
        (book / name).unlink(missing_ok=True)
        if text is not None:
            (book / name).write_text(text, "utf-8")
    assert before != drawn(book, kept) == drawn(book, Kept())


def test_only_the_edited_page_is_read_again_and_every_link_is_still_checked(book):
    kept = {}
    (book / "b.md").write_text(page("偵查", "[節](c.md#part)"), "utf-8")
    first = load_book(book, kept=kept)
    (book / "c.md").write_text(page("奔跑", "## 新的節 {#part}"), "utf-8")
    second = load_book(book, kept=kept)
    assert [first.pages[name] is second.pages[name] for name in "abc"] == [True, True, False]
    (book / "c.md").write_text(page("奔跑", ""), "utf-8")
    with pytest.raises(SourceError, match=r"b\.md:4"):
        load_book(book, kept=kept)


def test_a_preview_follows_settings_and_searches_edits_and_can_be_saved_offline(book, tmp_path):
    config = tmp_path / "mkdocs.yml"
    config.write_text("site_name: 甲團\nplugins: [{rulebook: {books: [book]}}]", "utf-8")
    preview = Preview()
    preview.update(find_project(config))
    config.write_text(config.read_text("utf-8").replace("甲團", "週五團"), "utf-8")
    preview.update(find_project(config))
    assert "周五团" in preview.read("zh-hans/book/a.html").decode()
    assert preview.read("zh-hans/book/gone.html") is None
    manifest = re.search(
        r"assets/search/manifest[^\"]+", preview.read("assets/deployment.js").decode()
    )
    (book / "a.md").write_text(page("潛行", "第二版"), "utf-8")
    preview.update(find_project(config))
    assert "第二版" in preview.read("zh-hant/book/a.html").decode()
    shards = re.findall(r"assets/search/[^\"]+", preview.read(manifest[0]).decode())
    assert any("第二版" in preview.read(shard).decode() for shard in shards)
    assert b"zh-hans/book/a.html" in preview.read("service-worker.js")


def test_serve_follows_a_calculator_and_outlives_a_fault_in_it(tmp_path):
    luck = "calculators/moon/luck.py"
    write(tmp_path, SMALL | {luck: calculator()})
    command = [sys.executable, "-m", "rulebook", "serve", "--port", "0"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "encoding": "utf-8"}
    with subprocess.Popen(command, cwd=tmp_path, **pipes) as server:

        def page_after(said):
            next(line for line in server.stdout if said in line)
            return build_opener(ProxyHandler({})).open(address).read().decode()

        try:
            announced = next(line for line in server.stdout if "Serving" in line)
            address = re.search(r"http://\S+", announced)[0] + "zh-hans/book/luck.html"
            write(tmp_path, {luck: calculator(body="value = (")})
            shown = page_after("SyntaxError")
            assert "运气 6" in shown
            assert "luck.py:12" in shown
            write(tmp_path, {luck: calculator(body="value = score * 5")})
            assert "运气 15" in page_after("Rebuilt")
        finally:
            server.terminate()
