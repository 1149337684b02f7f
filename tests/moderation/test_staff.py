"""Who becomes staff, and who may act on them."""

import pytest
from django.core.management import CommandError, call_command
from django.db import transaction
from django.test import Client

from accounts.models import Sanction, User
from games.models import LogLine
from tests.support.staff import admin, do, done, moderator, said
from tests.support.tables import account, client_of, guest, lobby

pytestmark = pytest.mark.django_db


def test_a_moderator_cannot_act_on_staff_and_an_admin_can():
    one, other, chief = moderator(), moderator("other"), admin()
    room = lobby([other])
    targets = {"remove-message": said(room, other, "hello"), "remove-player": room.members.get()}
    for name, target in (targets | {"mute": other, "reset-name": chief, "ban": one}).items():
        assert do(one, name, target, length=1).status_code == 403
    assert not LogLine.objects.exists()
    done(chief, "mute", other, length=1)
    assert do(other, "lift", Sanction.objects.get()).status_code == 403
    assert do(chief, "ban", chief, length=1).status_code == 403


def test_an_admin_makes_and_unmakes_a_moderator():
    chief, player = admin(), account("parveen")
    done(chief, "appoint", player)
    assert client_of(player).get("/admin/games/case/").status_code == 200
    done(chief, "stand-down", player)
    assert client_of(player).get("/admin/games/case/").status_code == 302
    assert do(chief, "appoint", guest("Gul")).status_code == 403


def test_the_first_admin_signs_in_through_the_sites_limited_form(client, monkeypatch):
    monkeypatch.setenv("DJANGO_SUPERUSER_PASSWORD", "a long pass phrase")
    call_command("createsuperuser", "--noinput", "--username", "admin", verbosity=0)
    right = {"login": "admin", "username": "admin", "password": "a long pass phrase"}
    assert client.post("/admin/login/", right).url == "/accounts/login/?next=/admin/"
    assert client.post("/accounts/login/?next=/admin/", right, follow=True).request["PATH_INFO"] == "/admin/"
    guesser = Client()
    for _guess in range(8):
        guesser.post("/accounts/login/", right | {"password": "wrong"})
    guesser.post("/accounts/login/", right)
    assert guesser.get("/admin/").status_code == 302
    with pytest.raises(CommandError), transaction.atomic():
        call_command("createsuperuser", "--noinput", "--username", "ADMIN", verbosity=0)
    assert User.objects.count() == 1
