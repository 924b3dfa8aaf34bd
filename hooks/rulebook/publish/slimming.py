"""Takes out of the bundle's pages what they repeat, since a zip compresses each file alone.

What is taken out goes into scripts that put it back, so it must be of no use without JavaScript.
"""

import json
import re
from collections import defaultdict
from collections.abc import Iterator
from html import unescape

_SHARED_REGION = re.compile(r"<!--shared-->(.*?)<!--/shared-->", re.DOTALL)
_PREVIEW = re.compile(r'(<a [^<>]*?) data-term="([^"]*)" data-definition="([^"]*)"')
# Indentation, and what Material's template has for Material's script.
_UNUSED = re.compile(
    r'(?<=\n)\s+|<input [^>]*id="__search"[^>]*>|<div class="md-dialog".*?</div>\s*</div>'
    r'|<div data-md-component="\w+">\s*</div>| data-md-component="\w+"',
    re.DOTALL,
)
_RESTORE_PREVIEWS = """(previews) => {
  for (const { dataset } of document.querySelectorAll("a[data-preview]")) {
    [dataset.term, dataset.definition] = previews[dataset.preview];
  }
}"""


class Slimmer:
    def __init__(self) -> None:
        self._parts: dict[str, int] = {}
        self._previews: dict[str, dict[tuple[str, str], int]] = defaultdict(dict)

    def page(self, name: str, html: str) -> str:
        before, article, rest = html.partition("<article ")
        if not _SHARED_REGION.search(before):
            return html  # It is not in our frame.
        content, end, after = rest.rpartition("</article>")
        root = "../" * name.count("/")

        def part_script(region: re.Match[str]) -> str:
            number = self._parts.setdefault(region[1], len(self._parts))
            return f'<script src="{root}assets/part-{number}.js"></script>'

        folder = name.rpartition("/")[0]

        def preview_number(link: re.Match[str]) -> str:
            known = self._previews[folder]
            return f'{link[1]} data-preview="{known.setdefault((link[2], link[3]), len(known))}"'

        content, count = _PREVIEW.subn(preview_number, content)
        if count:
            end += f'<script src="{root}{self._previews_path(folder)}"></script>'
        before = _SHARED_REGION.sub(part_script, before)
        return _UNUSED.sub("", before) + article + content + end + _UNUSED.sub("", after)

    def scripts(self) -> Iterator[tuple[str, str]]:
        """Yield the path and text of each script that the pages so far have been given."""
        for markup, number in self._parts.items():
            yield f"assets/part-{number}.js", f"document.currentScript.outerHTML={_json(markup)};"
        for folder, previews in self._previews.items():
            texts = [[unescape(term), unescape(definition)] for term, definition in previews]
            yield self._previews_path(folder), f"({_RESTORE_PREVIEWS})({_json(texts)});"

    def _previews_path(self, folder: str) -> str:
        return f"assets/previews-{list(self._previews).index(folder)}.js"


def _json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))
