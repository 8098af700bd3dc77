from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("matches", "0008_seat_shown_as")]

    operations = [
        migrations.AddField(
            model_name="match",
            name="untimed",
            field=models.BooleanField(db_default=False, default=False, editable=False),
        ),
    ]
