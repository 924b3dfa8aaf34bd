"""The one adapter to MkDocs: it hands what `rulebook.site` generates to the Material theme."""

import re
from pathlib import Path
from tempfile import TemporaryDirectory

from mkdocs.config import base, config_options
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import PluginError
from mkdocs.livereload import LiveReloadServer
from mkdocs.plugins import BasePlugin
from mkdocs.structure.files import File, Files, InclusionLevel
from mkdocs.structure.nav import Navigation
from mkdocs.structure.pages import Page
from mkdocs.utils.templates import TemplateContext

from rulebook.publish.finishing import finish_site
from rulebook.publish.library import load_books
from rulebook.site.document import Document
from rulebook.site.generate import Site, generate
from rulebook.support.errors import RulebookError
from rulebook.support.progress import progress
from rulebook.support.resources import builtin_books

_MATERIAL_STYLES = re.compile(r"assets/stylesheets/main\.\w+\.min\.css")
_HTML_TAG = re.compile(r"<html [^>]*>")


class RulebookConfig(base.Config):
    books = config_options.ListOfItems(config_options.FilesystemObject(exists=True), default=[])
    """Folders or files to build in place of the built-in books."""
    bundle = config_options.Type(bool, default=True)
    """Whether a built site offers its offline bundle."""


class RulebookPlugin(BasePlugin[RulebookConfig]):
    site: Site
    _is_serving = False

    def on_startup(self, *, command: str, dirty: bool) -> None:
        self._is_serving = command == "serve"

    def on_config(self, config: MkDocsConfig) -> None:
        config.theme.dirs.insert(0, str(Path(__file__).with_name("theme")))
        config.theme.static_templates = {"sitemap.xml"} if config.site_url else set()

    def on_pre_build(self, *, config: MkDocsConfig) -> None:
        # Before MkDocs empties the output, so that a faulty source leaves the last site whole.
        self._scratch = TemporaryDirectory(prefix="rulebook-")
        try:
            books = load_books(self._book_paths(), Path(self._scratch.name))
            self.site = generate(books, self._offers_bundle())
        except RulebookError as error:
            raise PluginError(str(error)) from error
        self._writing = progress(self.site.documents, "Writing pages")

    def on_files(self, files: Files, /, *, config: MkDocsConfig) -> Files:
        self._documents = {_source_name(document): document for document in self.site.documents}
        kept = [file for file in files if _MATERIAL_STYLES.fullmatch(file.src_uri)]
        listed = InclusionLevel.INCLUDED
        pages = [File.generated(config, n, content="", inclusion=listed) for n in self._documents]
        others = [
            File.generated(config, name, content=content, inclusion=listed)
            if isinstance(content, bytes)
            else File.generated(config, name, abs_src_path=str(content), inclusion=listed)
            for name, content in self.site.files.items()
        ]
        self._files = Files([*kept, *pages, *others])
        return self._files

    def on_page_content(
        self, html: str, /, *, page: Page, config: MkDocsConfig, files: Files
    ) -> str:
        return self._document(page).content

    def on_page_context(
        self, context: TemplateContext, /, *, page: Page, config: MkDocsConfig, nav: Navigation
    ) -> TemplateContext:
        document = self._document(page)
        frame = self.site.framer.frame(document)
        ours = {"document": document, "frame": frame, "site_styles": self.site.web.styles}
        context.update(ours)  # type: ignore[typeddict-item]
        return context

    def on_post_page(self, output: str, /, *, page: Page, config: MkDocsConfig) -> str:
        next(self._writing)
        # Material has one language for a whole site, and no block around this tag.
        tag = self.site.framer.html_tag(self._document(page))
        return _HTML_TAG.sub(lambda _: tag, output, count=1)

    def on_post_build(self, *, config: MkDocsConfig) -> None:
        next(self._writing, None)
        self._scratch.cleanup()
        names = [file.dest_uri for file in self._files]
        finish_site(Path(config.site_dir), names, self._offers_bundle())

    def on_build_error(self, *, error: Exception) -> None:
        self._scratch.cleanup()

    def on_serve(self, server: LiveReloadServer, /, **_: object) -> LiveReloadServer:
        for path in self._book_paths():
            server.watch(str(path))
        return server

    def _book_paths(self) -> list[Path]:
        return [Path(path) for path in self.config.books] or builtin_books()

    def _offers_bundle(self) -> bool:
        return self.config.bundle and not self._is_serving

    def _document(self, page: Page) -> Document:
        return self._documents[page.file.src_uri]


def _source_name(document: Document) -> str:
    return document.path.removesuffix(".html") + ".md"
