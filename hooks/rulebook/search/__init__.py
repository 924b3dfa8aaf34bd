"""Writes the data that the site's search reads. web/search/ is the other end."""

from rulebook.search.files import search_assets

__all__ = ["search_assets"]
