"""A ranked player is told what became of an offer or a table, and what each choice would cost."""

import re

import pytest

from games.models import Match, Proposal, Ticket
from games.ranked import queueing
from tests.support.ranked import accounts, finish, in_seat_order, keep_asking, ranked_room, shown
from tests.support.tables import client_of, go_offline, look, page_of, tell, wait

pytestmark = pytest.mark.django_db


@pytest.fixture
def room(clock):
    return ranked_room(accounts(4))


@pytest.fixture
def pair():
    first, second = accounts(2, "mate")
    queueing.join(first, "classic", with_partner=True)
    queueing.join_partner(second, Ticket.objects.get().party)
    return first, second


def notes(room, user):
    """What the table says to them, outside the menu."""
    return page_of(room, user).partition('<div class="notes">')[2].partition("<aside")[0]


def test_an_offer_to_resign_and_its_refusal_are_shown_at_the_table_to_that_team_alone(room):
    player, opponent, partner, _ = in_seat_order(room)
    tell(room, player, "resign")
    assert "You have offered to resign" in notes(room, player) and "resign" not in notes(room, opponent)
    tell(room, partner, "play-on")
    assert "does not want to resign" in notes(room, player) and "offered" not in notes(room, player)
    assert "resign" not in notes(room, partner) + notes(room, opponent)
    tell(room, player, "resign"), tell(room, player, "play-on")
    assert "resign" not in notes(room, player) + notes(room, partner)


def test_the_result_says_which_team_resigned(room):
    player, opponent, partner, _ = in_seat_order(room)
    tell(room, player, "resign"), tell(room, partner, "resign")
    assert "Your team resigned" in page_of(room, player)
    assert f"{player.username} and {partner.username} resigned" in page_of(room, opponent)
    assert "The opponents resigned" in client_of(opponent).get("/matches/").text
    assert "Given up" not in client_of(opponent).get(f"/matches/{room.match_id}/").text


@pytest.mark.parametrize(
    ("behind", "seconds", "said", "costs"),
    [
        (False, 41, "Once they have been away for two minutes, it costs you nothing", True),
        (False, 120, "costs you no rating points", False),
        (True, 120, "while your team was behind", True),
    ],
)
def test_a_player_whose_partner_has_gone_is_told_what_resigning_will_really_cost(
    room, clock, behind, seconds, said, costs
):
    player, opponent, partner, _ = in_seat_order(room)
    Match.objects.update(score_1=int(behind))
    go_offline(room, partner)
    clock.shift(seconds - 1)
    wait(room, clock, 0)
    version = look(room).room.version
    wait(room, clock, 1)
    assert seconds < 120 or (look(room).room.version > version and look(room).seats[2].absent_seconds == 120)
    told = notes(room, player)
    assert said in told and "Your partner" not in notes(room, opponent)
    tell(room, player, "resign")
    lost = 1500 - shown(player)
    assert look(room).match.ending == "resigned" and bool(lost) == costs
    assert re.findall(r"falls by (\d+)", told) == [str(lost)] * costs


@pytest.mark.parametrize(("then", "said"), [("leave", "has left the queue"), ("alone classic", "queued without you")])
def test_nobody_is_said_to_be_awaited_who_is_not_coming(pair, then, said):
    room = ranked_room([*pair, *accounts(2)])
    finish(room, winner=0)
    first, second = map(client_of, pair)
    first.post("/ranked/do/", {"do": f"together {room.match_id}"})
    if then == "leave":
        second.post("/ranked/do/", {"do": f"together {room.match_id}"})
    second.post("/ranked/do/", {"do": then})
    page = first.get("/ranked/").text
    assert said in page and "to join you" not in page
    assert first.post("/ranked/news/", {"sharing": "", "awaited": ""})["HX-Refresh"] == "true"


@pytest.mark.parametrize("leaves", [False, True])
def test_everybody_is_told_why_a_table_fell_through(clock, leaves):
    *willing, missing = players = accounts(4)
    for user in players:
        queueing.join(user, "classic")
    proposal = Proposal.objects.get().pk
    for user in willing:
        queueing.confirm(user, proposal)
    queueing.leave(missing) if leaves else keep_asking(clock, 16, *players)

    client = client_of(willing[0])
    assert ("somebody left the queue" if leaves else "somebody did not confirm in time") in client.get("/ranked/").text
    assert client.post("/ranked/news/", {"proposal": proposal})["HX-Refresh"] == "true"
    assert "Not everyone came" in client.post("/ranked/call/").text
    assert ("you did not confirm in time" in client_of(missing).get("/ranked/").text) != leaves
    assert "fell through" not in page_of(ranked_room(players), willing[0])
