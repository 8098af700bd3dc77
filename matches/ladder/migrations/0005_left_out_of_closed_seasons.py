"""Seasons that were closed before `LeftOut` existed: work out who was off their tables from what else was recorded."""

import json
from datetime import datetime
from typing import Any

from django.conf import settings
from django.db import migrations


def note_who_was_left_out(apps: Any, schema_editor: object) -> None:
    Rating, LeftOut = apps.get_model("ladder", "Rating"), apps.get_model("ladder", "LeftOut")
    final = Rating.objects.filter(season__closed_at__isnull=False).select_related("user", "season")
    LeftOut.objects.bulk_create(
        LeftOut(season=rating.season, ladder=rating.ladder, user=rating.user)
        for rating in final.iterator()
        if was_off(apps, rating.user, rating.ladder, rating.season.closed_at)
    )


def was_off(apps: Any, user: Any, ladder: str, closed_at: datetime) -> bool:
    if user.deleted_at and user.deleted_at <= closed_at:
        return True
    # Their last rated match shows that they were active then, and whether as a person or a bot account.
    rated = apps.get_model("matches", "Match").objects.filter(seats__user=user, created_at__lte=closed_at)
    last = rated.exclude(ladder="").order_by("created_at").values_list("ladder", "created_at").last()
    if last is None:
        return False
    return last[0].endswith("-bots") != ladder.endswith("-bots") or was_suspended(apps, user, last[1], closed_at)


def was_suspended(apps: Any, user: Any, since: datetime, until: datetime) -> bool:
    """The admin's log has its two actions, and the fields that its form changed, always in English."""
    entries = apps.get_model("admin", "LogEntry").objects.filter(
        content_type__app_label="accounts",
        content_type__model="user",
        object_id=str(user.pk),
        action_time__range=(since, until),
    )
    suspended = False
    for message in entries.order_by("action_time").values_list("change_message", flat=True):
        if message in ("Suspended.", "Reinstated."):
            suspended = message == "Suspended."
        elif message.startswith("["):
            suspended ^= any("Active" in part.get("changed", {}).get("fields", ()) for part in json.loads(message))
    return suspended


class Migration(migrations.Migration):
    dependencies = [
        ("ladder", "0004_seasons_end"),
        ("admin", "0003_logentry_add_action_flag_choices"),
        ("contenttypes", "0002_remove_content_type_name"),
        ("matches", "0004_club_ladders"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [migrations.RunPython(note_who_was_left_out, migrations.RunPython.noop)]
