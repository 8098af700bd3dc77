from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("analysis", "0001_initial")]

    operations = [
        # An analysis without accuracy is made again when it is next asked for.
        migrations.RunSQL("DELETE FROM analysis_seatanalysis", migrations.RunSQL.noop),
        migrations.AddField("seatanalysis", "accuracy", models.FloatField()),
        migrations.AddField("seatanalysis", "accuracy_squared", models.FloatField()),
    ]
