import pytest

from games.models import Kind
from games.rules import PRESETS, Rules
from tests.support.ranked import finish
from tests.support.tables import client_of, dealt, solo

pytestmark = pytest.mark.django_db


def listed(client, **filters):
    return [row["match"].pk for row in client.get("/matches/", filters).context["page"].rows]


def test_history_is_filtered_by_result_rules_and_ranked(cast):
    won, lost = solo(cast[0], PRESETS["hokm"].rules), solo(cast[0], Rules(trump="blind"))
    ranked, client = dealt(cast, kind=Kind.RANKED), client_of(cast[0])
    finish(won, 0), finish(lost, 1), solo(cast[1])
    assert listed(client) == [ranked.match_id, lost.match_id, won.match_id]
    assert listed(client, result="won") == listed(client, preset="hokm") == [won.match_id]
    assert listed(client, result="lost", ranked="no") == listed(client, preset="house") == [lost.match_id]
    assert listed(client, ranked="yes") == [ranked.match_id]
    assert len(listed(client, result="junk", page="junk")) == 3


def test_history_is_paged(cast):
    newest_first = [solo(cast[0]).match_id for _match in range(23)][::-1]
    client = client_of(cast[0])
    assert listed(client) + listed(client, page=2) == newest_first
    assert 'href="?ranked=no&amp;page=2"' in client.get("/matches/?ranked=no").text


def test_an_empty_history_says_what_to_do(client):
    assert "Play vs computer" in client.get("/matches/").text
