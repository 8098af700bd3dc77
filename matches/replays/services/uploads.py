"""Taking in an exported match, which is stored only if it verifies."""

from datetime import timedelta
from typing import Final

from django.conf import settings
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from engine.export import BadLog
from engine.log import Row, deals
from engine.verify import verify_export
from matches.accounts.models import User
from matches.common.errors import Refused
from matches.replays.models import Upload, UploadedRound
from matches.service import access

KEPT_DAYS: Final = 30
# Visitors may upload without an account, so this is what bounds the disk that uploads take.
MOST_KEPT: Final = 1000
MAX_MIB: Final[int] = settings.UNO_EXPORT_LIMIT // 2**20


def kept() -> QuerySet[Upload]:
    return Upload.objects.filter(created_at__gt=timezone.now() - timedelta(days=KEPT_DAYS)).order_by("-created_at")


def prune() -> None:
    Upload.objects.exclude(pk__in=kept().values("pk")[:MOST_KEPT]).delete()


def remove(upload_id: str, by: User) -> bool:
    found = Upload.objects.filter(pk=upload_id)
    return bool((found if access.may_remove_any_upload(by) else found.filter(owner=by)).delete()[0])


def take(data: bytes, owner: User | None) -> Upload:
    if len(data) > settings.UNO_EXPORT_LIMIT:
        raise Refused("too_large", _("The file is larger than %(size)s MiB.") % {"size": MAX_MIB}, 413)
    try:
        header, rows, verdict = verify_export(data)
    except BadLog as error:
        raise Refused(error.problem, explain(error), 400) from None
    rounds: list[list[Row]] = []
    for row in rows:
        if deals(row.events):
            rounds.append([])
        rounds[-1].append(row)
    with transaction.atomic():
        upload = Upload.objects.create(owner=owner, header=header, started=verdict.started)
        UploadedRound.objects.bulk_create(UploadedRound(upload=upload, first_seq=r[0].seq, rows=r) for r in rounds)
    prune()
    return upload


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
