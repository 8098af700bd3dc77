from importlib import import_module
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand

from matches.models import Match


class Command(BaseCommand):
    help = "Recomputes everything that is derived from the log: results, ratings and standings. Safe during play."

    def handle(self, *args: Any, verbosity: int, **options: Any) -> None:
        for module in [import_module(path) for path in settings.UNO_REBUILDING]:
            module.rebuild(progress=verbosity > 0)
        for match_id, fault in Match.objects.exclude(fault="").values_list("id", "fault"):
            self.stderr.write(f"Match {match_id} is set aside ({fault}).")
        if verbosity:
            self.stdout.write("Rebuilt from the log.")
