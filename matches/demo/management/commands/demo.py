from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand, CommandError, call_command
from tqdm import tqdm

from matches.accounts.models import User
from matches.demo.cast import Cast
from matches.demo.parts import PARTS
from matches.models import Match, Status
from matches.outbox import services as outbox
from matches.tournaments.models import Tournament


class Command(BaseCommand):
    help = "Fills an empty site with a club of bot players, whose matches are all really played."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--ladder-rounds", type=int, default=7, choices=range(101), metavar="N")
        parser.add_argument("--swiss-rounds", type=int, default=3, choices=range(1, 11), metavar="N")

    def handle(self, *args: Any, ladder_rounds: int, swiss_rounds: int, verbosity: int, **options: Any) -> None:
        call_command("migrate", verbosity=0)
        if Match.objects.exists() or Tournament.objects.exists() or User.objects.filter(folded__startswith="demo-"):
            raise CommandError("This site is not empty. For a demo, set UNO_DATA_DIR to a new folder.")
        with tqdm(desc="Bots are playing", unit=" matches", disable=not verbosity) as progress, outbox.silenced():
            cast = Cast(ladder_rounds, swiss_rounds, progress.update)
            for fill in PARTS:
                fill(cast)
        self.stdout.write(f"Played {Match.objects.filter(status=Status.FINISHED).count()} matches. See:")
        for title, path in cast.sights.items():
            self.stdout.write(f"  {title}: {path}")
