from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("matches", "0007_outage_made_up"),
    ]

    operations = [
        migrations.AddField(
            model_name="seat",
            name="shown_as",
            field=models.CharField(blank=True, db_default="", max_length=40),
        ),
    ]
