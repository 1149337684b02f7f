import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0014_open_tables"),
    ]

    operations = [
        migrations.AddField(
            model_name="match",
            name="level_changes",
            field=models.JSONField(editable=False, null=True),
        ),
        migrations.AddField(
            model_name="room",
            name="team_levels",
            field=models.JSONField(null=True),
        ),
        migrations.AddField(
            model_name="round",
            name="played_out",
            field=models.JSONField(editable=False, null=True),
        ),
        migrations.AddField(
            model_name="seat",
            name="promised_to",
            field=models.ForeignKey(
                null=True, on_delete=django.db.models.deletion.SET_NULL, related_name="+", to="games.member"
            ),
        ),
    ]
