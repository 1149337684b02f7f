"""Two things at the same moment in a tournament have exactly one effect."""

from datetime import timedelta
from functools import partial

import pytest
from django.utils import timezone

from courtpiece_site.core import limits
from games.events import running
from games.live.editing import editing
from games.live.matches import end_match
from games.models import Ending, Room
from tests.support.events import enter, event_of, link_of, online, post, room_of, sheet_of, sweep, tables_of
from tests.support.races import race
from tests.support.tables import guest

pytestmark = pytest.mark.django_db(transaction=True)


def finish(room):
    with editing(room.pk) as table:
        table.match.score_0 = 1
        end_match(table, Ending.FINISHED, 0)
    sweep()
    running.run_events(timezone.now() + timedelta(seconds=25))


def test_the_last_two_tables_finishing_at_once_pair_the_next_round_once():
    event, _players = online(guest("Host"), 8, "drive", length=7)
    for number in range(2, 8):
        race(*(partial(finish, room_of(table)) for table in tables_of(event)))
        assert len(sheet_of(event).rounds) == number and Room.objects.count() == 2 * number
    assert event.log.filter(kind="paired").count() == 7


def test_two_people_take_one_partners_link():
    for number in range(4):
        limits.storage().reset()
        event = event_of(guest("Host"), where="online", name=f"Cup {number}")
        enter(event, guest("Alia"))
        link = link_of(event, event.entrants.get(), "partner")
        race(*(partial(post, event, guest(name), link) for name in ("Bilal", "Chand")))
        assert event.players.count() == 2
