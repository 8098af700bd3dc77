"""The core's part of `manage.py rebuild`."""

from typing import Any

from django.db import transaction
from django.db.models import Max
from tqdm import tqdm

from matches import store
from matches.models import Entry, Match
from matches.service import pace, results
from matches.service.faults import set_aside


def rebuild(progress: bool) -> None:
    started = list(Entry.objects.filter(seq=1).values_list("match_id", flat=True))
    for match_id in tqdm(started, desc="Matches", unit=" matches", disable=not progress):
        try:
            _rebuild(match_id)
        except Exception as error:
            set_aside(match_id, error)


@transaction.atomic
def _rebuild(match_id: str) -> None:
    # A move that is being appended waits for this lock before it sets these columns, and so has the last word.
    match = Match.objects.select_for_update(no_key=True).filter(id=match_id)
    match.get()
    state = store.state_at(match_id, Entry.objects.filter(match_id=match_id).aggregate(head=Max("seq"))["head"])
    started: Any = next(store.rows(match_id, until=1)).events[0]
    ladder = started["ladder"] or ""
    match.update(head=state.seq, status=state.status, due_at=pace.due_at(state), ladder=ladder, ended_at=None)
    results.forget(match_id)
    results.record(match_id)
