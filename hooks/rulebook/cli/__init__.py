"""The `rulebook` command."""

from rulebook.cli.commands import main

__all__ = ["main"]
