"""A moderator's action never leaves somebody locked out without a word."""

from datetime import timedelta

import pytest
from django.utils import timezone

from accounts.adapter import new_reset_path
from accounts.models import RetiredUsername
from courtpiece_site.core.limits import SIGN_IN_GUESSES_BY_ACCOUNT
from games.room_base.tidying import tidy
from tests.history.test_who_played import delete
from tests.support.staff import admin, do, done, moderator
from tests.support.tables import account, client_of

pytestmark = pytest.mark.django_db
PASSWORD = "a long Gulab 4"


@pytest.fixture
def renamed():
    user = account("RudeWord", password=PASSWORD)
    done(moderator(), "reset-name", user, handle_too="on")
    user.refresh_from_db()
    return user


def sign_in(client, login, password=PASSWORD):
    return client.post("/accounts/login/", {"login": login, "password": password})


def test_the_old_username_and_the_right_password_earn_the_new_one_however_much_later(renamed, client, clock):
    clock.shift(timedelta(days=200))
    tidy(timezone.now())
    assert renamed.username not in sign_in(client, "rudeword", "a wrong one").text
    assert renamed.username in sign_in(client, "@rudeword").text
    assert sign_in(client, renamed.username).status_code == 302


def test_guesses_under_the_old_username_count_against_the_account(renamed, client, monkeypatch):
    spent = []
    monkeypatch.setattr(type(SIGN_IN_GUESSES_BY_ACCOUNT), "spend", lambda limit, who: spent.append(who))
    sign_in(client, "rudeword", "a wrong one")
    assert renamed.pk in spent


def test_the_old_username_is_taken_until_a_month_after_the_account_has_gone(renamed, client, clock):
    assert "is taken" in client.post("/accounts/signup/", {"username": "rudeword", "password1": PASSWORD}).text
    renamed.set_unusable_password(), renamed.save()
    delete(renamed)
    assert RetiredUsername.holds("rudeword")
    clock.shift(timedelta(days=31))
    assert not RetiredUsername.holds("rudeword")


def test_a_banned_player_can_reset_their_password_and_is_told_whom_to_write_to():
    user, staff = account("esha", password="forgotten"), admin()
    assert do(staff, "site-details", name="Rung", contact="khala@example.org").status_code == 302
    done(staff, "ban", user, length=1)
    client = client_of(user)
    assert "khala@example.org" in client.get("/").text
    assert client.get("/accounts/password/reset/").status_code == 200
    user.refresh_from_db()
    form = client.get(new_reset_path(user)).url
    client.post(form, {"password1": PASSWORD, "password2": PASSWORD})
    user.refresh_from_db()
    assert user.check_password(PASSWORD) and client_of(user).get("/").status_code == 403
