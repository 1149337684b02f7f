from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0013_fill_in_whose_room_it_is"),
    ]

    operations = [
        migrations.AlterField(
            model_name="match",
            name="kind",
            field=models.CharField(
                choices=[
                    ("solo", "Against the computer"),
                    ("friends", "With friends"),
                    ("open", "Open table"),
                    ("ranked", "Ranked"),
                    ("club", "At a club"),
                    ("daily", "Daily deals"),
                    ("practice", "Practice"),
                    ("lesson", "Your first round"),
                ],
                max_length=10,
                verbose_name="Kind",
            ),
        ),
        migrations.AlterField(
            model_name="room",
            name="kind",
            field=models.CharField(
                choices=[
                    ("solo", "Against the computer"),
                    ("friends", "With friends"),
                    ("open", "Open table"),
                    ("ranked", "Ranked"),
                    ("club", "At a club"),
                    ("daily", "Daily deals"),
                    ("practice", "Practice"),
                    ("lesson", "Your first round"),
                ],
                max_length=10,
                verbose_name="Kind",
            ),
        ),
    ]
