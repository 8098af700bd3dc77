"""What tournaments keep about a user, for the download of their data and the deletion of their account."""

from django.db.models import QuerySet

from matches.accounts.models import User
from matches.tournaments.models import Act, Entrant, Kind, Stage, Tournament
from matches.tournaments.services import entries, private_links


def download(user: User) -> dict[str, object]:
    fields = ("tournament_id", "tournament__name", "listed_name", "email", "status", "place", "points")
    return {
        "entries": list(Entrant.objects.filter(user=user).values(*fields)),
        "former_names": [act.details["was"] for act in _renames(user) if act.details],
    }


def _renames(user: User) -> QuerySet[Act]:
    return Act.objects.filter(entrant__user=user, kind=Kind.RENAME)


def erase(user: User) -> None:
    for entrant in Entrant.objects.filter(user=user).exclude(tournament__stage=Stage.FINISHED):
        entries.withdraw(entrant, None)
    Entrant.objects.filter(user=user).update(listed_name="", email="", key="")
    _renames(user).update(details={})
    user.seats.exclude(shown_as="").update(shown_as="")
    for tournament in Tournament.objects.filter(organisers=user):
        private_links.remember_helpers(tournament)
    Tournament.organisers.through.objects.filter(user=user).delete()
