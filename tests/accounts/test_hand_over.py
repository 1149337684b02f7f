"""Signing in on a guest's phone loses nothing, and passes on only what it should."""

from datetime import timedelta

import pytest
from django.db import OperationalError, connection
from django.test import Client
from django.utils import timezone
from psycopg.errors import LockNotAvailable

from accounts.adapter import new_reset_path
from accounts.models import User
from games.live.publishing import draw_for
from games.models import Case, Report
from games.room_base.tidying import tidy
from tests.accounts.test_sign_in import PASSWORD, sign_in, sign_up, signed_in
from tests.support.clubs import change, club_of, pad_of
from tests.support.staff import report, said
from tests.support.tables import account, client_of, dealt, join, lobby, look, tell
from tests.support.words import words

pytestmark = pytest.mark.django_db
QUESTION = "/accounts/is-this-you/"


@pytest.fixture
def esha():
    return account("Esha", password=PASSWORD)


def failing_at_the_matches(error):
    """By then the guest's seats and scorepads have been changed."""

    def execute(run, sql, *rest):
        if sql.startswith('UPDATE "games_participant" SET "user_id"'):
            raise error
        return run(sql, *rest)

    return connection.execute_wrapper(execute)


def lock_timeout():
    error = OperationalError("canceling statement due to lock timeout")
    error.__cause__ = LockNotAvailable()
    return error


def test_a_hand_over_that_waits_too_long_changes_nothing_and_can_be_tried_again(cast, esha):
    room, pad, phone = dealt(cast), pad_of(cast[0]), client_of(cast[0])
    with failing_at_the_matches(lock_timeout()):
        assert sign_in(phone, "Esha", next="/matches/").url == f"{QUESTION}?next=%2Fmatches%2F"
        assert "Try again in a few seconds" in phone.post(QUESTION).text
    assert (look(room).seats[0].user, cast[0].scorepads.get()) == (cast[0], pad)
    assert phone.post(f"{QUESTION}?next=/matches/").url == "/matches/"
    assert (look(room).seats[0].user, esha.scorepads.get()) == (esha, pad)


def test_a_hand_over_that_crashes_leaves_the_browser_with_its_guest(cast, esha):
    room, phone = dealt(cast), client_of(cast[0])
    with failing_at_the_matches(RuntimeError()), pytest.raises(RuntimeError):
        sign_in(phone, "Esha")
    assert signed_in(phone) == look(room).seats[0].user == cast[0]


def test_a_sign_up_whose_hand_over_fails_leaves_the_guest_and_the_username(cast):
    room, phone = dealt(cast), client_of(cast[0])
    with failing_at_the_matches(lock_timeout()):
        assert sign_up(phone, "Farid").status_code == 503
    assert signed_in(phone) == cast[0] and not User.by_handle("Farid")
    sign_up(phone, "Farid")
    assert look(room).seats[0].user == User.by_handle("Farid")


def test_a_report_of_the_guests_chat_is_not_about_whoever_signed_in(cast, esha, clock):
    message = said(lobby(cast), cast[0], "fools")
    sign_in(client_of(cast[0]), "Esha")
    report(cast[1], message)
    assert (Case.objects.get().user, Case.objects.get().user.signed_in_as) == (cast[0], esha)


def test_a_guest_who_is_kept_for_their_chat_goes_once_that_has(cast, esha, clock):
    said(dealt(cast), cast[0], "salaam")
    cast[0].remember("lessons", {"finished": ["follow"]})
    sign_in(client_of(cast[0]), "Esha")
    clock.shift(timedelta(days=31))
    tidy(timezone.now())
    assert not User.objects.filter(pk=cast[0].pk).exists()


def test_a_borrower_cannot_read_the_guests_reports(cast, esha):
    report(cast[0], said(lobby(cast), cast[1], "fools"), note="He is my uncle")
    sign_in(phone := client_of(cast[0]), "Esha")
    assert Report.objects.exists() and "uncle" not in phone.post("/accounts/download/").text


def test_a_borrower_is_not_removed_from_the_room_that_the_guest_was(cast, esha):
    room = lobby(cast[:2])
    tell(room, cast[0], f"remove {cast[1].pk}")
    sign_in(client_of(cast[1]), "Esha")
    join(room, esha)
    assert look(room).seat_of(esha.pk)


def test_a_guest_who_signs_up_stays_removed(cast):
    room = lobby(cast[:2])
    tell(room, cast[0], f"remove {cast[1].pk}")
    sign_up(phone := client_of(cast[1]), "Farid")
    assert "You were removed" in phone.get(room.get_absolute_url()).text


def test_a_borrower_takes_neither_the_guests_mutes_nor_those_of_the_guest(cast, esha):
    room = lobby(cast)
    tell(room, cast[0], f"mute {cast[1].pk}"), tell(room, cast[1], f"mute {cast[0].pk}")
    sign_in(client_of(cast[0]), "Esha")
    said(room, esha, "from Esha"), said(room, cast[1], "from Bilal")
    table = look(room)
    for reader in (esha, cast[1]):
        log = draw_for(table, table.members[reader.pk])["talk"]
        assert "from Esha" in log and "from Bilal" in log


def reset_password(phone, user):
    form = phone.get(new_reset_path(user), follow=True).request["PATH_INFO"]
    return phone.post(form, {"password1": "another long one", "password2": "another long one"})


@pytest.mark.parametrize("enter", [lambda phone, user: sign_in(phone, user.username), reset_password])
@pytest.mark.parametrize("way_out", ["/accounts/logout/", "/accounts/delete/"])
def test_a_clubs_guest_is_asked_about_and_is_back_after_the_borrower(cast, esha, enter, way_out):
    club, room, phone = club_of(*cast), dealt(cast), client_of(cast[0])
    assert "Is this you?" in phone.get(enter(phone, esha).url).text
    assert signed_in(phone) == esha and phone.get(club.get_absolute_url()).status_code == 403
    page = phone.post(way_out, {"password": "another long one" if enter is reset_password else PASSWORD}, follow=True)
    assert "plays as Alia again" in page.text
    assert signed_in(phone) == look(room).seats[0].user == club.players.get(is_keeper=True).user == cast[0]


def test_saying_yes_moves_the_club_once_and_only_in_that_browser(cast, esha):
    club, phone, elsewhere = club_of(*cast), client_of(cast[0]), Client()
    sign_in(phone, "Esha"), sign_in(elsewhere, "Esha")
    elsewhere.post(QUESTION)
    assert not esha.club_players.exists()
    assert [phone.post(QUESTION).url for _tap in range(2)] == ["/", "/"]
    assert club.players.get(is_keeper=True).user == esha
    phone.post("/accounts/logout/")
    assert signed_in(phone) is None


def test_whoever_signs_up_on_a_clubs_guests_phone_can_say_that_they_are_somebody_else(cast):
    club, phone = club_of(*cast), client_of(cast[0])
    assert "I am not" in phone.get("/accounts/signup/").text
    assert sign_up(phone, "Farid", not_the_guest="on").url == "/"
    assert (signed_in(phone).name, club.players.get(is_keeper=True).user) == ("Farid", cast[0])
    phone.post("/accounts/logout/")
    assert signed_in(phone) == cast[0]


def test_an_account_that_was_removed_from_a_club_gets_no_seat_by_way_of_a_guest(cast, esha):
    club, phone = club_of(cast[0], esha, cast[1]), client_of(cast[1])
    change(club, cast[0], "remove", esha)
    client_of(cast[0]).post(f"/clubs/{club.pk}/sit/"), phone.post(f"/clubs/{club.pk}/sit/")
    sign_in(phone, "Esha")
    phone.post(QUESTION)
    assert not look(club.rooms.get()).admits(esha.pk)
    assert "the guest's place there was given up" in words(phone.get("/")).replace("&#x27;", "'")
