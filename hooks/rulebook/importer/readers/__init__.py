"""Reads each kind of file into a document. See docs/manual/file-formats.md."""
