"""Writes output whole or not at all, and never over what somebody else put there.

New output is made in a work folder beside its target, then renamed into place. A folder that we
made holds a marker that lists our files, which tells them from those that its owner added.
"""

import hashlib
import json
import os
import shutil
import stat
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from rulebook.support.errors import RulebookError

# Present while a work folder's run may still use it.
_CLAIM = "rulebook-claim"
# File managers drop these into any folder that is merely looked at.
_LITTER = {".DS_Store", "Thumbs.db", "desktop.ini"}


def marker_name(kind: str) -> str:
    """Return the name of the file that marks a folder as our "site" or "book"."""
    return f".rulebook-{kind}.json"


@contextmanager
def replacing_folder(target: Path, kind: str) -> Iterator[Path]:
    """Yield an empty folder that takes the target's place if the block succeeds."""
    target = target.resolve()
    if Path.cwd().is_relative_to(target):
        raise RulebookError(f"{target}: the output cannot be the folder that you are working in")
    with _work_folder(target) as work:
        _recorded_files(target, kind)
        staging = work / "new"
        staging.mkdir()
        yield staging
        _write_marker(staging, kind)
        # Read again: the folder's owner may have changed it while the block ran.
        ours = {*_recorded_files(target, kind), marker_name(kind)}
        with _explained(target):
            _carry_over(target, staging, ours)
            _swap(work, target)


@contextmanager
def replacing_file(target: Path) -> Iterator[Path]:
    """Yield a path to write, which takes the target's place if the block succeeds."""
    target = target.resolve()
    if target.exists() and not target.is_file():
        raise RulebookError(f"{target}: this is a folder or a device; give -o a file's name")
    with _work_folder(target) as work:
        staging = work / f"new{target.suffix}"
        yield staging
        with _explained(target):
            staging.replace(target)


def edited_files(target: Path, kind: str) -> list[str]:
    """Return the files that we wrote in a folder and that were changed or deleted since."""
    return [
        name
        for name, digest in _recorded_files(target, kind).items()
        if not (target / name).is_file() or _digest(target / name) != digest
    ]


def _recorded_files(target: Path, kind: str) -> dict[str, str]:
    """Return the digests of our files by name, refusing a target that is not ours to replace."""
    if not target.exists():
        return {}
    if not target.is_dir():
        raise RulebookError(f"{target}: this is a file; give -o a new or empty folder")
    with _explained(target):
        if all(entry.name in _LITTER for entry in target.iterdir()):
            return {}
    try:
        marker = json.loads((target / marker_name(kind)).read_text(encoding="utf-8"))
        return dict(marker["files"])
    except (OSError, ValueError, LookupError, TypeError):
        raise RulebookError(
            f"{target}: this folder is not empty and is not a {kind} that rulebook made, "
            "so it was left alone; give -o a new or empty folder"
        ) from None


def _write_marker(staging: Path, kind: str) -> None:
    files = {
        path.relative_to(staging).as_posix(): _digest(path)
        for path in staging.rglob("*")
        if path.is_file()
    }
    text = json.dumps({"files": files}, ensure_ascii=False, indent=0, sort_keys=True)
    (staging / marker_name(kind)).write_text(text + "\n", encoding="utf-8", newline="\n")


def _digest(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()[:16]


def _carry_over(target: Path, staging: Path, ours: set[str]) -> None:
    """Give the new output the files that were added to the old one, leaving the old one whole."""
    for path in sorted(target.rglob("*")):
        name = path.relative_to(target).as_posix()
        if name in ours:
            continue
        copy = staging / name
        if path.is_dir() and not path.is_symlink():
            if not any(path.iterdir()):
                copy.mkdir(parents=True, exist_ok=True)
        elif not copy.exists():
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copy2(path, copy, follow_symlinks=False)
        elif not copy.is_file() or _digest(copy) != _digest(path):
            raise RulebookError(
                f"{path}: you added this file and the new output has one of the same name, "
                "so nothing was changed; move it away and run again"
            )


def _swap(work: Path, target: Path) -> None:
    if not (work / _CLAIM).exists():
        raise RulebookError(f"{target}: another run is writing here, so this one stopped")
    if target.exists():
        shutil.copymode(target, work / "new")
        target.rename(work / "old")
    (work / "new").rename(target)


@contextmanager
def _work_folder(target: Path) -> Iterator[Path]:
    prefix = f".{target.name}.rulebook-"
    with _explained(target):
        target.parent.mkdir(parents=True, exist_ok=True)
        for entry in sorted(target.parent.iterdir()):
            if entry.name.startswith(prefix) and (entry / _CLAIM).exists():
                _clear(entry, target)
        work = Path(tempfile.mkdtemp(prefix=prefix, dir=target.parent))
        (work / _CLAIM).touch()
    try:
        yield work
    finally:
        _clear(work, target)


def _clear(work: Path, target: Path) -> None:
    """Remove a work folder, first undoing a swap that stopped between its two renames."""
    if (work / "old").exists() and not target.exists():
        (work / "old").rename(target)
    (work / _CLAIM).unlink(missing_ok=True)
    shutil.rmtree(work, ignore_errors=True)
    if os.name == "nt" and work.exists():
        # Windows will not delete read-only files, such as git's.
        for path in work.rglob("*"):
            with suppress(OSError):
                path.chmod(stat.S_IWRITE)
        shutil.rmtree(work, ignore_errors=True)


@contextmanager
def _explained(target: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise RulebookError(f"{target}: cannot write here: {error.strerror}") from error
