"""What tournaments keep about a user, for the download of their data and the deletion of their account."""

from matches.accounts.models import User
from matches.tournaments.models import Entrant, Stage, Tournament
from matches.tournaments.services import entries


def download(user: User) -> dict[str, object]:
    fields = ("tournament_id", "tournament__name", "listed_name", "email", "status", "place", "points")
    return {"entries": list(Entrant.objects.filter(user=user).values(*fields))}


def erase(user: User) -> None:
    for entrant in Entrant.objects.filter(user=user).exclude(tournament__stage=Stage.FINISHED):
        entries.withdraw(entrant, None)
    Entrant.objects.filter(user=user).update(listed_name="", email="", key="")
    Tournament.organisers.through.objects.filter(user=user).delete()
