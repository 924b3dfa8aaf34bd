"""A static host that gzips, counts what it sends, and can share one slow line among requests."""

import gzip
import threading
import time
from functools import cache
from pathlib import Path

from support.serving import Host

PACKET_SIZE = 16_384


class Line:
    """The link between the host and the browser."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self.reset(None)

    def reset(self, bits_per_second: int | None) -> None:
        self.sent: dict[str, int] = {}
        self._bits_per_second = bits_per_second
        self._free_at = 0.0

    def carry(self, path: str, size: int) -> None:
        """Count a packet, and wait until the line would have delivered it."""
        with self._lock:
            self.sent[path] = self.sent.get(path, 0) + size
            if self._bits_per_second is None:
                return
            # A sleep that overran by a little must not slow the line.
            start = max(self._free_at, time.monotonic() - 0.01)
            arrival = self._free_at = start + size * 8 / self._bits_per_second
        time.sleep(max(0, arrival - time.monotonic()))


@cache
def as_sent(file: Path) -> bytes:
    return file.read_bytes() if file.suffix == ".gz" else gzip.compress(file.read_bytes())


def metered_host(line: Line) -> type[Host]:
    class MeteredHost(Host):
        protocol_version = "HTTP/1.1"
        disable_nagle_algorithm = True

        def do_GET(self) -> None:
            file = Path(self.translate_path(self.path))
            if not file.is_file():
                self.send_error(404)
                return
            body = as_sent(file)
            self.send_response(200)
            self.send_header("Content-Type", self.guess_type(file))
            self.send_header("Content-Length", str(len(body)))
            self.send_header("Cache-Control", "max-age=600")  # As GitHub Pages sends.
            if file.suffix != ".gz":
                self.send_header("Content-Encoding", "gzip")
            self.end_headers()
            for start in range(0, len(body), PACKET_SIZE):
                packet = body[start : start + PACKET_SIZE]
                line.carry(self.path, len(packet))
                self.wfile.write(packet)

    return MeteredHost
