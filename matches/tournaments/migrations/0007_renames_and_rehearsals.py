from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("tournaments", "0006_standings_revision"),
    ]

    operations = [
        migrations.AddField(
            model_name="entrant",
            name="renamed",
            field=models.BooleanField(db_default=False, default=False),
        ),
        migrations.AddField(
            model_name="tournament",
            name="had_helpers",
            field=models.BooleanField(db_default=False, default=False),
        ),
        migrations.AddField(
            model_name="tournament",
            name="hidden",
            field=models.BooleanField(db_default=False, default=False, verbose_name="Hide it, as a rehearsal"),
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
                    ("rename", "Renamed a player"),
                    ("new_link", "Gave a new private link"),
                    ("draw", "Drew the seating"),
                    ("swap", "Swapped two players"),
                    ("start", "Started the round"),
                    ("deal", "Dealt without waiting"),
                    ("announce", "Announced"),
                    ("take_down", "Took the announcements down"),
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
    ]
