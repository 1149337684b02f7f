"""Every table plays the same cards, and nothing shows them until all have."""

import json
from dataclasses import replace

import pytest
from django.test import Client
from django.urls import reverse

from games.events.urls import _of_one_event
from games.live.editing import editing
from games.models import Trick
from games.rules import Shuffler
from games.rules.record import BadRecord, check_record, write_record
from tests.access.test_addresses import send
from tests.support.clubs import club_of
from tests.support.events import (
    enter,
    get,
    give,
    online,
    pause_ends,
    play_table,
    post,
    seated,
    sheet_of,
    sit_down,
    sweep,
    tables_of,
)
from tests.support.sockets import CARD
from tests.support.staff import admin
from tests.support.tables import CLASSIC, account, client_of, guest, look
from tests.support.words import words

pytestmark = pytest.mark.django_db


@pytest.fixture
def half_played(clock):
    """A club's event, in which the first table has finished and the second has been dealt."""
    host, players = account("Host"), [account(f"player{number}") for number in range(8)]
    event, _players = online(host, players, shared_deals="on", club=club_of(host, *players), deals=2)
    first, second = tables_of(event)
    match = play_table(first, clock)
    sit_down(second, clock), sweep()
    return event, host, match, second


def readers(event, host, other_table):
    late = guest("Late")
    enter(event, late)
    users = {"organiser": host, "still playing": seated(other_table)[0], "late": late, "admin": admin()}
    return {role: client_of(user) for role, user in users.items()} | {"visitor": Client()}


def test_no_address_gives_away_a_deal_that_another_table_has_yet_to_finish(half_played):
    event, host, match, other = half_played
    code, club, row = match.room.code, event.club_id, match.rounds.last()
    of_the_match = [
        *(f"/matches/{match.pk}/{rest}" for rest in ("", "record.json", "review/", "rounds/2/?hands=all")),
        *(f"/t/{code}/{rest}" for rest in ("", "scores/")),
        f"/events/{event.pk}/rounds/1/deals/2/",
        f"/events/{event.pk}/results/{match.fixture.pk}/",
    ]
    numbers = {"number": 1, "deal": 1, "fixture_id": other.pk, "player_id": event.players.first().pk, "entrant_id": 1}
    of_the_event = [
        reverse(
            each.name,
            kwargs={name: numbers.get(name, "x") for name in each.pattern.converters} | {"event_id": event.pk},
        )
        for each in _of_one_event
    ]
    finisher = match.participants.first().user.username
    elsewhere = [
        *(
            "/",
            "/events/",
            "/friends/",
            "/matches/",
            f"/players/{finisher}/",
            f"/t/{code}/asking/",
            f"/friends/at/{code}/",
        ),
        *(f"/clubs/{club}/{rest}" for rest in ("", "tables/", "ledger/", "ledger.csv?of=results")),
    ]
    in_the_admin = [
        f"/admin/games/{page}"
        for page in (
            *("match/", "round/", "trick/", "event/", f"event/{event.pk}/change/", f"match/{match.pk}/change/"),
            *(f"round/{row.pk}/change/", f"trick/{Trick.objects.first().pk}/change/", f"room/{match.room_id}/change/"),
        )
    ]
    secrets = [match.secret, row.decks[0], row.actions, str(row.taken), f"{match.score_0}–{match.score_1} ·"]
    for role, client in readers(event, host, other).items():
        for address in (*of_the_match, f"/admin/games/room/{match.room_id}/table/"):
            assert send(client, "GET", address, {})[0].status_code in (302, 403), (role, address)
        for address in (f"/matches/{match.pk}/review/", f"/matches/{match.pk}/rounds/2/practice/", f"/t/{code}/join/"):
            assert send(client, "POST", address, {"name": "Gul", "as": "watcher"})[0].status_code == 403, (
                role,
                address,
            )
        for address in (*of_the_match, *of_the_event, *elsewhere, *in_the_admin):
            text = send(client, "GET", address, {})[0].text
            assert not any(secret in text for secret in secrets), (role, address)
            assert address == "/" or not CARD.search(text), (role, address)
            assert address not in of_the_event + elsewhere[:5] or match.pk not in text, (role, address)
        if role != "visitor":
            data = client.post("/accounts/download/").getvalue().decode()
            assert not any(secret in data for secret in (*secrets, '"score"')), role
    assert not event.club.ledger.exists()
    assert all("score" not in table for table in get(event, None, "record.json").json()["rounds"][0])
    assert {(row.points, row.percent) for row in sheet_of(event).standings} == {(0, 0)}
    assert 'class="side won"' not in get(event, host, "desk/").text + get(event, None).text


def test_those_who_have_played_it_can_replay_it_but_do_not_get_the_secret(half_played):
    _event, _host, match, _other = half_played
    client = client_of(match.participants.first().user)
    assert client.get(f"/matches/{match.pk}/rounds/2/").status_code == 200
    assert "shuffle" not in client.get(f"/matches/{match.pk}/record.json").json()
    assert match.secret not in client.post("/accounts/download/").getvalue().decode()


def test_afterwards_each_deal_has_its_page_and_every_record_checks(half_played, clock, client):
    event, host, first, other = half_played
    second = play_table(other, clock)
    dealt = [[(row.caller, row.decks[0]) for row in match.rounds.all()] for match in (first, second)]
    assert dealt[0] == dealt[1] and [caller for caller, _deck in dealt[0]] == [0, 1]
    page = get(event, None, "rounds/1/deals/2/").text
    for match in (first, second):
        record = client.get(f"/matches/{match.pk}/record.json").json()
        assert f"/matches/{match.pk}/rounds/2/" in page and record["shuffle"]["shared"]
        assert check_record(record).score == match.score
    assert sum(row.percent for row in sheet_of(event).standings) == 200 and event.club.ledger.count() == 4

    pause_ends(event, clock)
    assert look(sit_down(tables_of(event)[0], clock)).match.current_round.decks[0] != dealt[0][0][1]
    give(event, host, other, "void")
    assert {row.percent for row in sheet_of(event).standings} == {0, 50}


def test_a_redeal_takes_a_shared_second_deck_and_changes_no_later_deal(half_played):
    _event, _host, first, other = half_played
    with editing(other.match.room_id) as table:
        decks = [table.mode.deals.redeal(table.match)]
    assert decks == [Shuffler(bytes.fromhex(first.secret)).deck(1)]
    assert first.rounds.last().decks == [" ".join(Shuffler(bytes.fromhex(first.secret)).deck(2))]


def test_a_shared_record_with_the_wrong_deck_is_refused():
    shuffler, rules = Shuffler(bytes(32), shared=True), replace(CLASSIC, deals=2)
    record = write_record(rules, "ABCD", 0, [([shuffler.shared_deck(0, redeal=True)], [])], shuffler)
    with pytest.raises(BadRecord, match="not shuffle 0"):
        check_record(json.loads(json.dumps(record)))


def test_somebody_who_has_finished_is_not_seated_again_by_a_replacement(half_played):
    event, host, match, other = half_played
    finisher, waiting = match.participants.first().user, seated(other)[0]
    player = event.players.get(user=waiting)
    assert "must first enter" in words(
        post(event, host, f"people/{player.pk}/", reserve=event.players.get(user=finisher).pk)
    )
    assert seated(other)[0] == waiting
