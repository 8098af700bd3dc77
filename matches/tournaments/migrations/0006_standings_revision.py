import secrets
from typing import Any

from django.db import migrations, models


def keep_finished_standings(apps: Any, schema_editor: object) -> None:
    """They keep their revision. Those that were plainly wrong have changed, so a worker stores their places again."""
    if apps.get_model("tournaments", "Tournament").objects.filter(stage="finished").update(revision=1):
        apps.get_model("jobs", "Job").objects.create(
            function="matches.tournaments.rebuilding.store_places_again",
            arguments={},
            language="en",
            series=secrets.token_hex(8),
            must_finish=True,
        )


class Migration(migrations.Migration):
    dependencies = [
        ("tournaments", "0005_entrants_onto_roster"),
        ("jobs", "0002_jobs"),
    ]

    operations = [
        migrations.AddField(
            model_name="tournament",
            name="revision",
            field=models.PositiveSmallIntegerField(db_default=2, default=2),
        ),
        migrations.AlterField(
            model_name="act",
            name="kind",
            field=models.CharField(
                choices=[
                    ("create", "Created the tournament"),
                    ("edit", "Changed the settings"),
                    ("enter", "Entered"),
                    ("import", "Imported a list"),
                    ("check_in", "Checked in"),
                    ("withdraw", "Withdrew"),
                    ("new_link", "Replaced a private link"),
                    ("draw", "Drew the seating"),
                    ("swap", "Swapped two players"),
                    ("start", "Started the round"),
                    ("deal", "Dealt without waiting"),
                    ("announce", "Announced"),
                    ("pause", "Paused play"),
                    ("resume", "Resumed play"),
                    ("add_time", "Added time"),
                    ("outage", "Gave back the time lost to an outage"),
                    ("bell", "Rang the bell"),
                    ("no_show", "Recorded a no-show"),
                    ("disqualify", "Disqualified a player"),
                    ("reinstate", "Reinstated a player"),
                    ("end", "Ended a table on its totals"),
                    ("correct", "Corrected a result"),
                    ("void", "Voided a result"),
                    ("take_back", "Took back a round"),
                    ("finish", "Finished the tournament"),
                    ("merge", "Merged two records"),
                    ("repeat", "Made the next edition"),
                ],
                max_length=12,
            ),
        ),
        migrations.RunPython(keep_finished_standings, migrations.RunPython.noop),
    ]
