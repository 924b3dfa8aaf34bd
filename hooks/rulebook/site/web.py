"""The site's script and styles, with the settings and converted wording that the script reads."""

import json
import re
from dataclasses import dataclass

from rulebook.conversion.converter import wording
from rulebook.support.assets import Assets, hashed_path
from rulebook.support.npm import WEB, bundled_web
from rulebook.support.scripts import SCRIPTS

_WORDING = re.compile(r"""\bt\(\s*(["'])((?:(?!\1)[^\\]|\\.)*)\1""")


@dataclass(frozen=True)
class WebFiles:
    script: str
    styles: str
    runtime_settings: object
    files: dict[str, bytes]


def web_files(runtime: Assets, search: Assets, pages_digest: str) -> WebFiles:
    settings = {
        "wording": _catalogs(),
        "runtime": runtime.settings,
        "search": search.settings,
        "pages": pages_digest,
    }
    as_json = json.dumps(settings, ensure_ascii=False, separators=(",", ":"))
    bundled = bundled_web()
    # The settings hold the hashes of all else, so this script's name identifies the deployment.
    script = f"globalThis.rulebookSettings={as_json};\n{bundled['site.js']}".encode()
    styles = bundled["site.css"].encode()
    script_path = hashed_path("assets/site.js", script)
    styles_path = hashed_path("assets/site.css", styles)
    files = {script_path: script, styles_path: styles, **runtime.files, **search.files}
    return WebFiles(script_path, styles_path, runtime.settings, files)


def _catalogs() -> dict[str, dict[str, str]]:
    """Return, for each script, the text of each `t("…")` that reads differently in it."""
    sources = "\n".join(path.read_text("utf-8") for path in sorted(WEB.rglob("*.js")))
    texts = sorted({_unescaped(literal) for _, literal in _WORDING.findall(sources)})
    return {
        script: {text: shown for text in texts if (shown := wording(text, script)) != text}
        for script in SCRIPTS
    }


def _unescaped(literal: str) -> str:
    return re.sub(r"\\(.)", lambda found: "\n" if found[1] == "n" else found[1], literal)
