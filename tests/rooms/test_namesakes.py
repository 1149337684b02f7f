"""A name identifies one person."""

import re

import pytest

from tests.support.ranked import finish, ranked_room
from tests.support.staff import said
from tests.support.tables import account, client_of, dealt, guest, join, leave, lobby, page_of, tell
from tests.support.words import has_word

pytestmark = pytest.mark.django_db


def seated(room, reader):
    lobby_part = page_of(room, reader).partition('id="lobby"')[2]
    return re.findall("<div><b>([^<]*)</b><small>", lobby_part)


def test_namesakes_are_numbered_as_they_come_and_keep_their_number():
    late = guest("SANA")
    first, second, odd = guest("Sana"), guest("Sana"), guest("Sana 2")
    room = lobby([first])
    for user in (second, late, odd):
        join(room, user)
    assert seated(room, first) == ["Sana", "Sana 2", "SANA 3", "Sana 2 2"]
    tell(room, second, "say", text="salaam")
    leave(room, second)
    assert "SANA 3" in seated(room, first) and "<b>Sana 2</b>" in page_of(room, first)


def test_history_and_the_report_form_use_the_rooms_numbers():
    first, second, reader = guest("Sana"), guest("Sana"), guest("Alia")
    room = lobby([first])
    join(room, second), join(room, reader)
    tell(room, first, "swap 0 2"), tell(room, first, "start"), tell(room, first, "end")
    client = client_of(reader)
    assert client.get(f"/matches/{room.matches.get().pk}/record.json").json()["players"][::2] == ["Sana 2", "Sana"]
    choices = dict(client.get(f"/report/t/{room.code}/").context["form"].fields["player"].choices)
    assert choices == {first.pk: "Sana", second.pk: "Sana 2"}


def test_ranked_play_shows_usernames():
    players = [account(f"player{number}", display_name="Sana") for number in range(4)]
    client_of(players[0]).post("/ranked/do/", {"do": "alone classic"})
    assert "<bdi>player0</bdi>" in client_of(players[1]).get("/ranked/").text
    room = ranked_room(players)
    assert "<b>player1</b>" in page_of(room, players[0]) and not has_word("Sana", page_of(room, players[0]))
    finish(room, winner=0)
    assert not has_word("Sana", page_of(room, players[0]))


def test_blocking_by_a_name_that_two_people_go_by_asks_which():
    owner, pretender, esha = account("sana"), account("farid", display_name="Sana"), account("Esha")
    dealt([esha, pretender])
    client = client_of(esha)
    question = client.post("/accounts/block/", {"handle": "Sana"})
    assert question.context["people"] == [owner, pretender] and not esha.blocked.exists()
    client.post("/accounts/block/", {"handle": "Sana", "player": pretender.pk})
    assert esha.blocked.get() == pretender


@pytest.mark.parametrize("place", ["t/{code}", "messages/{message}", "matches/{match}/rounds/1", "players/rude"])
def test_whoever_can_be_reported_can_be_blocked_from_the_same_page(cast, place):
    rude = account("rude") if "players" in place else cast[1]
    room, client = dealt([cast[0], rude]), client_of(cast[0])
    path = f"/report/{place}/".format(code=room.code, message=said(room, rude, "fools").pk, match=room.match_id)
    assert 'name="block"' in client.get(path).text
    assert 'name="block"' in client.post(path, {"player": rude.pk, "kind": "abuse"}).text
    assert "Choose whom" in client.post(path, {"player": cast[3].pk, "block": ""}).text

    client.post(path, {"player": rude.pk, "block": ""})

    assert "fools" not in page_of(room, cast[0])
    assert "guest+" not in client.get("/accounts/settings/").text
    client.post("/accounts/block/", {"player": rude.pk, "undo": ""})
    assert "fools" in page_of(room, cast[0])
