"""Reads the settings at the top of a Markdown file, which may say that it is a draft."""

import re
import tomllib
import unicodedata

import yaml

from rulebook.importer.limits import UnreadableError

_FRONT_MATTER = re.compile(
    r"\s*+(---|\+\+\+)[ \t]*\n((?:[ \t]*(?:#.*)?\n)*+[ \t]*[\w\"'][\w \"'-]*[:：=](?s:.*?))"
    r"^(?:\1|\.\.\.)[ \t]*$",
    re.MULTILINE,
)
# As Obsidian and its publishing plugins, Hugo, Jekyll, Hexo and VitePress mark a page.
_MARKS = {
    "draft|private|hidden|secret|草稿|私密|[隐隱]藏": "true|yes|on|1|是",
    "(?:dg[-_])?publish(?:ed)?|public|share|[发發][布佈]|公[开開]": "false|no|off|0|否",
    "status|visibility|[状狀][态態]": "draft|private|hidden|secret|草稿|私密",
}
_SETTINGS = (rf"""(?:{key})["']?\s*[:=]\s*["']?(?:{value})""" for key, value in _MARKS.items())
_UNPUBLISHED = re.compile(
    r"""^[ \t]*["']?(?:{})["']?[ \t]*(?:#.*)?$""".format("|".join(_SETTINGS)),
    re.IGNORECASE | re.MULTILINE,
)


def split_front_matter(text: str) -> tuple[dict[str, object], str]:
    """Return the settings, and the text with blank lines in their place. Refuses a draft."""
    if not (found := _FRONT_MATTER.match(text)):
        return {}, text
    # Sought line by line, so that a slip elsewhere in the settings cannot publish a draft.
    if mark := _UNPUBLISHED.search(unicodedata.normalize("NFKC", found[2])):
        raise UnreadableError(f"it is marked as not for publishing ({mark[0].strip()})")
    try:
        is_toml = found[1] == "+++"
        front = tomllib.loads(found[2]) if is_toml else yaml.load(found[2], yaml.BaseLoader)
    except (yaml.YAMLError, tomllib.TOMLDecodeError, RecursionError):
        return {}, text
    # Between two dividers, lines such as 體型: 中型 are a creature's figures.
    if not isinstance(front, dict) or not any(key.isascii() for key in front):
        return {}, text
    return front, "\n" * found[0].count("\n") + text[found.end() :]
