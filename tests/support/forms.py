"""Drives a calculator's form as a reader would."""

import json

from playwright.sync_api import expect


class Form:
    def __init__(self, page, name):
        self.root = page.locator(f'form[data-calculator="{name}"]')

    def control(self, name):
        return self.root.locator(f':is(input, select)[name="{name}"]')

    def fill(self, **inputs):
        for name, value in inputs.items():
            control = self.control(name)
            if isinstance(value, bool):
                control.set_checked(value)
            elif control.evaluate("control => control.tagName") == "SELECT":
                control.select_option(value)
            else:
                control.fill(str(value))
        return self

    def wait(self, state="ready"):
        expect(self.root).to_have_attribute("data-state", state)
        return self

    def values(self):
        pairs = self.root.locator("output[data-value]").evaluate_all(
            "outputs => outputs.map((output) => [output.name, output.dataset.value])"
        )
        return {name: json.loads(value) for name, value in pairs}

    def shown(self, name):
        return self.root.locator(f'output[name="{name}"]').inner_text()
