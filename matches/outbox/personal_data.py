from matches.accounts.models import User
from matches.outbox.models import Message, Wishes


def download(user: User) -> dict[str, object]:
    messages = Message.objects.filter(user=user).order_by("pk")
    return {
        "wishes": Wishes.objects.filter(user=user).values("language", "push", "mail").first(),
        "devices": list(user.devices.order_by("pk").values("name", "created_at")),
        "messages": list(messages.values("kind", "subject", "channel", "created_at", "outcome")),
    }


def erase(user: User) -> None:
    Message.objects.filter(user=user).delete()
    Wishes.objects.filter(user=user).delete()
    user.devices.all().delete()
