"""Faults in what the user gave us. The command line prints them with no traceback."""

from pathlib import Path


class RulebookError(Exception):
    """Bad input, with a message that names the cause."""


class SourceError(RulebookError):
    """A fault at one line of one file."""

    def __init__(self, path: Path, line: int, problem: str) -> None:
        super().__init__(f"{path}:{line}: {problem}")
        self.path = path
        self.line = line
        self.problem = problem
