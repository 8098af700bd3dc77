"""What the roster keeps about a user, for the download of their data and the deletion of their account."""

from matches.accounts.models import User
from matches.people.models import Claim, Person


def download(user: User) -> dict[str, object]:
    return {
        "entry": Person.objects.filter(user=user).values("name", "email").first(),
        "claims": list(Claim.objects.filter(user=user).values("person__name", "made_at", "declined")),
    }


def erase(user: User) -> None:
    Claim.objects.filter(user=user).delete()
    Person.objects.filter(user=user).delete()
