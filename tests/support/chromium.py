"""Finds Chromium for the tests. Run as a script, it fetches one where there is none."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from playwright.sync_api import sync_playwright

NAMES = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable")
# The shell draws no toolbar for each new profile, so the tests take a third of the time.
SHELL = "chromium-headless-shell"
ADVICE = """The browser tests need Chromium, and it could not be fetched. Do one of these:
  sudo apt-get install chromium        (Debian; elsewhere, your system's package)
  python -m playwright install chromium
  set CHROMIUM to the path of Chrome or Chromium"""
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
# In the shell, a wasm access out of bounds crashes the tab, where a browser throws an error.
WASM_CHECKS = "--js-flags=--wasm-enforce-bounds-checks"


def find_chromium(playwright, names=NAMES):
    installed = [os.environ.get("CHROMIUM"), *map(shutil.which, names)]
    candidates = [*installed, playwright.chromium.executable_path]
    return next((path for path in candidates if path and Path(path).exists()), None)


def launch_chromium(playwright):
    if (path := find_chromium(playwright, (SHELL, *NAMES))) is None:
        raise RuntimeError(ADVICE)
    return playwright.chromium.launch(executable_path=path, args=[*QUIET, WASM_CHECKS])


if __name__ == "__main__":
    with sync_playwright() as running:
        is_missing = find_chromium(running) is None
    fetch = [sys.executable, "-m", "playwright", "install", "chromium"]
    if is_missing and subprocess.run(fetch, check=False).returncode:
        sys.exit(ADVICE)
