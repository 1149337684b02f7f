from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("accounts", "0001_initial")]

    operations = [
        migrations.AlterModelOptions(name="user", options={"verbose_name": "Player", "verbose_name_plural": "Players"}),
    ]
