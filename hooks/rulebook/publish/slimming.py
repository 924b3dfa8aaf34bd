"""Takes out of the bundle's pages what they repeat, since a zip compresses each file alone.

What is taken out goes into scripts that put it back, so it must be of no use without JavaScript.
"""

import json
import re
from collections.abc import Iterator

from rulebook.site.preview_files import PreviewFiles

_SHARED_REGION = re.compile(r"<!--shared-->(.*?)<!--/shared-->", re.DOTALL)
# Indentation, and what Material's template has for Material's script.
_UNUSED = re.compile(
    r'(?<=\n)\s+|<input [^>]*id="__search"[^>]*>|<div class="md-dialog".*?</div>\s*</div>'
    r'|<div data-md-component="\w+">\s*</div>| data-md-component="\w+"',
    re.DOTALL,
)


class Slimmer:
    def __init__(self) -> None:
        self._parts: dict[str, int] = {}
        self._previews = PreviewFiles()

    def page(self, name: str, html: str) -> str:
        before, article, rest = html.partition("<article ")
        if not _SHARED_REGION.search(before):
            return html  # It is not in our frame.
        content, end, after = rest.rpartition("</article>")
        root = "../" * name.count("/")

        def part_script(region: re.Match[str]) -> str:
            number = self._parts.setdefault(region[1], len(self._parts))
            return f'<script src="{root}assets/part-{number}.js"></script>'

        # A large book's are out already, and a small one's need only one file.
        content = self._previews.take_from(name, content, count=1)
        before = _SHARED_REGION.sub(part_script, before)
        return _UNUSED.sub("", before) + article + content + end + _UNUSED.sub("", after)

    def scripts(self) -> Iterator[tuple[str, bytes]]:
        """Yield the path and content of each script that the pages so far have been given."""
        for markup, number in self._parts.items():
            code = f"document.currentScript.outerHTML={json.dumps(markup, ensure_ascii=False)};"
            yield f"assets/part-{number}.js", code.encode()
        yield from self._previews.files().items()
