"""Small books for tests."""


def write_book(folder, pages, settings="", script="zh-hant"):
    """Write a book. A page is its whole source, or a pair of front matter and body."""
    folder.mkdir(parents=True, exist_ok=True)
    header = f"format: 1\ntitle: 手冊\nscript: {script}\n"
    (folder / "book.yml").write_text(header + settings, "utf-8")
    for page_id, page in pages.items():
        source = page if isinstance(page, str) else f"---\n{page[0]}\n---\n{page[1]}\n"
        (folder / f"{page_id}.md").write_text(source, "utf-8")
    return folder
