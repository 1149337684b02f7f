"""The real server, over real sockets."""

import json
import re
from urllib.request import Request

import pytest
from django.conf import settings
from django.utils import timezone
from websockets import InvalidStatus

from games.display.cards import card_name, card_names
from games.live.consumer import RECONNECT, RELOAD, TOO_MANY
from games.live.presence import WEB_HEARTBEAT
from games.models import Connection, Heartbeat
from games.rules import DECK, PRESETS
from games.rules.cards import is_card
from tests.support.site import eventually, fetch
from tests.support.sockets import Socket
from tests.support.tables import ONE_ROUND, dealt, from_example, guest, lobby, look, solo

pytestmark = pytest.mark.shared_site


def cards_named(text):
    # The list of all 52 names is the same for everyone.
    text = text.replace(card_names(), "")
    text = re.sub(r'value="\w{64}"|<svg [^>]*class="segno".*?</svg>', "", text)
    words = set(re.findall("[A-Za-z0-9]+", text))
    return {card for card in DECK if words & {card, f"h{card}", f"n{card}"} or card_name(card) in text}


def page_for(site, room, socket, suffix=""):
    cookie = {"Cookie": f"{settings.SESSION_COOKIE_NAME}={socket.session}"}
    return fetch(Request(site.url + room.get_absolute_url() + suffix, headers=cookie)).read().decode()


@pytest.mark.parametrize(
    "name",
    [
        *("blind-call", "teharvi", "bayasi-failed-after-seven-tricks", "hidden-no-pickup-before-trump"),
        "band-caller-discards-face-down",
    ],
)
def test_nothing_sent_to_anyone_names_a_card_they_may_not_know_or_the_secret(site, cast, name):
    room, actions = from_example(cast, name, stop=0, target=200, watchers_allowed=True)
    watcher = guest("Esha")
    room.members.create(user=watcher)
    sockets = [Socket(site, room, user).ready() for user in (*cast, watcher)]

    for step, action in enumerate(actions):
        table = look(room)
        round, board = table.round, table.round.board
        for seat, socket in enumerate(sockets):
            socket.until(lambda socket, seq=table.match.seq: socket.seq == seq)
            may_know = {board.shown, *filter(is_card, board.actions), *(round.hand(seat) if seat < 4 else ())}
            if seat == board.caller:
                may_know |= {round.sealed, *round.face_down}
            if seat < 4 and board.declarer is not None and board.declarer % 2 != seat % 2:
                may_know |= set(round.hand(board.declarer))
                assert cards_named(socket.parts[f"held{(board.declarer - seat) % 4}"]) == set(
                    round.hand(board.declarer)
                )
            sent = "".join(socket.messages)
            if step % 12 == 0:
                sent += page_for(site, room, socket) + page_for(site, room, socket, "scores/")
            assert cards_named(sent) <= may_know
            assert table.match.secret not in sent
            assert socket.hand == set(round.hand(seat) if seat < 4 else ())
            socket.messages.clear()
        if name == "blind-call" and step == 0:
            assert [socket.hand for socket in sockets] == [set()] * 5
        sockets[board.turn].play(action)
    assert look(room).phase == "round-over"
    assert table.match.secret not in site.log.read_text()


def test_a_move_sends_each_seat_at_most_3_kb(site, cast):
    room = dealt(cast, PRESETS["double_sir"].rules, clock=60)
    sockets = [Socket(site, room, user).ready() for user in cast]
    for socket in sockets:
        socket.until(lambda socket: "Offline" not in "".join(socket.parts.values())).messages.clear()
    while turn := look(room).turn:
        socket = sockets[turn.number]
        socket.play(socket.until(lambda socket: socket.legal).legal[0])
        for other in sockets:
            other.until(lambda other, seq=socket.seq: other.seq == seq)
    assert max(len(message.encode()) for socket in sockets for message in socket.messages) <= 3072


def test_bad_messages_change_nothing_and_the_table_carries_on(site, cast):
    room = dealt(cast, rounds=[(None, ["call:H"])])
    alia, bilal = (Socket(site, room, user).ready() for user in cast[:2])
    before = look(room)
    move = {"action": alia.legal[0], "match": before.match.pk, "seq": before.match.seq}

    for frame in ("{not json", "[]", '{"do": 7}', '{"do": "dance"}', "[" * 4000, json.dumps(move).encode()):
        alia.connection.send(frame)
        assert "did not understand" in alia.notice()
    for fields in ({"padding": "x" * 4096}, {"action": "ZZ"}, {"action": ["AS"]}, {"seq": None}):
        alia.connection.send(json.dumps(move | fields))
        assert "did not understand" in alia.notice()
    alia.send(action=min(bilal.hand))
    assert "cannot play that" in alia.notice()
    bilal.send(action=min(bilal.hand))
    assert "not your turn" in bilal.notice()
    assert look(room).round == before.round

    alia.connection.send(json.dumps(move))
    alia.connection.send(json.dumps(move))
    bilal.until(lambda socket: socket.legal).play(bilal.legal[0])
    assert len(look(room).round.board.cards) == 2


def test_a_stale_move_is_answered_with_the_current_table(site, cast):
    alia = Socket(site, solo(cast[0]), cast[0]).ready()
    alia.send(action="call:S", seq=0)
    assert 'value="call:S"' in alia.read()


@pytest.mark.parametrize("origin", [None, "null", "http://elsewhere.test", "http://127.0.0.1:1"])
def test_a_socket_from_another_origin_is_refused(site, cast, origin):
    with pytest.raises(InvalidStatus, match="403"):
        Socket(site, solo(cast[0]), cast[0], origin=origin)


def test_a_socket_from_someone_elses_browser_gets_nothing(site, cast):
    room = solo(cast[0])
    for stranger in (None, cast[1]):
        socket = Socket(site, room, stranger)
        assert (socket.close_code(), socket.messages) == (RELOAD, [])


def test_a_removed_players_socket_closes_and_cannot_come_back(site, cast):
    room = dealt(cast, watchers_allowed=True)
    alia, bilal = (Socket(site, room, user).ready() for user in cast[:2])
    alia.send(do=f"remove {cast[1].pk}")
    assert bilal.close_code() == RELOAD
    assert Socket(site, room, cast[1]).close_code() == RELOAD


def test_a_quiet_page_that_missed_a_broadcast_catches_up(site, cast):
    room = solo(cast[0])
    alia = Socket(site, room, cast[0]).ready()
    alia.send(do="sync")
    assert alia.read() == "<!---->"
    type(room).objects.filter(pk=room.pk).update(version=1000)
    type(room.match).objects.filter(pk=room.match_id).update(score_1=3)
    alia.send(do="sync")
    assert "<b>3</b>" in alia.read()


def test_a_flood_is_refused_but_the_socket_lives(site, cast):
    room = solo(cast[0])
    alia = Socket(site, room, cast[0]).ready()
    for _message in range(400):
        alia.connection.send("?")
    alia.until(lambda socket: "Too many taps" in socket.parts.get("notice", ""))
    eventually(lambda: alia.send(action="call:S") or look(room).round.board.trump)


def test_one_user_has_at_most_twenty_sockets(site, cast):
    room = lobby(cast)
    for _tab in range(20):
        Socket(site, room, cast[0]).ready()
    assert Socket(site, room, cast[0]).close_code() == TOO_MANY


def test_the_worker_times_a_player_out_and_finishes_the_match(site, cast):
    room = dealt(cast[:2], ONE_ROUND, clock=2)
    Socket(site, room, cast[0]).ready()
    bilal = Socket(site, room, cast[1]).ready()
    while bilal.until(lambda socket: socket.legal or socket.state("phase") == "match-over").legal:
        bilal.play(bilal.legal[0])
    assert look(room).seats[0].held_since


def test_a_socket_whose_lease_has_lapsed_is_told_to_reconnect_and_the_site_carries_on(site, cast):
    room = solo(cast[0])
    alia = Socket(site, room, cast[0]).ready()
    Connection.objects.filter(member__room=room).delete()
    assert alia.close_code() == RECONNECT
    closed_at = timezone.now()
    eventually(lambda: Heartbeat.objects.get(name=WEB_HEARTBEAT).at > closed_at)
