"""Keeps the results of slow steps between builds, in the user's cache folder."""

from collections.abc import Callable
from contextlib import suppress
from hashlib import sha256

from platformdirs import user_cache_path

_DIGEST_SIZE = sha256().digest_size


def cached(step: str, given: bytes, make: Callable[[], bytes]) -> bytes:
    """Return what `make` returned when this step last had the same input, or call it now.

    A step keeps one result, led by a digest of its input and output together. So a file that is
    old, damaged or half written by another build is just a miss.
    """
    path = user_cache_path("rulebook") / step
    with suppress(OSError):
        saved = path.read_bytes()
        if saved[:_DIGEST_SIZE] == _digest(given, saved[_DIGEST_SIZE:]):
            return saved[_DIGEST_SIZE:]
    made = make()
    with suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(_digest(given, made) + made)
    return made


def _digest(given: bytes, made: bytes) -> bytes:
    return sha256(sha256(given).digest() + made).digest()
