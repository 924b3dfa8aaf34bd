"""Writes a book whose Markdown shows the very words that were read."""
