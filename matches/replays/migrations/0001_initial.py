import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models

import matches.models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Upload",
            fields=[
                (
                    "id",
                    models.CharField(
                        db_collation="C",
                        default=matches.models.new_key,
                        editable=False,
                        max_length=20,
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                ("created_at", models.DateTimeField(auto_now_add=True, db_index=True)),
                ("header", models.JSONField()),
                ("started", models.JSONField()),
                (
                    "owner",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="uploads",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="UploadedRound",
            fields=[
                (
                    "pk",
                    models.CompositePrimaryKey(
                        "upload", "first_seq", blank=True, editable=False, primary_key=True, serialize=False
                    ),
                ),
                ("first_seq", models.PositiveIntegerField()),
                ("rows", models.JSONField()),
                (
                    "upload",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="rounds",
                        to="replays.upload",
                    ),
                ),
            ],
        ),
    ]
