from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("ladder", "0005_left_out_of_closed_seasons")]

    operations = [
        migrations.AddField(
            model_name="ticket",
            name="sent_away",
            field=models.BooleanField(db_default=False, default=False),
        ),
    ]
