from matches.accounts.models import User
from matches.tables.models import SavedPreset


def download(user: User) -> dict[str, object]:
    return {"saved_presets": list(SavedPreset.objects.filter(user=user).values("name", "rules"))}


def erase(user: User) -> None:
    SavedPreset.objects.filter(user=user).delete()
