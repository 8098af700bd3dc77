from django.db.models import F, Q

from matches.accounts.models import User
from matches.blocks.models import Block


def download(user: User) -> dict[str, object]:
    own = Block.objects.filter(blocker=user).order_by("pk")
    return {"blocked": list(own.values("at", username=F("blocked__username")))}


def erase(user: User) -> None:
    Block.objects.filter(Q(blocker=user) | Q(blocked=user)).delete()
