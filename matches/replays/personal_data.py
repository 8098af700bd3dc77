"""What this app keeps about a user."""

from matches.accounts.models import User
from matches.replays.models import Upload


def download(user: User) -> dict[str, object]:
    uploads = Upload.objects.filter(owner=user).order_by("created_at")
    return {
        "uploads": [{"id": each.id, "created_at": each.created_at, "match": each.header["match"]} for each in uploads]
    }


def erase(user: User) -> None:
    Upload.objects.filter(owner=user).delete()
