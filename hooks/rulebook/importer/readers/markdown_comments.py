"""Takes an author's comments and deletions out of Markdown, before anything else reads it."""

import re

from rulebook.importer.readers.hidden import note_hidden
from rulebook.importer.report import FileNotes

# A comment that is never closed runs to the end of the file, as it does in Obsidian.
_PIECE = re.compile(
    r"""(?P<code>
        ^[ \t>]*+(?P<fence>`{3,}+(?!.*`)|~{3,}+(?!.*~))(?!ad-)(?s:.*?)^[ \t>]*(?P=fence)
      | (?<!`)(?P<ticks>`++).{1,500}?(?<!`)(?P=ticks)(?!`)
      | \\[%<{`] )
    | %%(?s:.*?)%% | (?<!\d)%%(?s:.*)
    | <!--(?s:.*?)(?:-->|\Z)
    | \{>>(?s:.*?)(?:<<\}|\Z)
    | \{--(?s:(?!\{--).)*?--\}
    | \{/\*(?s:.*?)(?:\*/\}|\Z)
    | \{%-?\s*comment\s*-?%\}(?s:.*?)(?:\{%-?\s*endcomment\s*-?%\}|\Z)
    | ^[ \t]*+\[(?://|comment|\^_\^)\]:.*
    | ^[ \t]*+\[[^\]\n^]*\]:[ \t]*(?:\#|<>)[ \t]+[("'].*
    | \{~~(?s:(?!\{~~|~>).)*+~>(?P<replacement>(?s:(?!\{~~).)*?)~~\}
    | \{(?P<sign>\+\+|==)(?P<added>(?s:(?!\{(?P=sign)).)*?)(?P=sign)\}""",
    re.MULTILINE | re.VERBOSE,
)


def remove_comments(text: str, notes: FileNotes) -> tuple[str, list[int]]:
    """Return what is left, and for each of its lines the number that it had in the file."""
    pieces: list[str] = []
    numbers, line, offset = [1], 1, 0

    def keep(piece: str) -> None:
        nonlocal line
        pieces.append(piece)
        numbers.extend(range(line + 1, line + 1 + piece.count("\n")))
        line += piece.count("\n")

    for found in _PIECE.finditer(text):
        keep(text[offset : found.start()])
        offset = found.end()
        kept = found["code"] or found["replacement"] or found["added"] or ""
        if not found["code"] and not found["added"]:
            reach = " that reaches the end of the file" if offset == len(text) else ""
            note_hidden(notes, line, f"a comment or a deletion{reach}")
        line += found[0].count("\n") - kept.count("\n")
        keep(kept)
        # A blank line left in its place would cut a table or a list in two.
        if (
            not kept
            and text[found.start() - 1 : found.start()] == text[offset : offset + 1] == "\n"
        ):
            offset, line = offset + 1, line + 1
            numbers[-1] = line
    keep(text[offset:])
    return "".join(pieces), numbers
