"""Calling a friend to a table."""

from datetime import timedelta

import pytest
from django.utils import timezone

from games.friends import invitations
from games.models import Invitation, Kind, Room, Ticket
from games.notices.showing import unseen_by
from tests.support.clubs import club_of
from tests.support.friends import answer, befriend
from tests.support.ranked import accounts
from tests.support.tables import client_of, dealt, guest, join, leave, lobby, look, tell
from tests.support.words import words

pytestmark = pytest.mark.django_db


@pytest.fixture(autouse=True)
def friends(cast):
    befriend(*cast)


def reply(user, what):
    return client_of(user).post(f"/friends/invitations/{user.invitations.latest('pk').pk}/", {"answer": what})


def call(room, user, friend):
    return client_of(user).post(f"/friends/at/{room.code}/", {"do": f"invite {friend.pk}"})


def told(user):
    invitations.settle_invitations(timezone.now())
    return [notice.event for notice in unseen_by(user.pk)]


def test_three_taps_call_three_friends_to_one_table_and_the_sender_sees_each_answer(cast):
    alia, bilal, chand, dua = cast
    assert len({answer(alia, friend, "invite").url for friend in (bilal, chand, dua, dua)}) == 1
    room = Room.objects.get()
    assert "Alia invites you to play Rung" in words(client_of(bilal).get("/rules/")) and Invitation.objects.count() == 3
    assert reply(bilal, "accept").url == reply(bilal, "accept").url == room.get_absolute_url()
    reply(chand, "decline")
    assert told(alia) == ["invitation_declined", "invitation_accepted"]
    join(room, dua)
    assert [told(user) for user in cast[1:]] == [[], [], []]
    assert [seat.user for seat in look(room).seats] == [alia, dua, bilal, None]
    assert words(client_of(alia).get("/friends/")).count("Accepted your invitation") == 2


def test_somebody_who_declines_is_left_in_peace_for_half_an_hour(cast, clock):
    answer(cast[0], cast[1], "invite"), reply(cast[1], "decline")
    assert answer(cast[0], cast[1], "invite").status_code == 409
    assert "has just said no" in call(Room.objects.get(), cast[0], cast[1]).text and told(cast[1]) == []
    clock.shift(timedelta(minutes=31))
    answer(cast[0], cast[1], "invite")
    assert told(cast[1]) == ["invited_to_table"]


ENDINGS = {
    "expires": lambda room, cast, clock: clock.shift(timedelta(minutes=31)),
    "fills": lambda room, cast, clock: [join(room, guest(name)) for name in "XY"],
    "is left": lambda room, cast, clock: leave(room, cast[0]),
    "is locked": lambda room, cast, clock: tell(room, cast[0], "lock 1"),
    "is blocked": lambda room, cast, clock: cast[1].blocked.add(cast[0]),
}


@pytest.mark.parametrize("ending", ENDINGS)
def test_an_invitation_that_is_no_longer_true_is_gone(cast, clock, ending):
    call(room := lobby([cast[0], cast[2]]), cast[0], cast[1])
    assert told(cast[1]) == ["invited_to_table"]
    ENDINGS[ending](room, cast, clock)
    assert reply(cast[1], "accept").status_code == 409 and told(cast[1]) == []
    assert not look(room).seat_of(cast[1].pk)


@pytest.mark.parametrize(("host", "seated"), [(0, True), (2, False)])
def test_in_a_running_match_only_the_hosts_invitation_seats_a_friend_unasked(cast, host, seated):
    call(room := dealt([cast[0], cast[2]], host=cast[host]), cast[0], cast[1])
    reply(cast[1], "accept")
    assert bool(look(room).seat_of(cast[1].pk)) == seated != look(room).members[cast[1].pk].wants_seat


def test_an_invitation_opens_no_door_that_is_shut(cast):
    removed_from = lobby(cast[:2])
    tell(removed_from, cast[0], f"remove {cast[1].pk}")
    for room in (
        removed_from,
        lobby([cast[0]], kind=Kind.CLUB, club=club_of(cast[0])),
        lobby([cast[0]], kind=Kind.SOLO),
    ):
        assert "no seat free for them" in call(room, cast[0], cast[1]).text
    assert not Invitation.objects.exists()


def test_a_friend_becomes_a_ranked_partner(cast):
    one, two, three = accounts(3)
    befriend(one, two, three, cast[0])
    assert answer(one, cast[0], "partner classic").status_code == 409
    answer(one, two, "partner double_sir"), answer(one, three, "partner double_sir")
    assert reply(two, "accept").url == "/ranked/"
    assert set(Ticket.objects.values_list("party", "queue")) == {(one.ticket.party, "double_sir")}
    assert (Ticket.objects.count(), told(one), told(three)) == (2, ["invitation_accepted"], [])


@pytest.mark.parametrize("address", ["/", "/friends/", "/play/", "/scorepad/", "/accounts/settings/"])
def test_its_buttons_are_the_same_on_a_page_that_has_a_form(cast, address):
    answer(cast[0], cast[1], "invite")
    button = f'<button class="button slim second" formaction="/friends/invitations/{Invitation.objects.get().pk}/"'
    assert button in client_of(cast[1]).get(address).text


def test_somebody_who_declined_and_then_invites_can_be_asked_again(cast):
    answer(cast[0], cast[1], "invite")
    reply(cast[1], "decline")
    answer(cast[1], cast[0], "invite")
    assert [notice.event for notice in unseen_by(cast[0].pk)] == ["invited_to_table"]
    assert answer(cast[0], cast[1], "invite").status_code == 302
