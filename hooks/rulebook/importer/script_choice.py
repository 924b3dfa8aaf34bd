"""Settles which script a book is written in."""

from rulebook.conversion import detect_script, script_counts
from rulebook.importer.model import paragraphs
from rulebook.importer.pages import Page
from rulebook.importer.report import HOW_TO_SETTLE, Report
from rulebook.support.errors import RulebookError
from rulebook.support.scripts import SCRIPTS, Script, other_script

# With fewer of the other script's characters than this, a page is only quoting it.
MANY_CHARACTERS = 10


def script_named(name: str) -> Script:
    for script in SCRIPTS:
        if name.lower() == script:
            return script
    raise RulebookError(f"--script {name}: the choices are {' and '.join(SCRIPTS)}")


def choose_script(pages: list[Page], given: Script | None, report: Report) -> Script:
    texts = {
        page: page.title + "".join(words.text for words in paragraphs(page.blocks))
        for page in pages
    }
    whole = "".join(texts.values())
    script = given or detect_script(whole)
    if script is None and any((counts := script_counts(whole)).values()):
        raise RulebookError(
            f"{pages[0].source.path}: the script is unclear, as the book has "
            f"{counts['zh-hant']} Traditional and {counts['zh-hans']} Simplified characters; "
            f"give --script zh-hant or --script zh-hans: {HOW_TO_SETTLE}"
        )
    # What is left reads the same in both, but for 后 and 里, which are likelier Simplified.
    script = script or "zh-hans"
    for page, text in texts.items():
        counts = script_counts(text)
        if counts[other_script(script)] > max(counts[script], MANY_CHARACTERS):
            report.about(page.source.path).check(
                page.line, f"this page is in {other_script(script)}, and the book in {script}"
            )
    return script
