import pytest

from accounts.models import User
from games.live.publishing import draw_for
from games.models import Message
from games.rules import check_record
from tests.support.tables import ONE_ROUND, account, client_of, come_online, dealt, lobby, look, play_out, tell
from tests.support.words import has_word

pytestmark = pytest.mark.django_db


def test_settings_are_saved_for_a_visitor_too(client):
    assert "could pass for" in client.post("/accounts/settings/", {"display_name": "Admin"}).text
    assert not User.objects.exists()
    page = client.post("/accounts/settings/", {"display_name": "عالیہ", "four_colours": "on"}, follow=True).text
    user = User.objects.get()
    assert (user.name, user.four_colours, user.sound, user.confirm_taps) == ("عالیہ", True, False, False)
    assert 'class="four-colours' in page


def test_blocking_hides_talk_until_it_is_undone():
    esha, farid = account("Esha"), account("Farid")
    room, client = lobby([esha, farid]), client_of(esha)
    tell(room, farid, "say", text="something rude")
    assert "No other player" in client.post("/accounts/block/", {"handle": "nobody"}, follow=True).text
    for choice, seen in (({"handle": "http://x/players/FARID/"}, False), ({"handle": "@farid", "undo": ""}, True)):
        client.post("/accounts/block/", choice)
        table = look(room)
        assert ("something rude" in draw_for(table, table.members[esha.pk])["talk"]) == seen


def test_the_download_has_ended_matches_and_leaves_running_ones_out(cast, clock):
    room = dealt(cast, ONE_ROUND)
    come_online(room, *cast)
    tell(room, cast[0], "say", text="my own words")
    ended, running = play_out(room, clock), dealt(cast, secret="77" * 32).match

    response = client_of(cast[0]).post("/accounts/download/")

    assert [match["id"] for match in response.json()["matches"]] == [ended.pk]
    assert check_record(response.json()["matches"][0]["record"]).winner == ended.winner
    assert [message["text"] for message in response.json()["messages"]] == ["my own words"]
    assert running.secret not in response.text


def test_deletion_anonymises_the_seats_and_leaves_other_peoples_history_whole(cast, clock):
    esha = account("Esha", password="seven tricks first")
    room = dealt([esha, *cast[1:]], ONE_ROUND)
    come_online(room, esha, *cast[1:])
    tell(room, esha, "say", text="salaam")
    match, running, client = play_out(room, clock), dealt([esha, cast[1]]), client_of(esha)
    assert "not your password" in client.post("/accounts/delete/", {"password": "a guess"}).text

    client.post("/accounts/delete/", {"password": "seven tricks first"})

    assert not User.objects.filter(username="Esha").exists()
    assert not Message.objects.exists()
    assert (look(running).room.host, look(running).seats[0].user) == (cast[1], None)
    other = client_of(cast[1])
    for path in (
        "/matches/",
        f"/matches/{match.pk}/",
        f"/matches/{match.pk}/rounds/1/",
        f"/matches/{match.pk}/record.json",
    ):
        page = other.get(path).text
        assert "Deleted player" in page and not has_word("Esha", page)
    assert check_record(other.get(f"/matches/{match.pk}/record.json").json()).winner == match.winner


def test_an_empty_name_shows_the_username_that_stands_in_for_it():
    assert 'placeholder="esha"' in client_of(account("esha")).get("/accounts/settings/").text
