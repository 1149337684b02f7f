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
