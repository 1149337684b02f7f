"""Each flag of a mode answers one question, and the older flags still answer all of theirs."""

import pytest

from games.live.modes import MODES, RoomMode, mode_of
from games.models import Match, Room
from games.rooms.friends import Friends
from tests.support.staff import admin
from tests.support.tables import account, client_of, dealt, from_example, look

pytestmark = pytest.mark.django_db


def flags(mode):
    return {name for name in dir(RoomMode) if getattr(mode, name) is True}


def test_a_mode_that_sets_the_older_flags_gets_all_that_they_meant():
    class Older(RoomMode):
        ranked = is_multiplayer = can_be_listed = True

    class Unlisted(Friends):
        can_be_listed = False

    assert flags(Older) == (flags(mode_of("ranked")) | {"can_be_listed", "can_open_to_anyone", "can_become_a_club"})
    assert (
        flags(Unlisted)
        == flags(mode_of("club"))
        == flags(Friends) - {"can_be_listed", "can_open_to_anyone", "can_become_a_club"}
    )


def test_the_older_flags_can_still_be_read():
    read = {
        kind: (mode_of(kind).ranked, mode_of(kind).is_multiplayer, mode_of(kind).can_be_listed)
        for kind in ("solo", "friends", "club", "ranked")
    }
    assert list(read.values()) == [
        (False, False, False),
        (False, True, True),
        (False, True, False),
        (True, True, False),
    ]


def test_a_table_can_show_usernames_without_being_ranked(monkeypatch):
    class Cup(RoomMode):
        kind, shows_usernames = "cup", True

    monkeypatch.setitem(MODES, "cup", Cup())
    esha = account("esha_k", display_name="Baji")
    room = dealt([esha], kind="cup")
    assert look(room).person(esha.pk).name == "esha_k"
    assert "esha_k" in client_of(admin()).get(room.match.get_absolute_url()).text
    assert room.match_id not in client_of(esha).get("/matches/?ranked=yes").text


def test_a_room_of_an_unknown_kind_withholds_everything(cast):
    room, _ = from_example(cast, "blind-call", stop=99, target=1)
    Match.objects.update(kind="gone"), Room.objects.update(kind="gone")
    for path in ("", "record.json", "rounds/1/", "review/"):
        assert client_of(cast[0]).get(f"/matches/{room.match_id}/{path}").status_code == 403
    assert client_of(cast[0]).post("/accounts/download/").json()["matches"][0]["record"] is None
    assert "cannot be shown" in client_of(admin()).get("/admin/games/trick/").text
