"""Finds the code that `dataclasses` writes for the rules' classes, to compile it ahead of time.

Compiling it in the browser is the largest part of importing the rules. entry.py is the other end.
"""

import json
import subprocess
import sys
from collections.abc import Mapping
from pathlib import Path
from tempfile import TemporaryDirectory

from rulebook.runtime.bytecode import compiled, plain_zip
from rulebook.support.cache import cached

_PYC_HEADER_SIZE = 16
_RECORDER = """
import json, sys
sys.path.insert(0, sys.argv[1])
import dataclasses
written = set()
dataclasses.exec = lambda source, *scopes: (written.add(source), exec(source, *scopes))
for name in sys.argv[3:]:
    try:
        __import__(name)
    except Exception:
        pass  # Its classes are then compiled in the browser, which also reports the fault.
with open(sys.argv[2], "w") as result:
    json.dump(sorted(written), result)
"""


def compiled_dataclasses(rules: Mapping[str, bytes], dataclasses_source: bytes) -> dict[str, bytes]:
    """Return `code_module` for these rules, as bytecode."""
    sources = dict(enumerate(_written_sources(rules, dataclasses_source)))
    pieces = compiled("dataclass-pieces", {f"{n}.py": text.encode() for n, text in sources.items()})
    code = {text: pieces[f"{n}.pyc"][_PYC_HEADER_SIZE:] for n, text in sources.items()}
    return compiled("dataclass-code", code_module(code))


def code_module(code: dict[str, bytes]) -> dict[str, bytes]:
    """Return, by path, a module that gives each source's code. It stays marshalled until used."""
    return {"dataclass_code.py": f"CODE = {code!r}\n".encode()}


def _written_sources(rules: Mapping[str, bytes], dataclasses_source: bytes) -> list[str]:
    """Import the rules with Pyodide's own `dataclasses`, and return each text that it runs."""
    packed = plain_zip({**rules, "dataclasses.py": dataclasses_source})
    modules = [path.removesuffix(".py").removesuffix("/__init__") for path in sorted(rules)]

    def record() -> bytes:
        with TemporaryDirectory() as folder:
            archive, result = Path(folder, "rules.zip"), Path(folder, "sources.json")
            archive.write_bytes(packed)
            names = (module.replace("/", ".") for module in modules)
            command = [sys.executable, "-I", "-S", "-B", "-c", _RECORDER, archive, result, *names]
            subprocess.run(command, capture_output=True, check=True)  # type: ignore[arg-type]
            return result.read_bytes()

    return list(json.loads(cached("dataclasses.json", _RECORDER.encode() + packed, record)))
