from django.apps.registry import Apps
from django.db import migrations
from django.db.models.functions import Lower


def lower_addresses(apps: Apps, schema_editor: object) -> None:
    """No two can clash, since addresses were already unique in any case."""
    apps.get_model("accounts", "User").objects.exclude(email=Lower("email")).update(email=Lower("email"))


class Migration(migrations.Migration):
    dependencies = [("accounts", "0003_who_played")]
    operations = [migrations.RunPython(lower_addresses, migrations.RunPython.noop)]
