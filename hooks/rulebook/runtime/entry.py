"""Runs in the browser, at the top of the shipped library, beside the catalogs."""

import json
import pkgutil

from rulecalc.bridge import Bridge

bridge = Bridge(json.loads(pkgutil.get_data(__name__, "catalogs.json") or ""))
