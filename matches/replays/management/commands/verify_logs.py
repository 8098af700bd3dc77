from argparse import ArgumentParser
from typing import Any

from django.core.management.base import BaseCommand, CommandError
from tqdm import tqdm

from engine.export import BadLog
from engine.verify import verify
from matches import store
from matches.models import Match


class Command(BaseCommand):
    help = "Check every match's log: its shuffles, its commands and its scores. Safe to run while the site is up."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("ids", nargs="*", metavar="MATCH", help="check only these matches")

    def handle(self, *args: Any, ids: list[str], verbosity: int, **options: Any) -> None:
        matches = Match.objects.filter(head__gt=0).order_by("created_at")
        if ids:
            matches = matches.filter(pk__in=ids)
            if missing := set(ids) - set(matches.values_list("pk", flat=True)):
                raise CommandError(f"No log for: {', '.join(sorted(missing))}")
        listed = list(matches.values_list("pk", "secret", "head", "ended_at"))
        bad = 0
        total = sum(head for _, _, head, _ in listed)
        with tqdm(total=total, unit=" rows", file=self.stderr._out, disable=not verbosity) as bar:
            for match_id, secret, head, ended_at in listed:
                try:
                    _check(match_id, secret, head)
                except BadLog as error:
                    bad += 1
                    # A detail may name cards, and whoever runs this may be playing.
                    shown = error if ended_at else BadLog(error.problem, error.seq)
                    bar.clear()
                    self.stdout.write(f"{match_id}: {shown}")
                bar.update(head)
        if bad:
            raise CommandError(f"Logs that failed: {bad} of {len(listed)}.")
        self.stdout.write(f"Logs checked: {len(listed)}, with {total} rows. All are sound.")


def _check(match_id: str, secret: str, head: int) -> None:
    verdict = verify(store.rows(match_id, 0, head), secret)
    if verdict.state.seq < head:
        raise BadLog("out_of_order", verdict.state.seq + 1)
