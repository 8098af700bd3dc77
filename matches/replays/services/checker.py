"""`uno-verify.pyz`: the engine's own files, zipped so that any Python can run `verify` with nothing installed."""

import io
import zipfile
from functools import cache
from pathlib import Path

import engine

# Any Python must be able to read this far, even Python 2, so that it can say what it needs.
_MAIN = """\
import sys

if sys.version_info < (3, 11):
    sys.stderr.write(
        "uno-verify.pyz needs Python 3.11 or newer, and this is Python %d.%d. The file was not checked.\\n"
        "Get a newer one from https://www.python.org/downloads/\\n" % sys.version_info[:2]
    )
    sys.exit(2)

from engine.cli import main

sys.exit(main("verify", "python uno-verify.pyz"))
"""


@cache
def archive() -> bytes:
    """The same bytes for the same engine, so that two sites' copies can be compared."""
    folder = Path(engine.__file__).parent
    files = {f"engine/{path.relative_to(folder).as_posix()}": path.read_bytes() for path in folder.rglob("*.py")}
    made = io.BytesIO()
    made.write(b"#!/usr/bin/env python3\n")
    with zipfile.ZipFile(made, "w") as zipped:
        for name, content in sorted({**files, "__main__.py": _MAIN.encode()}.items()):
            zipped.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
    return made.getvalue()
