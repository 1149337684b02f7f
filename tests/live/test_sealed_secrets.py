"""Rounds that differ only in a hidden card look the same, to the byte, to all but the caller."""

import re

import pytest

from games.learn.positions import Position
from games.models import Trick
from games.rules import PRESETS
from tests.support.sockets import Socket
from tests.support.staff import moderator
from tests.support.tables import client_of, dealt, guest, look

pytestmark = pytest.mark.shared_site
CALLER = 1
PLAY = "{seal} 2H AH 3H 4H AS 5S 6S {down} KS 7S 8S {again}"
USUAL = {"seal": "seal:9D", "down": "7H", "again": "5C"}
DECK = Position(PLAY.format(**USUAL), "band_rung", CALLER, {CALLER: "9D 4C 8H 6H 2D"}).deck


def seen_by_the_others(site, cast, watcher, staff, actions):
    rules = PRESETS["band_rung"].rules
    room = dealt(cast, rules, caller=CALLER, rounds=[(" ".join(DECK), [])], watchers_allowed=True)
    room.members.create(user=watcher)
    users = [*cast, watcher]
    sockets = [Socket(site, room, user).ready() for user in users]
    for socket in sockets:
        socket.until(lambda socket: "Offline" not in "".join(socket.parts[f"seat{place}"] for place in range(4)))
    seen = []
    for step, action in enumerate(actions.split()):
        for socket in sockets:
            socket.messages.clear()
        sockets[look(room).turn.number].play(action)
        seq = look(room).match.seq
        for user, socket in zip(users, sockets, strict=True):
            socket.until(lambda socket, seq=seq: socket.seq == seq)
            seen += socket.messages if step and user != cast[CALLER] else []
    seen += [client_of(user).get(room.get_absolute_url() + "scores/").text for user in users if user != cast[CALLER]]
    seen += [
        "".join(socket.parts.values()) for user, socket in zip(users, sockets, strict=True) if user != cast[CALLER]
    ]

    row = look(room).match.current_round
    paths = [f"room/{room.pk}/table/", f"round/{row.pk}/change/", f"trick/?q={room.match_id}"]
    paths += [f"trick/{trick.pk}/change/" for trick in Trick.objects.filter(round=row)]
    for path in paths:
        page = staff.get("/admin/games/" + path)
        assert page.status_code == 200
        seen.append(re.sub(r'value="\w+"|/\d+/', "", page.text))
    Socket.close_all()
    return [text.replace(room.match_id, "").replace(room.code, "") for text in seen]


@pytest.mark.parametrize("other", [{"seal": "seal:2D"}, {"seal": "seal:4C", "again": "2D"}, {"down": "4C"}])
def test_the_others_are_sent_the_same_bytes_whatever_is_hidden(site, cast, other):
    watcher, staff = guest("Esha"), client_of(moderator(f"staff{cast[0].pk}", is_superuser=True))
    first, second = (
        seen_by_the_others(site, cast, watcher, staff, PLAY.format(**USUAL | each)) for each in ({}, other)
    )
    assert first == second
    assert any("face down" in text for text in first) and any("seal 2H AH 3H 4H AS 5S 6S ??" in text for text in first)
