"""What lets a phone install the hosted site: its icons, and a manifest for each script."""

import json
from pathlib import Path

from rulebook.site.frame import LANGUAGE_TAGS
from rulebook.site.identity import Identity
from rulebook.support.scripts import SCRIPTS

_ICONS = Path(__file__).parent / "icons"


def app_files(site: Identity) -> dict[str, bytes | Path]:
    icons = {f"assets/{path.name}": path for path in sorted(_ICONS.glob("icon*"))}
    manifests = {f"{it}/app.webmanifest": _manifest(site.in_script(it)) for it in SCRIPTS}
    return {**icons, **manifests}


def _manifest(site: Identity) -> bytes:
    icons = [
        {"src": f"../assets/icon-{size}.png", "sizes": f"{size}x{size}", "purpose": "any maskable"}
        for size in (192, 512)
    ]
    manifest = {
        "name": site.name,
        "lang": LANGUAGE_TAGS[site.script],
        "start_url": "../index.html",
        "scope": "../",
        "display": "standalone",
        "background_color": "#ffffff",
        "theme_color": "#13296c",
        "icons": [icon | {"type": "image/png"} for icon in icons],
    }
    return json.dumps(manifest, ensure_ascii=False).encode()
