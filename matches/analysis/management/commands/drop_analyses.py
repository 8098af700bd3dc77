from argparse import ArgumentParser
from typing import Any

from django.core.management.base import BaseCommand

from matches.analysis.services import analyses


class Command(BaseCommand):
    help = "Drops stored analyses. Each is made again when it is next asked for."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("ids", nargs="*", metavar="MATCH", help="a match's or an upload's id; by default, all")

    def handle(self, *args: Any, ids: list[str], **options: Any) -> None:
        self.stdout.write(f"Seats whose analysis was dropped: {analyses.drop(ids)}")
