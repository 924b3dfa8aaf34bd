"""What lets a phone install the hosted site: its icons, and a manifest for each script."""

import json
from pathlib import Path

from rulebook.conversion.converter import wording
from rulebook.site.frame import LANGUAGE_TAGS
from rulebook.site.front_pages import SITE_NAME
from rulebook.support.scripts import SCRIPTS, Script

_ICONS = Path(__file__).parent / "icons"


def app_files() -> dict[str, bytes | Path]:
    icons = {f"assets/{path.name}": path for path in sorted(_ICONS.glob("icon*"))}
    return {**icons, **{f"{script}/app.webmanifest": _manifest(script) for script in SCRIPTS}}


def _manifest(script: Script) -> bytes:
    icons = [
        {"src": f"../assets/icon-{size}.png", "sizes": f"{size}x{size}", "purpose": "any maskable"}
        for size in (192, 512)
    ]
    manifest = {
        "name": wording(SITE_NAME, script),
        "lang": LANGUAGE_TAGS[script],
        "start_url": "../index.html",
        "scope": "../",
        "display": "standalone",
        "background_color": "#ffffff",
        "theme_color": "#13296c",
        "icons": [icon | {"type": "image/png"} for icon in icons],
    }
    return json.dumps(manifest, ensure_ascii=False).encode()
