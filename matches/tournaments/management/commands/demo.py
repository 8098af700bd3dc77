from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand, CommandError, call_command
from django.urls import reverse
from tqdm import tqdm

from matches.accounts.models import User
from matches.models import Match
from matches.tournaments.models import Tournament
from matches.tournaments.services import demo


class Command(BaseCommand):
    help = "Fills an empty site with bot players, their ladder and a finished tournament, all really played."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--ladder-rounds", type=int, default=7, choices=range(101), metavar="N")
        parser.add_argument("--swiss-rounds", type=int, default=3, choices=range(1, 11), metavar="N")

    def handle(self, *args: Any, ladder_rounds: int, swiss_rounds: int, verbosity: int, **options: Any) -> None:
        call_command("migrate", verbosity=0)
        if Match.objects.exists() or Tournament.objects.exists() or User.objects.filter(folded__startswith="demo-"):
            raise CommandError("This site is not empty. For a demo, set UNO_DATA_DIR to a new folder.")
        total = demo.match_count(ladder_rounds, swiss_rounds)
        with tqdm(total=total, desc="Bots are playing", unit="match", disable=not verbosity) as progress:
            tournament = demo.fill(ladder_rounds, swiss_rounds, progress.update)
        self.stdout.write(f"Played {total} matches. On the running site, see {tournament.get_absolute_url()}")
        self.stdout.write(f"and the bot accounts' ladder, {reverse('ladder:ladder')}?ladder=party-bots")
