import re
from datetime import datetime
from random import Random

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts.models import User
from games.history.records import record_of
from games.models import Kind, Match, Rating
from games.rules import check_record
from games.samples.seeding import seed
from tests.support.ranked import accounts, finish, in_seat_order, ranked_room
from tests.support.tables import client_of, come_online, from_example, guest, play_one

pytestmark = pytest.mark.django_db


def test_the_leaderboard_always_shows_your_own_row():
    players = accounts(61)
    Rating.objects.bulk_create(
        Rating(user=u, queue="classic", mu=2000 - n, matches=10) for n, u in enumerate(players[:60])
    )
    Rating.objects.filter(user=players[0]).update(matches=9)

    def rows(user, queue="classic"):
        return [(r.place, r.user) for r in client_of(user).get("/leaderboard/", {"queue": queue}).context["rows"]]

    assert rows(players[3]) == list(enumerate(players[1:51], 1))
    assert rows(players[55])[-1] == (55, players[55])
    assert rows(players[0])[-1] == (None, players[0])
    assert rows(players[60], "double_sir") == [(None, players[60])]


def test_a_profile_shows_ranked_play_to_all_and_the_rest_to_its_owner_alone(client):
    ranked = ranked_room(accounts(4))
    finish(ranked, winner=0)
    player, rival, partner, _ = in_seat_order(ranked)
    private, _ = from_example([player, rival, guest("Secret friend"), None], "karachi-court", stop=-1, target=13)
    come_online(private, player)
    private.seats.filter(number=3).update(user=(last := guest("Last")))
    private.members.create(user=last)
    play_one(private)

    public, own = (viewer.get(f"/players/{player.username.upper()}/") for viewer in (client, client_of(player)))

    assert ranked.match_id in public.text and private.match_id not in public.text
    assert "The rating has gone from 1500 to 15" in public.text
    assert public.context["partners"] == [{"handle": partner.username, "matches": 1, "wins": 1}]
    assert (public.context["ranked_play"]["matches"], public.context["all_play"]) == (1, None)
    everything = {
        "matches": 2,
        "wins": 2,
        "draws": 0,
        "all_calls": 1,
        "all_calls_won": 1,
        "all_courts_made": 1,
        "all_courts_conceded": 0,
    }
    assert own.context["all_play"] == everything
    assert rival.participations.get(match=private.match).courts_conceded == 1
    assert client.get(f"/players/{last.username}/").status_code == 404


def test_pages_make_as_many_queries_with_many_matches_as_with_few():
    counts = []
    for players, matches in ((5, 6), (60, 400)):
        Match.objects.all().delete(), User.objects.all().delete()
        seed(players, matches, Random(1), progress=lambda done: None)
        user, match = User.objects.get(username="seeded0"), Match.objects.filter(kind=Kind.RANKED).first()
        assert check_record(record_of(match)).score == match.score
        client = client_of(user)
        for path in ("/matches/", "/players/seeded0/", "/leaderboard/", f"/matches/{match.pk}/rounds/1/?step=20"):
            with CaptureQueriesContext(connection) as queries:
                assert client.get(path).status_code == 200
            counts.append(len(queries))
    assert counts[:4] == counts[4:]


def test_a_profile_shows_the_readers_own_record_with_and_against_that_player(client):
    room = ranked_room(accounts(4))
    finish(room, winner=0)
    player, rival, partner, _ = in_seat_order(room)

    def record(reader):
        return client_of(reader).get(player.get_absolute_url()).context["together"]

    assert record(partner) == {"with": {"won": 1, "lost": 0, "drawn": 0}, "against": {"won": 0, "lost": 0, "drawn": 0}}
    assert record(rival) == {"with": {"won": 0, "lost": 0, "drawn": 0}, "against": {"won": 0, "lost": 1, "drawn": 0}}
    assert record(player) is record(guest("Stranger")) is None
    assert not re.search(r"Rank \d", client.get(player.get_absolute_url()).text)
    Rating.objects.update(matches=10)
    assert re.search("Rank [34]<", client.get(rival.get_absolute_url()).text)


def test_somebody_who_plays_only_with_friends_sees_those_matches_and_no_empty_rating(client):
    (player,) = accounts(1)
    room, _ = from_example([player, guest("B"), guest("C"), guest("D")], "karachi-bavan", stop=99, target=1)
    own, public = (viewer.get(player.get_absolute_url()).text for viewer in (client_of(player), client))
    assert "Your game" in own and room.match_id in own and "1500" not in own
    assert "Your game" not in public and room.match_id not in public


def test_this_weeks_leaderboard_counts_wins_since_monday_in_the_sites_zone(client, settings, time_machine):
    settings.TIME_ZONE = "Asia/Karachi"
    players = accounts(4)
    for moment, winner in (("2026-12-20T18:30Z", 0), ("2026-12-20T19:30Z", 1)):
        time_machine.move_to(datetime.fromisoformat(moment))
        finish(room := ranked_room(players), winner=winner)
    winners = set(in_seat_order(room)[1::2])

    rows = client.get("/leaderboard/?period=week").context["rows"]

    assert [(row.place, row.wins, row.matches) for row in rows] == [(1, 1, 1), (2, 1, 1), (3, 0, 1), (4, 0, 1)]
    assert {row.user for row in rows[:2]} == winners
    assert [row.figure[0] for row in rows] == ["+", "+", "−", "−"]
    assert client.get("/leaderboard/?period=week&queue=double_sir").context["rows"] == []


def test_a_matchs_link_is_previewed_with_its_players_and_score(client, cast):
    cast[0].display_name = 'A"><b>'
    cast[0].save()
    room, _ = from_example(cast, "karachi-bavan", stop=99, target=1)
    title = re.search('property="og:title" content="(.*)">', client.get(room.match.get_absolute_url()).text)[1]
    assert re.sub("[\u2068\u2069]", "", title) == "A&quot;&gt;&lt;b&gt; and Chand beat Bilal and Dua, 52 to 0"
