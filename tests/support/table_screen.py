"""Drives a table screen as a player would."""

import json
from pathlib import Path

from playwright.sync_api import expect

from support.forms import Form

FIXTURES = Path(__file__).parent.parent / "table" / "fixtures"
HORROR = "zh-hant/infinite-horror/"
GOTHIC = "zh-hans/gothic-earth/"
BLOCK_STORAGE = """Object.defineProperty(window, "localStorage", {
  get() { throw new DOMException("denied", "SecurityError"); } });"""


def fixture(name):
    return json.loads((FIXTURES / f"{name}.json").read_text("utf-8"))


def stored(page):
    return page.evaluate("({ ...localStorage })")


def expect_answer(form, name, text):
    """A prefilled form answers again when it comes into sight, so this waits for the value."""
    form.root.scroll_into_view_if_needed()
    expect(form.root.locator(f'output[name="{name}"][data-value]')).to_have_text(text)


class EntryForm(Form):
    def __init__(self, root):
        self.root = root

    def submit(self):
        self.root.locator(".rb-primary").click()
        return self


class Screen:
    def __init__(self, page, folder):
        self.page = page
        page.goto(folder + "table.html")
        self.sheet = EntryForm(self.part("sheet"))

    def part(self, name):
        return self.page.locator(f'#character [data-part="{name}"]')

    def press(self, action):
        button = self.page.locator(f'#character [data-action="{action}"]:visible')
        if not button.count():
            self.page.locator('[data-action="manage"]').click()
        button.click()

    def create(self, name="甲", **figures):
        self.press("create")
        self._settle(self.sheet.fill(**{"character-name": name}, **figures).submit())
        return self

    def edit(self, **figures):
        self.press("edit")
        self._settle(self.sheet.fill(**figures).submit())

    def open(self, event):
        self.page.locator(f'[data-opens="{event}"]').click()
        return EntryForm(self.page.locator(f'form[data-event="{event}"]'))

    def do(self, event, **inputs):
        self._settle(self.open(event).fill(**inputs).submit())

    def upload(self, content):
        text = content if isinstance(content, str) else json.dumps(content)
        file = {"name": "角色.json", "mimeType": "application/json", "buffer": text.encode()}
        self.part("file").set_input_files(file)

    def export(self):
        with self.page.expect_download() as download:
            self.press("export")
        return json.loads(download.value.path().read_text("utf-8"))

    def names(self):
        return self.part("chooser").locator("option").all_text_contents()

    def shows(self, **gauges):
        for name, value in gauges.items():
            gauge = self.page.locator(f'[data-gauge="{name}"] b:visible')
            expect(gauge).to_have_text(str(value))

    def _settle(self, form):
        expect(form.root).to_be_hidden()
        expect(self.page.locator("#character")).to_have_attribute("data-state", "ready")
