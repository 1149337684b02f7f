from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("games", "0009_daily_deals_and_puzzles")]

    operations = [
        # Only its name in Python changes. The table stays, and so does the old name, as a proxy.
        migrations.SeparateDatabaseAndState(
            state_operations=[
                migrations.RenameModel("Outcome", "JobResult"),
                migrations.AlterModelTable("JobResult", "games_outcome"),
            ]
        ),
        migrations.CreateModel(
            name="Outcome",
            fields=[],
            options={"proxy": True, "indexes": [], "constraints": []},
            bases=("games.jobresult",),
        ),
        migrations.AddField(model_name="dailyentry", name="left_out", field=models.JSONField(default=list)),
        migrations.AddField(
            model_name="notice",
            name="link",
            field=models.CharField(blank=True, db_default="", default="", max_length=200),
        ),
        migrations.AddField(
            model_name="notice",
            name="topic",
            field=models.CharField(blank=True, db_default="", default="", max_length=320),
        ),
        migrations.AddField(
            model_name="participant", name="by_username", field=models.BooleanField(db_default=False, default=False)
        ),
    ]
