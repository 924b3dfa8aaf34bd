"""Runs in the browser, at the top of the shipped library, beside the catalogs."""

import gc
from collections.abc import Callable
from zipimport import zipimporter


def start() -> Callable[[str], str]:
    """Return the function that answers the page."""
    # Imports leave little garbage, and looking for it would slow them by a tenth.
    gc.disable()
    import json

    from rulecalc.bridge import Bridge

    library = zipimporter(__file__.rpartition("/")[0])
    bridge = Bridge(json.loads(library.get_data("catalogs.json")))
    gc.freeze()
    gc.enable()
    return bridge


answer = start()
