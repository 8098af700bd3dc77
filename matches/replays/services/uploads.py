"""Taking in an exported match, which is stored only if it verifies."""

import hashlib
from datetime import timedelta
from functools import partial
from typing import Final

from django.conf import settings
from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from engine.export import BadLog
from engine.log import Row, deals
from engine.verify import verify_export
from matches.accounts.models import User
from matches.common.errors import Refused
from matches.jobs.models import Job
from matches.jobs.services import files, running, starting, waiting
from matches.replays.models import Upload, UploadedRound
from matches.service import access

KEPT_DAYS: Final = 30
# Visitors may upload without an account, so these two bound the disk that uploads take.
MOST_KEPT: Final = 1000
MOST_BYTES_KEPT: Final = 2 * 2**30
MAX_MIB: Final[int] = settings.UNO_EXPORT_LIMIT // 2**20


def kept() -> QuerySet[Upload]:
    return Upload.objects.filter(created_at__gt=timezone.now() - timedelta(days=KEPT_DAYS)).order_by("-created_at")


def prune() -> None:
    room, going = MOST_BYTES_KEPT, []
    for count, (upload_id, size) in enumerate(kept().values_list("id", "size")):
        room -= size
        if room < 0 or count >= MOST_KEPT:
            going.append(upload_id)
    Upload.objects.filter(Q(pk__in=going) | ~Q(pk__in=kept().values("pk"))).delete()


def remove(upload_id: str, by: User) -> bool:
    found = Upload.objects.filter(pk=upload_id)
    return bool((found if access.may_remove_any_upload(by) else found.filter(owner=by)).delete()[0])


def start(data: bytes, owner: User | None, key: str = "") -> Job:
    """The upload will have the job's id."""
    if len(data) > settings.UNO_EXPORT_LIMIT:
        raise Refused("too_large", _("The file is larger than %(size)s MiB.") % {"size": MAX_MIB}, 413)
    return starting.start(check_and_keep, {"owner_id": owner and owner.pk}, key=key, file=data)


def take(data: bytes, owner: User | None, sender: object) -> str:
    """Waits for the worker, and gives the upload's id. A sender who was told to ask again finds the same job."""
    key = starting.key_of("upload", sender, hashlib.sha256(data).hexdigest())
    job = waiting.outcome(lambda: start(data, owner, key))
    Job.objects.filter(pk=job.pk).update(key="")
    if job.refusal:
        raise job.refusal
    return job.pk


def being_checked(job_id: str) -> Job:
    job = Job.objects.filter(pk=job_id, function=starting.path_of(check_and_keep)).first()
    if job is None:
        raise gone()
    return job


def gone() -> Refused:
    return Refused("not_found", _("This upload has expired or was removed. Upload the file again."), 404)


def check_and_keep(job: Job, owner_id: int | None) -> None:
    if Upload.objects.filter(pk=job.pk).exists():
        return  # The worker died just after keeping it.
    data = files.read(job)
    try:
        header, rows, verdict = verify_export(data, progress=partial(running.report, job))
    except BadLog as error:
        raise Refused(error.problem, explain(error), 400) from None
    rounds: list[list[Row]] = []
    for row in rows:
        if deals(row.events):
            rounds.append([])
        rounds[-1].append(row)
    with transaction.atomic():
        if owner_id and not User.objects.filter(pk=owner_id, deleted_at=None).exists():
            raise gone()
        upload = Upload.objects.create(
            id=job.pk, owner_id=owner_id, header=header, started=verdict.started, size=len(data)
        )
        stored = (UploadedRound(upload=upload, first_seq=each[0].seq, rows=each) for each in rounds)
        UploadedRound.objects.bulk_create(stored, batch_size=50)
        files.drop(job)
    prune()


def explain(error: BadLog) -> str:
    cause = {
        "empty": _("The file is empty."),
        "not_an_export": _("This file is not an exported match. Choose the .jsonl file from a match's page."),
        "newer": _("This file comes from a newer version than this site runs."),
        "cut_off": _("The file is cut off before the match ends. Download it again."),
        "unreadable": _("A line can't be read."),
        "out_of_order": _("A line is missing or out of order."),
        "repeated": _("A line is repeated."),
        "after_the_end": _("There is a line after the end of the match."),
        "changed": _("The file was changed after it was exported."),
        "secret": _("The secret doesn't have the hash that was shown before the deal."),
        "shuffle": _("A shuffle is not the one that the secret gives."),
        "cards": _("A card is not where the log says it is."),
        "score": _("A score is wrong."),
        "time": _("Time runs backwards."),
        "refused": _("The rules refuse a move in it."),
        "events": _("A move doesn't have the effect that the log gives it."),
    }[error.problem]
    if error.seq is None:
        return cause
    return _("At sequence number %(seq)s: %(cause)s") % {"seq": error.seq, "cause": cause}
