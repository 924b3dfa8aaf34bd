"""Starts each engine through Selenium, with the browser and driver that the machine has."""

import os
import shutil
import subprocess
from contextlib import contextmanager

import pytest
from selenium import webdriver

from support.chromium import NAMES, QUIET

# Given both paths, Selenium never calls its manager. These stop it fetching or reporting if it did.
os.environ |= {"SE_OFFLINE": "true", "SE_AVOID_STATS": "true"}


@contextmanager
def chromium():
    options = webdriver.ChromeOptions()
    options.binary_location = os.environ.get("CHROMIUM") or _find(NAMES, "apt-get install chromium")
    is_root = hasattr(os, "geteuid") and os.geteuid() == 0
    for argument in ["--headless", *QUIET, *(["--no-sandbox"] if is_root else [])]:
        options.add_argument(argument)
    driver = _find(["chromedriver"], "apt-get install chromium-driver")
    with webdriver.Chrome(options, webdriver.ChromeService(driver)) as browser:
        yield browser


@contextmanager
def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = _find(["firefox-esr", "firefox"], "apt-get install firefox-esr")
    options.add_argument("-headless")
    # geckodriver turns this off, which would let file:// pages do what no reader's Firefox allows.
    options.set_preference("security.fileuri.strict_origin_policy", True)
    driver = _find(["geckodriver"], "micromamba install --channel conda-forge geckodriver")
    with webdriver.Firefox(options, webdriver.FirefoxService(driver)) as browser:
        yield browser


@contextmanager
def webkit():
    driver = _find(["WebKitWebDriver"], "apt-get install webkit2gtk-driver")
    with _virtual_display() as display:
        # Xvfb has no GPU, and emulating one would take the processor from the page.
        screen = {"DISPLAY": display, "GDK_BACKEND": "x11", "WEBKIT_DISABLE_COMPOSITING_MODE": "1"}
        service = webdriver.WebKitGTKService(driver, env=os.environ | screen)
        with webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service) as browser:
            yield browser


@contextmanager
def _virtual_display():
    """WebKitGTK has no headless mode. Xvfb picks a free display, and prints it once it is up."""
    command = [_find(["Xvfb"], "apt-get install xvfb"), "-displayfd", "1", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, encoding="ascii") as server:
        try:
            yield f":{int(server.stdout.readline())}"
        finally:
            server.terminate()


def _find(names, how_to_get):
    if found := next(filter(None, map(shutil.which, names)), None):
        return found
    pytest.fail(f"{names[0]} is not on PATH. On Debian, get it with: {how_to_get}", pytrace=False)
