"""Books in, pages and files out. Nothing here knows of MkDocs."""
