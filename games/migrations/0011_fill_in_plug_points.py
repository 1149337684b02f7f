from django.db import migrations, models
from django.db.migrations.state import StateApps
from django.db.models.functions import Cast, Concat


def fill_in(apps: StateApps, schema_editor: object) -> None:
    apps.get_model("games", "Participant").objects.filter(ranked=True).update(by_username=True)

    notices = apps.get_model("games", "Notice").objects
    of_a_room = Concat(models.Value("room "), Cast("room_id", models.CharField()))
    notices.exclude(user=None).exclude(room=None).update(topic=of_a_room)
    notices.filter(event="notice").update(topic=Concat(models.Value("announcement "), "text"))
    notices.filter(event__in=("locked", "unlocked")).update(topic="lock")
    notices.filter(event__in=("partner_left", "partner_waits")).update(topic="queue")
    notices.filter(event="muted").update(topic="mute")


def finish_deletions(apps: StateApps, schema_editor: object) -> None:
    """Deleting an account used to leave its practice behind, and could leave it a place in a club."""
    matches = apps.get_model("games", "Match").objects.filter(kind__in=("practice", "lesson"))
    matches.exclude(participants__user__isnull=False).delete()

    players = apps.get_model("games", "ClubPlayer").objects
    ghosts = players.filter(user=None, state__in=("member", "asking"))
    clubs = set(ghosts.values_list("club", flat=True))
    ghosts.update(state="left", is_keeper=False)
    for club in clubs:
        if heir := players.filter(club=club, state="member").order_by("-is_keeper", "since", "pk").first():
            players.filter(pk=heir.pk).update(is_keeper=True)


class Migration(migrations.Migration):
    dependencies = [("games", "0010_plug_points")]

    operations = [
        migrations.RunPython(fill_in, migrations.RunPython.noop),
        migrations.RunPython(finish_deletions, migrations.RunPython.noop),
    ]
