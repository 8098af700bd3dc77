from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand
from django.template.defaultfilters import filesizeformat
from django.utils import timezone

from uno_site.launcher import LaunchError, backups


class Command(BaseCommand):
    help = "Writes the whole site to one file. Play can go on meanwhile."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("path", nargs="?", type=Path, default=Path(), help="a new file, or a folder to put one in")

    def handle(self, *args: Any, path: Path, **options: Any) -> None:
        if path.is_dir():
            path /= f"uno-{timezone.now():%Y%m%d-%H%M%S}.zip"
        try:
            backups.back_up(path)
        except OSError as error:
            raise LaunchError(f"Can't write {path}: {error.strerror}.") from None
        self.stdout.write(f"Wrote {path} ({filesizeformat(path.stat().st_size)}). It holds secrets: keep it private.")
