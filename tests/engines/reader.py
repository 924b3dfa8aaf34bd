"""What a reader does, through WebDriver. Each step waits, as pages change without reloading."""

import json
import time

from selenium.common import WebDriverException
from selenium.webdriver import Keys
from selenium.webdriver.common.by import By

# Patience for a busy machine. No test measures speed.
PATIENCE_SECONDS = 60


class Reader:
    def __init__(self, browser, base):
        self.browser = browser
        self.base = base

    def open(self, path):
        self.browser.get(self.base + path)

    def find(self, selector):
        return self.browser.find_element(By.CSS_SELECTOR, selector)

    def retype(self, selector, text):
        field = self.find(selector)
        field.click()
        field.send_keys(Keys.END, Keys.BACKSPACE * len(field.get_property("value")), text)

    def sees(self, selector, attribute, expected):
        self.waits_for(lambda: self.find(selector).get_attribute(attribute), expected)

    def is_on(self, path):
        self.waits_for(lambda: self.browser.current_url.partition("?")[0], self.base + path)

    def is_answered(self, calculator, **values):
        form = f"form[data-calculator={calculator}]"
        for name, value in values.items():
            answer = f"{form}[data-state=ready] output[name={name}]"
            self.sees(answer, "data-value", json.dumps(value))

    def waits_for(self, look, expected):
        deadline = time.monotonic() + PATIENCE_SECONDS
        while (seen := _attempt(look)) != expected and time.monotonic() < deadline:
            time.sleep(0.1)
        assert seen == expected, f"the page says: {self._statuses()}"

    def _statuses(self):
        statuses = self.browser.find_elements(By.CSS_SELECTOR, "[role=alert], [role=status]")
        return [status.text for status in statuses if status.text]


def _attempt(look):
    try:
        return look()
    except WebDriverException as error:
        return error.msg
