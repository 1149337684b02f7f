"""A hand-over or a deletion that meets something else that the same people are doing."""

from functools import partial

import pytest
from django.conf import settings
from django.db import connection, transaction

from accounts.models import User
from games.models import Club, ClubPlayer, DailyEntry, Room, Scorepad, Seat
from tests.accounts.test_sign_in import PASSWORD, sign_in, signed_in
from tests.support.clubs import club_of, enter, pad_of
from tests.support.daily import made_day
from tests.support.races import race
from tests.support.tables import account, client_of, dealt, guest, look

pytestmark = pytest.mark.django_db(transaction=True)
# On SQLite one transaction runs at a time, which leaves far fewer ways to meet.
TIMES = 12 if settings.DATABASE_URL else 2


def answers(*requests):
    """Each is a client, an address and perhaps a form. A server error raises."""
    statuses = []
    race(*(partial(lambda client, *post: statuses.append(client.post(*post).status_code), *each) for each in requests))
    return set(statuses)


def test_hand_overs_never_deadlock_with_each_other_or_with_their_clubs():
    for time in range(TIMES):
        guests, keeper = [guest("Nani"), guest("Dadi")], guest("Keeper")
        clubs, phones = [club_of(keeper, *guests) for _club in range(2)], [*map(client_of, guests)]
        accounts = [account(f"esha{time}x{number}", password=PASSWORD) for number in range(2)]
        for club, first in zip(clubs, guests, strict=True):
            enter(club, pad_of(first, "0 round"), first, [*guests, keeper, "new"])
            for user in guests:
                client_of(user).post(f"/clubs/{club.pk}/sit/")
        room = dealt(guests)

        def take_over(phone, user):
            sign_in(phone, user.username)
            assert phone.post("/accounts/is-this-you/").status_code == 302

        race(
            *map(partial, [take_over] * 2, phones, accounts),
            *(partial(client_of(keeper).post, f"/clubs/{club.pk}/sit/") for club in clubs),
        )
        assert [seat.user for seat in look(room).player_seats] == accounts
        assert [(user.club_players.count(), user.seats.count()) for user in accounts] == [(2, 3)] * 2


@pytest.mark.skipif(not settings.DATABASE_URL, reason="SQLite has one lock for everything")
def test_a_room_that_stays_locked_costs_the_guest_nothing(cast):
    room, phone, esha = dealt(cast), client_of(cast[0]), account("Esha", password=PASSWORD)

    def impatiently():
        connection.cursor().execute("SET lock_timeout = '100ms'")
        try:
            sign_in(phone, "Esha")
        finally:
            connection.cursor().execute("RESET lock_timeout")

    with transaction.atomic():
        Room.objects.select_for_update().get()
        race(impatiently)
    assert look(room).seats[0].user == cast[0]
    phone.post("/accounts/is-this-you/")
    assert look(room).seats[0].user == signed_in(phone) == esha


ACTIONS = {
    "joining a club": lambda club, room: (club.invitation, {}),
    "founding a club": lambda club, room: ("/clubs/", {"club_name": "Ours"}),
    "the daily deals": lambda club, room: ("/daily/play/", {}),
    "a scorepad": lambda club, room: ("/scorepad/", {"preset": "classic"} | {f"name{n}": "Nani" for n in range(4)}),
    "joining a room": lambda club, room: (f"/t/{room.code}/join/", {"name": "Gul"}),
}


@pytest.mark.parametrize("action", ACTIONS)
def test_whatever_is_begun_during_a_deletion_leaves_no_ghost(cast, action):
    made_day(deals=1)
    club, room = club_of(cast[0]), dealt(cast[:1], listed=True)
    Club.objects.update(admits_at_once=True)
    for _time in range(TIMES):
        user = guest("Gul")
        found = answers((client_of(user), "/accounts/delete/"), (client_of(user), *ACTIONS[action](club, room)))
        assert found <= {200, 302, 409} and not User.objects.filter(pk=user.pk).exists()
        assert not ClubPlayer.objects.filter(user=None).exclude(state="left").exists()
        assert not (Scorepad.objects.filter(owner=None).exists() or DailyEntry.objects.filter(user=user.pk).exists())
        assert not Seat.objects.filter(user=None, participant__is_computer=False).exists()
        assert not Room.objects.filter(closed_at=None, host=None).exists()
