"""Small projects for tests, and a way to run commands in them."""

import json
import subprocess
import sys

CONFIG = """\
site_name: 週五團
plugins:
  - rulebook:
      books: [book]
      calculators: [calculators]
"""
SMALL = {
    "mkdocs.yml": CONFIG,
    "book/book.yml": "format: 1\ntitle: 手冊\nscript: zh-hant\ngame: moon\n",
    "book/luck.md": "---\ntitle: 運氣\n---\n",
}
# Own calculators change `rulecalc`, so commands run in another process: one, since starts are slow.
_RUNNER = """
import contextlib, io, json, os, sys
from rulebook.cli import main
results = []
for folder, arguments in json.load(sys.stdin):
    os.chdir(folder)
    out, error = io.StringIO(), io.StringIO()
    with contextlib.redirect_stdout(out), contextlib.redirect_stderr(error):
        results.append([main(arguments), out.getvalue(), error.getvalue()])
print(json.dumps(results))
"""


def calculator(name="luck", body="value = score * 2", page="luck", imports="", label="運氣"):
    """Return a calculator's source. `imports` is its line 4, and `body` its line 12."""
    return f'''\
from dataclasses import dataclass
from typing import Annotated
from rulecalc.core import Input, Output, Result, calculator, say
{imports}

@dataclass(frozen=True)
class Outcome(Result):
    value: Annotated[int, Output("結果")]

@calculator(page="{page}", title="{label}")
def {name}(score: Annotated[int, Input("{label}", 0, 99)] = 3) -> Outcome:
    {body}
    return Outcome(value=value, headline=say("{label} {{n}}", n=value), steps=("{label}",))
'''


def write(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return folder


def run_all(commands):
    """Return the status, output and error of each pair of a folder and a command's arguments."""
    given = json.dumps([(str(folder), list(map(str, words))) for folder, words in commands])
    done = subprocess.run(
        [sys.executable, "-c", _RUNNER], input=given.encode(), capture_output=True
    )
    assert done.returncode == 0, done.stderr.decode()
    return json.loads(done.stdout)
