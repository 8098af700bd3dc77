"""Compiles the catalogues for Django, into the data folder, since the code may be read-only."""

import hashlib
import os
from pathlib import Path

from babel.messages.mofile import write_mo

from uno_site.launcher import ownership, places
from uno_site.translations.loading import LOCALE_DIR, read


def locale_paths(data: Path) -> list[Path]:
    """A folder for each catalogue, named by its content, so that Django is never shown an outdated one."""
    folders = []
    for source in sorted(LOCALE_DIR.glob("*/*.po")):
        folders.append(data / "locale" / f"{source.stem}-{hashlib.sha256(source.read_bytes()).hexdigest()[:16]}")
        compiled = folders[-1] / source.parent.name / "LC_MESSAGES" / "django.mo"
        try:
            if not compiled.exists():
                places.make_data_dir(data)
                _compile(source, compiled)
        except OSError as error:
            raise places.cannot_keep(data, compiled, error) from None
    return folders


def _compile(source: Path, compiled: Path) -> None:
    """The file appears whole, though several processes may start at once."""
    ownership.make_folders(compiled.parent)
    draft = compiled.with_suffix(f".{os.urandom(8).hex()}")
    with draft.open("wb") as file:
        write_mo(file, read(source))
        file.flush()
        os.fsync(file.fileno())
    ownership.hand_over(draft.replace(compiled))
