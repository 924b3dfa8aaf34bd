"""Writes our pages and files into a site's folder, beside what MkDocs wrote for the project."""

import shutil
from collections.abc import Collection
from pathlib import Path

from mkdocs.structure.files import Files

from rulebook.publish import service_worker
from rulebook.publish.finishing import finish_site
from rulebook.publish.layout import Layout, material_files
from rulebook.site.front_pages import BUNDLE_NAME
from rulebook.site.generate import Site
from rulebook.support.errors import RulebookError
from rulebook.support.progress import progress

# A project may have these of its own.
_GIVING_WAY = {"index.html", "404.html"}


def files_of(site: Site) -> dict[str, bytes | Path]:
    return site.files | material_files()


def refuse_clashes(files: Files, site: Site) -> None:
    ours = {*site.files, *(it.path for it in site.documents), BUNDLE_NAME, service_worker.NAME}
    taken = {name.casefold() for name in ours - _GIVING_WAY}
    for file in files:
        if file.dest_uri.casefold() in taken and not file.inclusion.is_excluded():
            place = file.abs_src_path or file.src_uri
            raise RulebookError(f"{place}: the site needs the address {file.dest_uri}; rename this")


def write_site(
    folder: Path, site: Site, layout: Layout, theirs: Collection[str], offer_bundle: bool
) -> None:
    """`theirs` are the files that are there already."""

    def place(name: str) -> Path:
        names.add(name)
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        return folder / name

    names = set(theirs)
    for name, content in files_of(site).items():
        if name in theirs:
            continue
        if isinstance(content, bytes):
            place(name).write_bytes(content)
        else:
            shutil.copyfile(content, place(name))
    for document in progress(site.documents, "Writing pages"):
        place(document.path).write_bytes(layout.page(document).encode())
    finish_site(folder, sorted(names), offer_bundle)
