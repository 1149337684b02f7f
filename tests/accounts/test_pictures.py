import re
from pathlib import Path

from django.contrib.staticfiles import finders

from accounts.guest_transfer import absorb
from accounts.models import Avatar, User
from games.display.scene import Player
from tests.support.tables import account, client_of


def test_every_picture_is_drawn():
    drawn = set(re.findall(r'<symbol id="(\w+)"', Path(finders.find("art/avatars.svg")).read_text()))
    assert drawn == {*Avatar.values, *(Player.computer(seat, "easy").avatar for seat in range(4))}


def test_only_a_picture_from_the_set_is_kept_and_a_form_without_one_leaves_it(cast):
    client = client_of(cast[0])
    assert client.post("/accounts/preferences/", {"avatar": "kite"}).status_code == 204
    assert client.post("/accounts/preferences/", {"avatar": "tota"}).status_code == 400
    client.post("/accounts/preferences/", {"sound": "on"})
    client.post("/accounts/settings/", {"display_name": "Alia"})
    assert User.objects.get(pk=cast[0].pk).picture == "kite"
    assert '"avatar": "kite"' in b"".join(client.post("/accounts/download/")).decode()


def test_a_guest_keeps_their_picture_on_signing_up_and_a_borrowed_phone_changes_nobodys(cast):
    own, borrower = account("own"), account("borrower", avatar="moon")
    absorb(cast[0].pk, own, same_person=True), absorb(cast[1].pk, borrower)
    assert [User.objects.get(pk=user.pk).picture for user in (own, borrower)] == [cast[0].picture, "moon"]
