from functools import partial

import pytest

from courtpiece_site.core.refusals import Refused
from games.models import Proposal, Room, Seat, Ticket
from games.ranked import queueing
from games.rules.presets import RANKED
from tests.support.races import race
from tests.support.ranked import accounts, confirm_all, finish, in_seat_order, keep_asking, ranked_room
from tests.support.tables import client_of, look, tell

pytestmark = pytest.mark.django_db


def test_a_guest_is_asked_to_make_an_account(cast):
    client = client_of(cast[0])
    assert "Make an account" in client.get("/ranked/").text
    assert client.post("/ranked/do/", {"do": "alone classic"}).url.startswith("/accounts/login/")
    assert not Ticket.objects.exists()


def test_a_ranked_table_has_fixed_rules_a_toss_and_no_host_pause_or_watchers(client):
    players = accounts(4)
    room = ranked_room(players, "double_sir")
    table = look(room)
    assert (table.rules, room.clock, room.host, table.match.rated) == (RANKED["double_sir"], 20, None, True)
    assert table.match.toss
    for command in ("pause", "watchers 1", "end", "start", f"free {players[1].pk}"):
        with pytest.raises(Refused):
            tell(room, players[0], command)
    client_of(players[0]).post(f"/t/{room.code}/leave/")
    assert client.post(f"/t/{room.code}/join/", {"name": "Esha", "as": "watcher"}).status_code == 403
    assert set(in_seat_order(room)) == set(players)


def test_nobody_is_in_two_queues_or_two_ranked_matches():
    players = accounts(4)
    queueing.join(players[0], "double_sir")
    queueing.join(players[0], "classic")
    assert Ticket.objects.get().queue == "classic"
    ranked_room(players)
    with pytest.raises(Refused, match="already in a ranked match"):
        queueing.join(players[0], "double_sir")


def test_whoever_does_not_confirm_drops_out_and_the_rest_keep_their_place(clock):
    *willing, asleep, late = accounts(5)
    for user in (*willing, asleep):
        queueing.join(user, "classic")
    joined = Ticket.objects.get(user=willing[0]).joined_at
    for user in willing:
        queueing.confirm(user, Proposal.objects.get().pk)

    keep_asking(clock, 16, *willing, asleep)

    assert {ticket.user for ticket in Ticket.objects.filter(proposal=None, confirmed=False)} == set(willing)
    assert Ticket.objects.get(user=willing[0]).joined_at == joined
    assert "dropped" in client_of(asleep).post("/ranked/news/")["HX-Redirect"]
    queueing.join(late, "classic")
    confirm_all()
    assert set(in_seat_order(Room.objects.get())) == {*willing, late}


def test_a_closed_tab_leaves_the_queue_and_the_page_shows_who_is_waiting(clock, client):
    staying, gone = accounts(2)
    queueing.join(staying, "classic"), queueing.join(gone, "classic")
    keep_asking(clock, 61, staying)
    page = client.get("/ranked/").text
    assert Ticket.objects.get().user == staying
    assert "player0" in page and "1:01" in page and "player1" not in page


def test_computers_are_on_offer_after_fifteen_seconds(clock):
    (user,) = accounts(1)
    queueing.join(user, "classic")
    keep_asking(clock, 14, user)
    queueing.accept_computers(user)
    assert not Room.objects.exists()
    keep_asking(clock, 1, user)
    queueing.accept_computers(user)
    assert in_seat_order(Room.objects.get()).count(None) == 3


def test_a_partner_joins_through_a_link_while_its_sender_is_in_a_chat_app(clock):
    sender, friend, *others = accounts(4)
    client_of(sender).post("/ranked/do/", {"do": "partner classic"})
    link = f"/ranked/with/{Ticket.objects.get().party}/"
    assert link in client_of(sender).get("/ranked/").text
    keep_asking(clock, 60)
    assert "player0" in client_of(friend).get(link).text
    assert Ticket.objects.count() == 1
    client_of(friend).post(link)
    assert client_of(others[0]).post(link).status_code == 409
    keep_asking(clock, 1, sender, friend)

    seats = in_seat_order(ranked_room([sender, friend, *others]))

    assert seats.index(sender) % 2 == seats.index(friend) % 2


def test_the_same_opponents_are_rated_three_times_a_day_and_told_before_a_fourth(clock):
    players = accounts(4)

    def queue_in_the_same_teams():
        for first, second in (players[:2], players[2:]):
            queueing.join(first, "classic", with_partner=True)
            queueing.join_partner(second, Ticket.objects.get(user=first).party)
        keep_asking(clock, 5, *players)
        return "will not be rated" in client_of(players[0]).get("/ranked/").text

    told = []
    for hours in (0, 0, 0, 0, 25):
        clock.shift(hours * 3600)
        told.append(queue_in_the_same_teams())
        finish(ranked_room(players), winner=0)
    assert told == [False, False, False, True, False]
    assert players[0].ratings.get().matches == 4


@pytest.mark.django_db(transaction=True)
def test_fifty_players_joining_at_once_are_each_seated_at_most_once(clock):
    players = accounts(50)
    race(*(partial(queueing.join, user, "classic") for user in players * 2))
    offers = list(Ticket.objects.exclude(proposal=None).select_related("user"))
    race(*(partial(queueing.confirm, ticket.user, ticket.proposal_id) for ticket in offers))

    seated = list(Seat.objects.values_list("user", flat=True))
    assert len(seated) == len(set(seated)) == 48
    assert set(Ticket.objects.values_list("user", flat=True)) == {user.pk for user in players} - set(seated)


def test_the_queues_page_takes_a_seated_player_to_their_table():
    room = ranked_room(players := accounts(4))
    assert client_of(players[0]).get("/ranked/").url == room.get_absolute_url()


def test_a_partner_who_closes_the_tab_leaves_the_queue_too(clock):
    sender, friend = accounts(2)
    queueing.join(sender, "classic", with_partner=True)
    keep_asking(clock, 20)
    queueing.join_partner(friend, Ticket.objects.get().party)
    keep_asking(clock, 20, friend)
    assert "to come back to this page" in client_of(friend).get("/ranked/").text
    keep_asking(clock, 1, sender, friend)
    keep_asking(clock, 61, friend)
    assert Ticket.objects.get().user == friend


def test_the_question_mark_on_a_new_rating_is_explained(client):
    assert "provisional" not in client.get("/ranked/").text
    assert "on the leaderboard after 10 matches" in client_of(accounts(1)[0]).get("/ranked/").text
