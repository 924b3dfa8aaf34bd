"""The one zip that the browser's Python imports from."""

import io
import json
from pathlib import Path
from zipfile import ZipFile, ZipInfo

from rulebook.catalog import RULES_FOLDER, catalogs


def library_zip(stdlib_zip: Path) -> bytes:
    with ZipFile(stdlib_zip) as stdlib:
        files = {name: stdlib.read(name) for name in stdlib.namelist() if name.endswith(".py")}
    for path in RULES_FOLDER.rglob("*.py"):
        files[path.relative_to(RULES_FOLDER.parent).as_posix()] = path.read_bytes()
    files["entry.py"] = Path(__file__).with_name("entry.py").read_bytes()
    files["catalogs.json"] = json.dumps(catalogs(), ensure_ascii=False).encode()
    packed = io.BytesIO()
    with ZipFile(packed, "w") as archive:
        for name, content in sorted(files.items()):
            archive.writestr(ZipInfo(name), content)
    return packed.getvalue()
