"""Stand-ins for what real static hosts do to a site."""

import re
from pathlib import Path
from urllib.parse import urlsplit

from support.serving import Host

POLICY = (
    "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; worker-src 'self' blob:; "
    "style-src 'self' 'unsafe-inline'; img-src 'self' data: blob:"
)


class StrictHost(Host):
    def end_headers(self):
        self.send_header("Content-Security-Policy", POLICY)
        super().end_headers()


class PrettyHost(Host):
    """Redirects `blast.html` to `blast`, and `index.html` to its folder, as Cloudflare does."""

    def do_GET(self):
        url = urlsplit(self.path)
        page = Path(self.translate_path(url.path + ("index" * url.path.endswith("/")) + ".html"))
        if url.path.endswith(".html"):
            pretty = re.sub(r"(?:(?<=/)index)?\.html$", "", url.path)
            self.send_response(308)
            self.send_header("Location", url._replace(path=pretty).geturl())
            self.end_headers()
        elif page.is_file():
            self.send_response(200)
            self.send_header("Content-Type", "text/html; charset=utf-8")
            self.end_headers()
            self.wfile.write(self.rewritten(page.read_bytes()))
        else:
            super().do_GET()

    def rewritten(self, page):
        return page


class RewritingHost(PrettyHost):
    """Also takes .html out of the links in its pages, as Netlify does."""

    def rewritten(self, page):
        return re.sub(rb'(<a [^>]*href="[^"]*?)(?:(?<=/)index)?\.html', rb"\1", page)
