from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand

from uno_site.launcher import LaunchError, backups, schema, supervisor


class Command(BaseCommand):
    help = "Puts back a file that `backup` wrote, on the same PostgreSQL version or a newer one. Stop the site first."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("path", type=Path)
        parser.add_argument("--replace", action="store_true", help="throw away the players and matches that are here")

    def handle(self, *args: Any, path: Path, replace: bool, **options: Any) -> None:
        with supervisor.sole_use(settings.UNO_DATA_DIR, "restore"):
            try:
                backups.restore(path, replace)
            except OSError as error:
                raise LaunchError(f"Can't restore {path}: {error.strerror}.") from None
            schema.migrate()
        self.stdout.write(f"Restored {path}.")
