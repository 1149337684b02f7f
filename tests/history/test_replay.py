import html
import re

import pytest

from games.rules import PRESETS
from tests.support.tables import client_of, dealt, example, from_example, look, tell

pytestmark = pytest.mark.django_db


def link(page, id):
    return html.unescape(re.search(f'id="{id}" class="[^"]*" href="([^"]*)"', page)[1])


def cards_on(page):
    return set(re.findall('data-card="(..)"', page))


@pytest.mark.parametrize("preset", PRESETS)
def test_a_round_of_each_preset_is_replayed_trick_by_trick_through_plain_links(cast, client, preset):
    record = example("match-" + preset.replace("_", "-"))
    first = record["rounds"][0]
    played = [(first["decks"][-1], first["actions"].removeprefix("redeal").split())]
    room = dealt(cast, PRESETS[preset].rules, caller=record["first_caller"], rounds=played)
    path = f"/matches/{room.match_id}/rounds/1/"
    page = client.get(path).text
    for trick in look(room).round.board.tricks:
        page = client.get(path + link(page, "trick-forward")).text
        assert f'id="trick{trick.number}"' in page
        assert set(trick.cards) <= cards_on(page)
    assert link(page, "forward") == link(page, "last-moment")


def test_a_replay_shows_one_seats_view_or_all_hands(cast, client):
    room, _ = from_example(cast, "blind-call", stop=99)
    path, dealt_round = f"/matches/{room.match_id}/rounds/1/", room.match.current_round.replay(room.match.rules, 1)
    assert cards_on(client.get(path + "?step=1&seat=3").text) == set(dealt_round.hand(3))
    assert cards_on(client_of(cast[2]).get(path + "?step=1").text) == set(dealt_round.hand(2))
    assert len(cards_on(client.get(path + "?step=1&hands=all").text)) == 52
    assert (
        client.get(path + "?step=-4&seat=٣").status_code == client.get(path + "?step=" + "9" * 5000).status_code == 200
    )


def test_a_finished_round_can_be_replayed_at_once_but_never_the_round_in_play(cast):
    room, _ = from_example(cast, "court-keeps-the-call", stop=9)
    client, rounds = client_of(cast[0]), f"/matches/{room.match_id}/rounds/"
    assert [client.get(f"{rounds}{number}/").status_code for number in (1, 2, 3, 10**30)] == [200, 403, 404, 404]
    tell(room, cast[0], "end")
    assert client.get(f"{rounds}2/").status_code == 200
