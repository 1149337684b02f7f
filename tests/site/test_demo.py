import re

import pytest
from django.core.management import CommandError, call_command

from games.models import Case, Match, Room
from games.rules import check_record


def test_the_demo_site_has_something_on_every_page_and_is_made_only_once(transactional_db, client, capsys):
    call_command("demo")
    player, admin, password = re.search(r"as (\w+), .* (\w+)\. .* is (\S+)", capsys.readouterr().out).groups()
    assert client.post("/accounts/login/", {"login": player, "password": password}).status_code == 302
    assert client.get("/leaderboard/").context["rows"][0].place == 1
    assert client.get(f"/players/{player}/").context["page"].rows
    reviewed = Match.objects.exclude(review=None).get()
    assert client.get(f"/matches/{reviewed.pk}/rounds/1/").context["chart"]
    assert check_record(client.get(f"/matches/{reviewed.pk}/record.json").json()).winner == reviewed.winner
    rooms = Room.objects.filter(closed_at=None)
    assert {"waiting", "playing", "match-over"} <= {client.get(r.get_absolute_url()).context["phase"] for r in rooms}

    client.logout()
    client.post("/accounts/login/", {"login": admin, "password": password})
    assert "donkey" in client.get(f"/admin/games/case/{Case.objects.get().pk}/change/").text
    with pytest.raises(CommandError, match="already has players"):
        call_command("demo")
