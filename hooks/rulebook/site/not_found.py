"""The page that a host shows for any missing address, at any depth and under any sub-path."""

from rulebook.conversion.converter import wording
from rulebook.site.frame import LANGUAGE_TAGS
from rulebook.site.templating import render
from rulebook.support.npm import WEB
from rulebook.support.scripts import SCRIPTS

DEEPEST_ADDRESS = 10


def not_found_files() -> dict[str, bytes]:
    notices = [(LANGUAGE_TAGS[script], script) for script in SCRIPTS]
    page = render(
        "not-found.html", "zh-hant", notices=notices, wording=wording, deepest=DEEPEST_ADDRESS
    )
    helpers = {f"assets/{path.name}": path.read_bytes() for path in (WEB / "not-found").iterdir()}
    return {"404.html": page.encode(), **helpers}
