import pytest

from games.rules.record import check_file
from tests.support.tables import ONE_ROUND, client_of, play_one, play_out, solo

pytestmark = pytest.mark.django_db


def test_an_ended_match_serves_its_record_to_whoever_has_the_link(cast, client, clock):
    match = play_out(solo(cast[0], ONE_ROUND), clock)
    response = client.get(f"/matches/{match.pk}/record.json")
    assert check_file(response.content).winner == match.winner
    assert response.json()["players"][:2] == ["Alia", "Bulbul (Computer, Smart)"]
    assert f"/matches/{match.pk}/record.json" in client.get(f"/matches/{match.pk}/").text


def test_a_running_match_keeps_its_record_and_secret_even_from_its_player(cast):
    match, client = solo(cast[0]).match, client_of(cast[0])
    assert client.get(f"/matches/{match.pk}/record.json").status_code == 403
    assert match.secret not in client.get(f"/matches/{match.pk}/").text
    assert client.get("/matches/nosuchmatch/record.json").status_code == 404


def test_a_match_that_was_given_up_has_a_good_record_with_an_unfinished_round(cast):
    room, client = solo(cast[0]), client_of(cast[0])
    play_one(room), play_one(room)
    client.post(f"/t/{room.code}/leave/")
    verdict = check_file(client.get(f"/matches/{room.match_id}/record.json").content)
    assert (verdict.rounds, verdict.winner) == ((None,), None)
