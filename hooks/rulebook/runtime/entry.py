"""Runs in the browser, at the top of the shipped library, beside the catalogs."""

import json
from zipimport import zipimporter

from rulecalc.bridge import Bridge

library = zipimporter(__file__.rpartition("/")[0])
bridge = Bridge(json.loads(library.get_data("catalogs.json")))
