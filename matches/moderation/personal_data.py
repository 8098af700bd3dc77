"""Moderation's part in a user's download and deletion. Nobody's download says who reported them."""

from django.db.models import F

from matches.accounts.models import User
from matches.moderation.models import Act, Kind, Report


def download(user: User) -> dict[str, object]:
    made = Report.objects.filter(reporter=user).order_by("pk")
    against = Act.objects.filter(player=user).exclude(kind=Kind.DISMISS).order_by("pk")
    return {
        "reports": list(made.values("at", "text", "note", "closed_at", username=F("player__username"))),
        "sanctions": list(against.values("at", "kind", "reason", "until")),
    }


def erase(user: User) -> None:
    """That staff acted stays on the record, under no name. What was written by or about the user goes."""
    Report.objects.filter(player=user).delete()
    Report.objects.filter(reporter=user).update(note="")
    Act.objects.filter(player=user).update(reason="")
