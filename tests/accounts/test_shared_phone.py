"""Whoever borrows a phone leaves with their own account as it was."""

from datetime import timedelta

import pytest
from django.conf import settings as django_settings
from django.test import Client
from django.utils import timezone

from accounts.models import User
from games.models import Case
from games.room_base.tidying import tidy
from tests.accounts.test_move_links import link_for
from tests.accounts.test_sign_in import PASSWORD, quick_passwords, sign_in, sign_up, signed_in  # noqa: F401
from tests.support.staff import done, moderator, report, said
from tests.support.tables import account, client_of, dealt, guest, lobby, look

pytestmark = pytest.mark.django_db


def settings_of(user):
    user.refresh_from_db()
    return user.name, user.four_colours, user.sound, user.last_choices


@pytest.fixture
def phone(cast):
    User.objects.filter(pk=cast[0].pk).update(four_colours=True, sound=False, last_choices={"tips": {"off": True}})
    return client_of(cast[0])


def test_signing_in_to_a_newer_account_leaves_its_name_and_settings(phone):
    esha = account("Esha", password=PASSWORD)
    sign_in(phone, "Esha")
    assert settings_of(esha) == ("Esha", False, True, {})


def test_a_move_link_leaves_the_settings_of_whoever_has_the_browser(phone):
    farid = guest("Farid")
    client_of(farid).post(link_for(phone, "/"))
    assert settings_of(farid) == ("Farid", False, True, {})


def test_signing_up_adopts_the_guests_name_settings_and_blocks(phone, cast):
    cast[0].blocked.add(cast[1]), cast[2].blocked.add(cast[0])
    sign_up(phone, "Esha")
    esha = signed_in(phone)
    assert settings_of(esha) == ("Alia", True, False, {"tips": {"off": True}})
    assert (esha.blocked.get(), esha.blocked_by.get()) == (cast[1], cast[2])


@pytest.mark.parametrize("sanction", ["ban", "mute"])
def test_a_guests_sanction_and_log_stay_theirs_and_the_case_shows_who_signed_in(phone, cast, clock, sanction):
    staff, esha = moderator(), account("Esha", password=PASSWORD)
    message = said(lobby(cast), cast[0], "fools")
    report(cast[1], message)
    done(staff, sanction, cast[0], "Threats", length=24)

    sign_in(phone, "Esha")

    home = phone.get("/")
    assert home.status_code == 200 and "Threats" not in home.text
    assert not (esha.sanctions.exists() or esha.log_lines.exists() or esha.cases.exists())
    clock.shift(timedelta(days=31))
    tidy(timezone.now())
    case = Case.objects.get(user=cast[0])
    assert f"/user/{esha.pk}/change/" in client_of(staff).get(f"/admin/games/case/{case.pk}/change/").text
    assert f"/user/{cast[0].pk}/change/" in client_of(staff).get(f"/admin/accounts/user/{esha.pk}/change/").text


def test_a_banned_guests_link_bans_nobody_else(phone, cast):
    link, esha = link_for(phone, "/"), client_of(account("Esha"))
    done(moderator(), "ban", cast[0], length=24)
    assert esha.post(link).status_code == 403
    assert esha.get("/").status_code == 200


@pytest.mark.parametrize("room_of", [dealt, lobby])
def test_a_move_link_is_refused_where_it_would_cost_a_seat_and_stays_good(cast, room_of):
    room, seated, fresh = room_of(cast), client_of(cast[1]), Client()
    link = link_for(client_of(cast[2]), "/")
    for response in (seated.get(link), seated.post(link)):
        assert response.status_code == 409 and "The link still works" in response.text
    assert [seat.user for seat in look(room).seats] == cast
    fresh.post(link)
    assert look(room).seats[2].user == signed_in(fresh)


def test_the_browser_that_a_seat_left_is_told_where_it_went(phone, cast):
    room = dealt(cast)
    link = link_for(phone, room.get_absolute_url())
    assert "have moved" not in phone.get("/").text
    Client().post(link)
    assert "have moved to the browser" in phone.get(room.get_absolute_url()).text


def test_signing_in_to_an_account_that_sits_in_the_same_match_says_what_became_of_the_seat(phone, cast):
    dealt([cast[0], account("Esha", password=PASSWORD)])
    sign_in(phone, "Esha")
    assert "seat was given up" in phone.get("/").text


def test_a_guest_who_keeps_coming_keeps_everything(phone, cast, clock):
    phone.cookies[django_settings.LANGUAGE_COOKIE_NAME] = "en"
    for _visit in range(3):
        clock.shift(timedelta(days=300))
        cookies = phone.get("/").cookies
        assert [cookies[name]["max-age"] for name in ("courtpiece_session", "django_language")] == [400 * 86400] * 2
    assert "Alia" in phone.get("/accounts/settings/").text
    assert "courtpiece_session" not in phone.get("/").cookies


def test_a_deleted_username_stays_taken_for_thirty_days(client, clock):
    client_of(account("Esha", password=PASSWORD)).post("/accounts/delete/", {"password": PASSWORD})
    clock.shift(timedelta(days=29))
    assert "taken" in sign_up(client, "ESHA").text
    clock.shift(timedelta(days=2))
    sign_up(client, "ESHA")
    assert signed_in(client).username == "ESHA"
