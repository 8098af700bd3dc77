"""The scorepads' part in `manage.py rebuild`."""

from tqdm import tqdm

from matches.scorepads.models import Scorepad
from matches.scorepads.services import log


def rebuild(progress: bool) -> None:
    for pad in tqdm(list(Scorepad.objects.only("pk")), desc="Scorepads", unit=" sheets", disable=not progress):
        with log.locked(pad) as sheet:
            log.store(pad, sheet)
