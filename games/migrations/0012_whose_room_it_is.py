from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0011_fill_in_plug_points"),
    ]

    operations = [
        migrations.AddField(
            model_name="clubplayer",
            name="named_at",
            field=models.DateTimeField(null=True),
        ),
        migrations.AddField(
            model_name="member",
            name="dropped_in_at",
            field=models.DateTimeField(null=True),
        ),
        migrations.AddField(
            model_name="member",
            name="namesake",
            field=models.PositiveSmallIntegerField(db_default=1, default=1),
        ),
        migrations.AddField(
            model_name="member",
            name="place_since",
            field=models.DateTimeField(null=True),
        ),
        migrations.AddField(
            model_name="member",
            name="removed_by_staff",
            field=models.BooleanField(db_default=False, default=False),
        ),
        migrations.AddField(
            model_name="room",
            name="was_listed",
            field=models.BooleanField(db_default=False, default=False),
        ),
        migrations.AlterField(
            model_name="clubplayer",
            name="state",
            field=models.CharField(
                choices=[
                    ("asking", "Asking"),
                    ("invited", "Invited"),
                    ("member", "Member"),
                    ("left", "Left"),
                    ("removed", "Removed"),
                    ("relative", "Relative"),
                ],
                max_length=10,
            ),
        ),
    ]
