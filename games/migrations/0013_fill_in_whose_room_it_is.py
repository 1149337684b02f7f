from django.db import migrations
from django.db.migrations.state import StateApps
from django.db.models import Exists, F, OuterRef, Q, Subquery


def number_names(apps: StateApps, schema_editor: object) -> None:
    """All of a club's names get the same time, so that they keep the order of their ids."""
    clubs, lines = (apps.get_model("games", name).objects for name in ("Club", "LedgerLine"))
    played = lines.filter(Q(first=OuterRef("pk")) | Q(second=OuterRef("pk")), club=OuterRef("club"))
    named = Q(state__in=("member", "relative", "removed")) | Exists(played)
    founded_at = Subquery(clubs.filter(pk=OuterRef("club")).values("founded_at"))
    apps.get_model("games", "ClubPlayer").objects.filter(named).update(named_at=founded_at)


def mark_open_tables(apps: StateApps, schema_editor: object) -> None:
    """Nothing says who dropped in at a table that is open now, so only its host is taken not to have."""
    rooms = apps.get_model("games", "Room").objects.filter(listed=True)
    rooms.update(was_listed=True)
    others = apps.get_model("games", "Member").objects.filter(room__in=rooms).exclude(room__host=F("user"))
    others.update(dropped_in_at=Subquery(rooms.filter(pk=OuterRef("room")).values("changed_at")))


class Migration(migrations.Migration):
    dependencies = [("games", "0012_whose_room_it_is")]

    operations = [
        migrations.RunPython(number_names, migrations.RunPython.noop),
        migrations.RunPython(mark_open_tables, migrations.RunPython.noop),
    ]
