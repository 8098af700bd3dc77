"""Asking for a match's analysis, keeping it, and reading it."""

from collections import Counter
from collections.abc import Collection
from typing import Any, Final, NamedTuple

from django.db import transaction
from django.db.models import Count, Exists, OuterRef, Q, QuerySet, Sum
from django.utils.translation import gettext as _

from engine.analysis import version
from engine.analysis.shapes import Analysis, Sums
from matches import store
from matches.analysis import brief
from matches.analysis.models import SeatAnalysis
from matches.analysis.services import working
from matches.common import limits
from matches.common.errors import Refused
from matches.jobs.models import Job
from matches.jobs.services import running, starting
from matches.models import Seat
from matches.replays.services import recordings
from matches.replays.services.recordings import MatchRecording, Recording

# The first leaves room among the jobs for exports and uploads, and the second for other people.
MOST_WAITING: Final = 12
MOST_WAITING_FOR_ONE: Final = 4
READY: Final = "ready"


class Subject(NamedTuple):
    """A match or an upload."""

    field: str
    id: str
    seats: int

    @property
    def job_key(self) -> str:
        return starting.key_of("analysis", self.field, self.id, version())

    def stored(self) -> QuerySet[SeatAnalysis]:
        return SeatAnalysis.objects.filter(**{self.field: self.id}).order_by("number")

    def current(self) -> QuerySet[SeatAnalysis]:
        return self.stored().filter(version=version())


def subject_of(recording: Recording) -> Subject:
    recording.require_over()
    field = "match_id" if isinstance(recording, MatchRecording) else "upload_id"
    return Subject(field, recording.id, recording.viewer.match.size)


def standing(subjects: Collection[Subject]) -> dict[Subject, working.Progress | str | None]:
    """`READY`, its job's progress, or None if nobody has asked."""
    # Jobs first: one that ends between the two queries has stored its result by then.
    jobs, ids = working.progress([each.job_key for each in subjects]), [each.id for each in subjects]
    rows = SeatAnalysis.objects.filter(Q(match__in=ids) | Q(upload__in=ids), version=version())
    seats = Counter(match or upload for match, upload in rows.values_list("match", "upload"))
    return {each: READY if seats[each.id] == each.seats else jobs.get(each.job_key) for each in subjects}


def ask(subject: Subject, sender: object, *, retry: bool = False) -> working.Progress | None:
    """Starts the work unless it is done or under way. Gives None once it is done."""
    found = standing([subject])[subject]
    if found is None or (isinstance(found, working.Progress) and found.has_failed):
        if found and not retry and starting.find(subject.job_key):
            raise working.failed()
        _start(subject, sender)
        found = standing([subject])[subject] or working.Progress(0, False, False, False)
    if not isinstance(found, working.Progress):
        return None
    if found.has_failed:
        raise working.failed()
    return found


def _start(subject: Subject, sender: object) -> None:
    asker = starting.key_of(sender)
    askers = list(running.unfinished().filter(series=working.SERIES).values_list("arguments__asker", flat=True))
    if askers.count(asker) >= MOST_WAITING_FOR_ONE:
        message = _("Several matches are already being analysed for you. Ask again when they are done.")
        raise Refused("rate_limited", message, 429, retry_seconds=starting.RETRY_SECONDS)
    if len(askers) >= MOST_WAITING:
        message = _("Many matches are waiting to be analysed. Ask again in a few minutes.")
        raise Refused("unavailable", message, 503, retry_seconds=starting.RETRY_SECONDS)
    limits.spend("analysis", sender)
    working.start(work_out, {"subject": subject, "asker": asker}, subject.job_key, retry=True)


def work_out(job: Job, subject: list[Any], asker: str) -> None:
    of = Subject(*subject)
    if of.current().count() == of.seats:
        return  # The worker died just after keeping it.
    rows = store.rows(of.id) if of.field == "match_id" else recordings.of_upload(of.id).rows()
    analyses = working.roll_out(job, {"rows": list(rows), "seats": of.seats})
    if of.field == "upload_id":
        recordings.of_upload(of.id)  # It may have been removed meanwhile.
    keep(of, analyses)


@transaction.atomic
def keep(subject: Subject, analyses: list[Analysis]) -> None:
    subject.stored().delete()
    SeatAnalysis.objects.bulk_create(
        SeatAnalysis(
            **{subject.field: subject.id},
            **each["sums"],
            number=each["seat"],
            version=each["version"],
            result=each,
            brief=brief.of(each),
        )
        for each in analyses
    )


def briefs(subject: Subject) -> list[brief.Brief]:
    """By seat, or none at all."""
    found = list(subject.current().values_list("brief", flat=True))
    return found if len(found) == subject.seats else []


def of_seats(seats: QuerySet[Seat]) -> QuerySet[SeatAnalysis]:
    """Of any version, so that an upgrade empties no profile."""
    return SeatAnalysis.objects.filter(Exists(seats.filter(match=OuterRef("match"), number=OuterRef("number"))))


def totals(seats: QuerySet[Seat]) -> dict[str, Any]:
    """`Sums`, and the number of `matches`."""
    sums = {name: Sum(name, default=0) for name in Sums.__annotations__}
    return of_seats(seats).aggregate(matches=Count("pk"), **sums)


def drop(ids: Collection[str]) -> int:
    """Those of these matches and uploads, or all. Gives the number of seats."""
    chosen = Q(match__in=ids) | Q(upload__in=ids) if ids else Q()
    return SeatAnalysis.objects.filter(chosen).delete()[0]
