"""Books in, a site or a bundle out: the MkDocs adapter, and what is written after it."""
