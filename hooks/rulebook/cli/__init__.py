"""The `rulebook` command. Each command imports what it needs, so that `calc` starts at once."""

import argparse
import io
import sys
from collections.abc import Sequence
from importlib.metadata import version
from pathlib import Path

from rulebook.support.errors import RulebookError
from rulebook.support.scripts import SCRIPTS

USUAL_PORTS = range(8000, 8020)
BAD_INPUT = 2
INTERRUPTED = 130


def main(argv: Sequence[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        # A pipe on Windows, or in the C locale, could not carry Chinese.
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    arguments = _parse(argv)
    try:
        arguments.run(arguments)
    except (RulebookError, OSError) as error:
        print(f"rulebook: {error}", file=sys.stderr)
        return BAD_INPUT
    except KeyboardInterrupt:
        return INTERRUPTED
    return 0


def _serve(arguments: argparse.Namespace) -> None:
    from rulebook.publish.building import serve

    serve(arguments.book, USUAL_PORTS if arguments.port is None else [arguments.port])


def _build(arguments: argparse.Namespace) -> None:
    from rulebook.publish.building import build_site

    build_site(arguments.output, arguments.book, offer_bundle=not arguments.no_bundle)
    print(f"Wrote {arguments.output}")


def _bundle(arguments: argparse.Namespace) -> None:
    from rulebook.publish.building import build_bundle

    build_bundle(arguments.output, arguments.book)
    print(f"Wrote {arguments.output} ({arguments.output.stat().st_size / 1e6:.1f} MB)")


def _calc(arguments: argparse.Namespace) -> None:
    from rulebook.cli.calc import calculate, list_calculators

    if arguments.name:
        inputs = [_as_text(pair) for pair in arguments.inputs]
        print(calculate(arguments.name, inputs, arguments.json, arguments.script))
    else:
        print(list_calculators(arguments.json))


def _import(arguments: argparse.Namespace) -> None:
    from rulebook.importer import import_book

    report = import_book(
        arguments.paths,
        arguments.output,
        game=arguments.game,
        encoding=arguments.encoding,
        script=arguments.script,
        title=arguments.title,
        force=arguments.force,
    )
    print(*report.lines(), sep="\n")


def _as_text(argument: str) -> str:
    """Read as UTF-8 the bytes of an argument that the locale could not decode."""
    return argument.encode("utf-8", "surrogateescape").decode("utf-8", "replace")


def _port(text: str) -> int:
    if not text.isdecimal() or int(text) > 65535:
        raise argparse.ArgumentTypeError("a port is a number from 0 to 65535")
    return int(text)


def _parse(argv: Sequence[str] | None) -> argparse.Namespace:
    parser = _parser()
    arguments, rest = parser.parse_known_args(argv)
    # argparse leaves over the inputs that follow a flag, as in `calc NAME --json key=value`.
    if arguments.run is _calc and not any(word.startswith("-") for word in rest):
        words = [*filter(None, [arguments.name]), *arguments.inputs, *rest]
        arguments.name, *arguments.inputs = words or [None]
    elif rest:
        parser.error(f"unrecognized arguments: {' '.join(rest)}")
    return arguments


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="rulebook", description="A rules site with calculators.")
    parser.add_argument("--version", action="version", version=version("rulebook"))
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    books = argparse.ArgumentParser(add_help=False)
    books.add_argument(
        "--book",
        action="append",
        default=[],
        type=Path,
        metavar="PATH",
        help="a book, or a file or folder to import, in place of the built-in books; repeatable",
    )

    serve = commands.add_parser("serve", parents=[books], help="serve, rebuilding on change")
    serve.add_argument("--port", type=_port, help="default: the first free one from 8000")
    serve.set_defaults(run=_serve)

    build = commands.add_parser("build", parents=[books], help="write the static site")
    build.add_argument("-o", "--output", type=Path, default=Path("site"), metavar="DIR")
    build.add_argument("--no-bundle", action="store_true", help="do not publish the offline zip")
    build.set_defaults(run=_build)

    bundle = commands.add_parser("bundle", parents=[books], help="write the offline bundle")
    bundle.add_argument("-o", "--output", type=Path, default=Path("rulebook.zip"), metavar="FILE")
    bundle.set_defaults(run=_bundle)

    calc = commands.add_parser("calc", help="run a calculator, or list them")
    calc.add_argument("name", nargs="?", metavar="GAME/NAME")
    calc.add_argument("inputs", nargs="*", metavar="key=value")
    calc.add_argument("--json", action="store_true", help="print the values and steps as JSON")
    calc.add_argument("--script", choices=SCRIPTS, help="default: the game's own")
    calc.set_defaults(run=_calc)

    importer = commands.add_parser("import", help="turn files or a folder into an editable book")
    importer.add_argument("paths", nargs="+", type=Path, metavar="PATH")
    importer.add_argument("-o", "--output", type=Path, required=True, metavar="DIR")
    importer.add_argument("--game", help="give matching pages this game's calculators")
    importer.add_argument("--encoding", help="the files' encoding, where it is unclear")
    importer.add_argument("--script", choices=SCRIPTS, help="their script, where it is unclear")
    importer.add_argument("--title", type=_as_text, help="the book's title")
    importer.add_argument("--force", action="store_true", help="replace a book that was edited")
    importer.set_defaults(run=_import)
    return parser
