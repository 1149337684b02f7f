import re

import pytest
from django.test import Client

from tests.support.tables import client_of, dealt, look

pytestmark = pytest.mark.django_db


def link_for(client, next):
    return re.search(r'value="http://testserver([^"]+)"', client.post("/accounts/move/", {"next": next}).text)[1]


def test_a_guest_moves_their_seat_to_another_browser_once(cast):
    room, old, new = dealt(cast), client_of(cast[0]), Client()
    link = link_for(old, room.get_absolute_url())
    assert "Move my seat here" in new.get(link).text
    assert look(room).seats[0].user == cast[0]

    page = new.post(link, follow=True).text

    moved = look(room).seats[0].user
    assert 'value="call:S"' in page
    assert (moved.name, look(room).room.host, look(room).match.participants.get(seat=0).user) == (
        "Alia",
        moved,
        moved,
    )
    assert "data-card" not in old.get(room.get_absolute_url()).text
    assert Client().post(link).status_code == 410


def test_the_link_lasts_ten_minutes_and_cannot_be_forged_or_lead_elsewhere(cast, clock):
    link = link_for(client_of(cast[0]), "//elsewhere.test/")
    assert client_of(cast[0]).get(link).url == "/"
    assert Client().post(link[:-3] + "xx/").status_code == 410
    clock.shift(601)
    assert Client().post(link).status_code == 410


def test_a_link_gives_nobody_a_second_hand_at_one_table(cast):
    room = dealt(cast)
    client_of(cast[1]).post(link_for(client_of(cast[2]), "/"))
    assert [seat.user for seat in look(room).seats] == cast
