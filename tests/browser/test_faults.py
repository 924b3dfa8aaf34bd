"""Whatever goes wrong with Python, the reader is told, loses nothing, and can try again."""

import gzip
import re
import shutil
import threading
from pathlib import Path
from urllib.parse import quote

import pytest
from playwright.sync_api import expect

from runtime.browsing import (
    BLAST,
    LINK,
    WATCH_WORKER,
    await_snapshot,
    expect_damage,
    probed_site,  # noqa: F401
)
from support.serving import Host, serving

FORM = "form[data-calculator=blast]"
DAMAGES = f"{FORM} input[name=damages]"


class Cdn(Host):
    """Lets browsers cache all that it sends, and gives the runtime's files to `send`."""

    def do_GET(self):
        if "/runtime/" in self.path:
            type(self).send(self, Path(self.translate_path(self.path)).read_bytes())
        else:
            super().do_GET()

    def begin(self, length, status=200, **headers):
        self.send_response(status)
        usual = {"Content_Length": length, "Cache_Control": "max-age=31536000, immutable"}
        for name, value in (usual | headers).items():
            self.send_header(name.replace("_", "-"), str(value))
        self.end_headers()


def whole(host, body, status=200, **headers):
    host.begin(len(body), status, **headers)
    host.wfile.write(body)


def dropped(host, body):
    host.begin(len(body))
    host.wfile.write(body[: len(body) // 2])


def altered(body):
    """Return a sound file of the same length, as another build might have made it."""
    content = bytearray(gzip.decompress(body))
    content[len(content) // 2] ^= 1
    return gzip.compress(content, 1)


def only_for(suffix, send):
    return lambda host, body: (send if host.path.endswith(suffix) else whole)(host, body)


@pytest.fixture
def cdn(site_folder):
    """A host whose `send` a test may replace at any time."""
    host = type("OneCdn", (Cdn,), {"send": whole})
    with serving(site_folder, host) as host.address:
        yield host


def expect_fault(page, words, typed):
    alert = page.locator(f"{FORM} [role=alert]:visible")
    expect(alert).to_contain_text(words)
    expect(page.locator(FORM)).to_have_attribute("data-state", "error")
    expect(page.locator(f"{FORM} output[data-value]")).to_have_count(0)
    expect(page.locator(DAMAGES)).to_have_value(typed)
    expect(page.locator("h1")).to_be_visible()


def retry(page):
    page.locator(f"{FORM} [data-retry]").click()


def forgive_failed_requests(problems):
    problems[:] = [said for said in problems if not said.startswith("Failed to load resource")]


BAD_DOWNLOADS = {
    "missing": (".wasm.gz", lambda host, _: whole(host, b"no", 404), "找不到"),
    "server error": (".js.gz", lambda host, _: whole(host, b"no", 503), "檢查網路"),
    "connection dropped": (".wasm.gz", dropped, "檢查網路"),
    "cut short": (".wasm.gz", lambda host, body: whole(host, body[:-5000]), "不完整"),
    "empty": (".zip.gz", lambda host, _: whole(host, b""), "不完整"),
    "a login page": (".js.gz", lambda host, _: whole(host, b"<!doctype html>"), "不完整"),
    "stale rules": (".zip.gz", lambda host, body: whole(host, altered(body)), "版本不符"),
    "stale, unpacked on the way": (
        ".zip.gz",
        lambda host, body: whole(host, altered(body), Content_Encoding="gzip"),
        "版本不符",
    ),
}


@pytest.mark.parametrize(("suffix", "send", "words"), BAD_DOWNLOADS.values(), ids=BAD_DOWNLOADS)
def test_a_bad_download_is_named_and_a_retry_works(page, cdn, problems, suffix, send, words):
    cdn.send = only_for(suffix, send)
    page.goto(cdn.address + BLAST)
    page.fill(DAMAGES, "4,4,4")
    expect_fault(page, words, "4,4,4")
    cdn.send = whole
    retry(page)
    expect_damage(page, 5)
    forgive_failed_requests(problems)


def test_a_bad_download_does_not_come_back_from_the_cache(page, cdn):
    cdn.send = only_for(".wasm.gz", lambda host, body: whole(host, body[:-5000]))
    page.goto(cdn.address + LINK.replace("zh-hant", "zh-hans"))
    expect_fault(page, "请再试一次", "4,4,4")
    cdn.send = whole
    page.goto(cdn.address + LINK)
    expect_damage(page, 5)


ODD_HOSTS = {
    "a wrong type": lambda host, body: whole(
        host, body, Content_Type="text/html", X_Content_Type_Options="nosniff"
    ),
    "calls .gz an encoding": lambda host, body: whole(host, body, Content_Encoding="gzip"),
    "gzips again": lambda host, body: whole(host, gzip.compress(body, 1), Content_Encoding="gzip"),
}


@pytest.mark.parametrize("send", ODD_HOSTS.values(), ids=ODD_HOSTS)
def test_a_hosts_odd_headers_do_no_harm(page, cdn, send):
    cdn.send = send
    page.goto(cdn.address + LINK)
    expect_damage(page, 5)


def test_plain_http_and_blocked_storage_do_no_harm(page, hosted):
    page.add_init_script("""
      const lacking = `delete Crypto.prototype.subtle;
        for (const name of ["caches", "indexedDB"]) {
          Object.defineProperty(self, name, { value: undefined });
        }`;
      eval(lacking);
      window.Blob = class extends Blob {
        constructor(parts, options) { super([lacking, ...parts], options); }
      };
    """)
    page.goto(hosted + LINK)
    expect_damage(page, 5)
    page.wait_for_timeout(1000)  # Past the try at saving a snapshot.
    page.fill(DAMAGES, "4,4,4,4")
    expect_damage(page, 6)


def pausing(resume):
    def send(host, body):
        host.begin(len(body))
        host.wfile.write(body[: len(body) // 2])
        resume.wait(60)
        host.wfile.write(body[len(body) // 2 :])

    return only_for(".wasm.gz", send)


def test_a_slow_download_shows_progress_and_is_no_fault(page, cdn):
    resume = threading.Event()
    cdn.send = pausing(resume)
    page.goto(cdn.address + LINK)
    bar = page.locator(f"{FORM} progress")
    expect(bar).to_have_attribute("value", re.compile(r"^0\.[45]"))
    page.wait_for_timeout(6000)
    expect(bar).to_be_visible()
    expect(page.locator(f"{FORM} .rb-python")).to_contain_text("仍在等待")
    expect(page.locator(FORM)).to_have_attribute("data-state", "busy")
    resume.set()
    expect_damage(page, 5)


def test_a_stalled_download_can_be_retried_before_it_is_a_fault(page, cdn):
    resume = threading.Event()
    cdn.send = pausing(resume)
    page.goto(cdn.address + LINK)
    note = page.locator(f"{FORM} .rb-python")
    # More often than the one time that a bad file is fetched again unasked.
    for _ in range(2):
        expect(note).to_contain_text("仍在等待")
        retry(page)
        expect(note.locator("[data-retry]")).to_have_count(0)
    expect(note).to_contain_text("仍在等待")
    asked = []
    cdn.send = lambda host, body: (asked.append(host.path), whole(host, body))
    retry(page)
    expect_damage(page, 5)
    assert [path.endswith(".wasm.gz") for path in asked] == [True]
    resume.set()


def test_a_download_that_stops_for_good_is_a_fault(page, cdn):
    resume = threading.Event()
    cdn.send = pausing(resume)
    page.goto(cdn.address + LINK)
    expect_fault(page, "檢查網路", "4,4,4")
    cdn.send = whole
    retry(page)
    expect_damage(page, 5)
    resume.set()


@pytest.mark.parametrize("damage", [None, b'document.currentScript.payload="H4sIAAAA";'])
def test_a_bundle_with_a_bad_file(page, bundle_folder, tmp_path, problems, damage):
    folder = shutil.copytree(bundle_folder, tmp_path / "bundle")
    (file,) = folder.glob("assets/runtime/*.wasm.*")
    sound = file.rename(tmp_path / "sound")
    if damage:
        file.write_bytes(damage)
    page.goto(f"{folder.as_uri()}/{LINK}")
    expect_fault(page, "重新解壓縮", "4,4,4")
    sound.replace(file)
    retry(page)
    expect_damage(page, 5)
    forgive_failed_requests(problems)


def test_the_hosted_site_from_a_file_points_to_the_bundle(page, site_folder, problems):
    page.goto(f"{site_folder.as_uri()}/{LINK}")
    expect_fault(page, "請改用離線版", "4,4,4")
    problems.clear()  # The browser will not read the app's manifest there.


def test_no_webassembly(page, base):
    page.add_init_script("window.saved = WebAssembly; delete window.WebAssembly")
    page.goto(base + LINK)
    expect_fault(page, "WebAssembly", "4,4,4")
    page.evaluate("() => { window.WebAssembly = saved }")
    retry(page)
    expect_damage(page, 5)


def start_with_fake_clock(page, base):
    page.clock.install(time=0)
    page.add_init_script(WATCH_WORKER)
    page.goto(base + LINK)
    expect_damage(page, 5)


def expect_fault_after_five_seconds(page, words):
    """The page's clock is stopped, so a slow machine cannot change the outcome."""
    page.clock.pause_at(3600)
    page.fill(DAMAGES, "4,4,4,4")
    page.clock.run_for(5000)
    expect_fault(page, words, "4,4,4,4")
    page.clock.resume()
    retry(page)
    expect_damage(page, 6)


def redirect_next_call(page, calculator):
    page.evaluate(
        """(calculator) => {
          pythonWorker.postMessage = (message) => {
            const asked = JSON.parse(message.request);
            const request = JSON.stringify({ ...asked, calculator, inputs: {} });
            Worker.prototype.postMessage.call(pythonWorker, { ...message, request });
          };
        }""",
        calculator,
    )


def test_a_runaway_call(page, probed_site):  # noqa: F811
    start_with_fake_clock(page, probed_site)
    redirect_next_call(page, "infinite-horror/runaway")
    expect_fault_after_five_seconds(page, "沒有回應")


def test_a_worker_that_dies_once_started(page, base):
    start_with_fake_clock(page, base)
    page.evaluate("pythonWorker.terminate()")
    expect_fault_after_five_seconds(page, "沒有回應")


@pytest.mark.parametrize(("death", "words"), [("close()", "沒有回應"), ("throw 1", "出了問題")])
def test_a_worker_that_dies_while_starting(page, hosted, problems, death, words):
    page.goto(hosted + BLAST)
    page.evaluate(
        """(death) => {
          const { createObjectURL } = URL;
          URL.createObjectURL = () => {
            URL.createObjectURL = createObjectURL;
            return createObjectURL(new Blob([death], { type: "text/javascript" }));
          };
        }""",
        death,
    )
    page.fill(DAMAGES, "4,4,4")
    expect_fault(page, words, "4,4,4")
    retry(page)
    expect_damage(page, 5)
    problems[:] = [said for said in problems if said != "1"]


def test_a_start_too_slow_for_the_first_try_succeeds_on_a_retry(page, hosted):
    page.goto(hosted + BLAST)
    page.evaluate(
        """() => {
          const { createObjectURL } = URL;
          const stall = "for (const end = Date.now() + 6000; Date.now() < end; );";
          URL.createObjectURL = (source) =>
            createObjectURL(new Blob([stall, source], { type: "text/javascript" }));
        }"""
    )
    page.fill(DAMAGES, "4,4,4")
    expect_fault(page, "沒有回應", "4,4,4")
    retry(page)
    expect_damage(page, 5)


def test_a_retry_moves_on_when_the_site_was_replaced(page, site_folder, tmp_path, problems):
    live = shutil.copytree(site_folder, tmp_path / "live")
    with serving(live) as address:
        page.goto(address + BLAST)
        (script,) = live.glob("assets/site-*.js")
        (library,) = live.glob("assets/runtime/library-*")
        for path, old in ((script, library), (live / BLAST, script)):
            text = path.read_text("utf-8")
            path.write_text(text.replace(old.name, f"new-{old.name}"), "utf-8")
            old.rename(old.with_name(f"new-{old.name}"))
        page.fill(DAMAGES, "4,4,4,4")
        expect_fault(page, "找不到", "4,4,4,4")
        retry(page)
        expect_damage(page, 6)
    problems.clear()


def test_an_exception_in_python(page, hosted):
    page.add_init_script(WATCH_WORKER)
    page.goto(hosted + LINK)
    expect_damage(page, 5)
    redirect_next_call(page, "no/such-calculator")
    page.fill(DAMAGES, "4,4,4,4")
    expect_fault(page, "出了問題", "4,4,4,4")
    retry(page)
    expect_damage(page, 6)


@pytest.mark.parametrize(
    "change", ["saved.memory.fill(0, 1e7, 1.1e7)", "saved.key = 'older'; saved.answer = 8"]
)
def test_a_damaged_or_stale_snapshot_is_passed_over(page, hosted, change):
    page.goto(hosted + LINK)
    await_snapshot(page, change)
    page.reload()
    expect_damage(page, 5)


def test_a_snapshot_that_fails_is_not_used_by_the_retry(page, base):
    page.goto(base + LINK)
    await_snapshot(page, "saved.answer = 2 ** 30")
    page.reload()
    expect_fault(page, "出了問題", "4,4,4")
    retry(page)
    expect_damage(page, 5)


def test_fast_typing_never_shows_an_earlier_answer(page, hosted):
    page.goto(hosted + LINK)
    expect_damage(page, 5)
    page.evaluate(
        """(selector) => {
          const form = document.querySelector(selector);
          const output = form.querySelector("output[name=damage]");
          window.shown = [];
          new MutationObserver(() => {
            if (output.dataset.value) shown.push([form.damages.value, output.dataset.value]);
          }).observe(form, { subtree: true, attributes: true });
          // Late replies, so that keys certainly land between a question and its answer.
          const post = Worker.prototype.postMessage;
          Worker.prototype.postMessage = function (message) {
            setTimeout(() => post.call(this, message), 50);
          };
        }""",
        FORM,
    )
    page.fill(DAMAGES, "")
    # A lone charge does its own damage, so each answer names its input.
    for key in [*"12", "Backspace", "Backspace", *"34", "Backspace", "5"]:
        page.press(DAMAGES, key)
    expect_damage(page, 35)
    shown = page.evaluate("shown")
    assert ["35", "35"] in shown
    assert [pair for pair in shown if pair[0] and pair[0] != pair[1]] == []


def test_hostile_text_in_a_link_stays_text(page, base):
    hostile = "<img/src/onerror=a=1>\"');{0.__class__}"
    page.goto(f"{base}{BLAST}?calc=blast&damages={quote(hostile)}&{quote(hostile)}=1&__proto__=1")
    expect(page.locator(f"{FORM} [role=alert]:visible")).to_contain_text("<img/src/onerror=a=1")
    expect(page.locator(DAMAGES)).to_have_value(hostile)
    expect(page.locator(f"{FORM} img")).to_have_count(0)
    assert page.evaluate("window.a") is None
