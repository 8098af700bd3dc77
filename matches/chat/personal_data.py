from matches.accounts.models import User
from matches.chat.models import Message, Mute


def download(user: User) -> dict[str, object]:
    return {"chat": list(Message.objects.filter(user=user).order_by("id").values("match", "at", "text", "reaction"))}


def erase(user: User) -> None:
    Message.objects.filter(user=user).delete()
    Mute.objects.filter(user=user).delete()
