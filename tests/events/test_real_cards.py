"""A tournament with real cards, and what goes wrong with those on other sites."""

import csv
import random
from collections import Counter

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.models import Event, Scorepad
from games.pairing.record import check_event
from tests.support.clubs import tap
from tests.support.events import (
    PAIRS,
    card_of,
    event_of,
    get,
    give,
    link_of,
    paste,
    pause_ends,
    post,
    refusal_of,
    score_round,
    sheet_of,
    stage_of,
    step,
    sweep,
    tables_of,
    told,
    with_cards,
)
from tests.support.tables import account, client_of, guest
from tests.support.words import words

pytestmark = pytest.mark.django_db


@pytest.fixture
def host():
    return guest("Host")


def points(event):
    return {row.entrant: row.points for row in sheet_of(event).standings}


def bye_in(event):
    sheet = sheet_of(event)
    return next(each.sides[0][0] for each in sheet.fixtures_of(sheet.latest) if each.is_bye)


def change_entrant(event, host, what, number):
    post(event, host, "people/", do=f"{what} {sheet_of(event).drawn[number].pk}")


def next_round(event, host):
    score_round(event, host)
    step(event, host, "next")


def log_of(event):
    return words(get(event, None, "log/"))


def test_nobody_has_a_second_bye_and_leaving_and_coming_back_collects_none(host):
    event, byes = with_cards(host, 7, length=5), []
    absent = tables_of(event)[0].sides[0][0]
    for round in range(1, 5):
        byes += [bye_in(event)] if round != 2 else []
        score_round(event, host)
        change_entrant(event, host, "remove" if round == 1 else "back", absent)
        step(event, host, "next")
    byes.append(bye_in(event))
    assert len(set(byes)) == 4 and absent not in byes


def test_the_bye_of_a_round_that_was_undone_does_not_count(host):
    next_round(event := with_cards(host, 5), host)
    lucky = bye_in(event)
    before = points(event)[lucky]
    step(event, host, "undo")
    assert points(event)[lucky] == before - 2 and len(sheet_of(event).rounds) == 1


def test_a_round_with_a_result_cannot_be_undone_and_undoing_the_first_reopens_the_draw(host):
    event = with_cards(host, 4, "league")
    give(event, host, tables_of(event)[0], (3, 1))
    assert "no results can be undone" in refusal_of(event, host, "undo")
    give(event, host, tables_of(event)[0], "clear")
    step(event, host, "undo")
    paste(event, host, PAIRS[4])
    step(event, host, "begin")
    assert len(sheet_of(event).drawn) == 5


def test_a_step_that_is_sent_twice_is_taken_once(host):
    next_round(event := with_cards(host), host)
    give(event, host, tables_of(event)[0], (1, 1)), give(event, host, tables_of(event)[0], "clear")
    stage = stage_of(event, host)
    for do in ("more", "more", "undo"):
        post(event, host, "do/", do=do, stage=stage)
    assert (len(sheet_of(event).rounds), event.length) == (2, 5)


def test_a_late_entrant_joins_the_next_round_with_nothing_and_a_league_takes_none(host):
    event = with_cards(host, 5)
    paste(event, host, PAIRS[5])
    assert len(sheet_of(event).drawn) == 5
    next_round(event, host)
    assert points(event)[5] == 0 and sorted(n for each in tables_of(event) for [n] in each.sides) == [*range(6)]
    assert get(with_cards(host, 4, "league", name="Other"), host, "names/").status_code == 409


def test_when_everybody_withdraws_nobody_is_paired_and_their_results_stand(host):
    score_round(event := with_cards(host), host)
    before = points(event)
    for number in range(4):
        change_entrant(event, host, "remove", number)
    step(event, host, "next")
    assert points(event) == before and event.ended_at and len(sheet_of(event).rounds) == 1


def test_a_pair_that_is_withdrawn_forfeits_its_table_and_the_rest_of_a_league(host):
    event = with_cards(host, 4, "league")
    change_entrant(event, host, "remove", 0)
    for _round in range(3):
        next_round(event, host)
    forfeits = [each for each in sheet_of(event).results.tables if each.forfeit]
    assert len(forfeits) == 3 and all(each.sides[min(each.forfeit)] == (0,) for each in forfeits) and event.ended_at


def test_it_neither_ends_nor_goes_on_while_a_table_is_playing_and_no_result_jams_nothing(host, clock):
    event = with_cards(host, length=1)
    first, last = tables_of(event)
    give(event, host, first, (3, 1))
    assert "only when every table has a result" in refusal_of(event, host, "end")
    step(event, host, "next"), clock.shift(3600), sweep()
    assert sheet_of(event).event.is_running
    give(event, host, last, "void")
    pause_ends(event, clock)
    assert sheet_of(event).event.ended_at and sorted(points(event).values()) == [0, 0, 0, 2]


def test_a_correction_changes_the_standings_and_no_pairing_and_is_logged_even_after_the_end(host):
    event = with_cards(host, length=2)
    table = tables_of(event)[0]
    next_round(event, host)
    paired, [[winner], [loser]] = [each.sides for each in tables_of(event)], table.sides
    give(event, host, table, (0, 4))
    assert [each.sides for each in tables_of(event)] == paired and (points(event)[winner], points(event)[loser]) == (
        0,
        2,
    )
    next_round(event, host)
    give(event, host, table, "forfeit both")
    assert sheet_of(event).event.ended_at
    assert "0 to 4. It was: 3 to 1" in log_of(event) and "Both sides forfeited. It was: 0 to 4" in log_of(event)


def test_a_knockout_has_no_draw_and_its_winner_cannot_change_once_they_are_paired_again(host):
    event = with_cards(host, 5, "knockout")
    [table] = tables_of(event)
    assert table.number == 1 and "cannot be drawn" in give(event, host, table, (5, 5)).text
    next_round(event, host)
    assert "undo that round first" in give(event, host, table, (1, 5)).text
    assert give(event, host, table, (5, 0)).status_code == 302
    next_round(event, host), next_round(event, host)
    assert [row.place for row in sheet_of(event).standings] == [1, 2, 3, 3, 5] and event.ended_at


def test_the_organiser_does_not_overwrite_a_result_that_came_in_meanwhile(host):
    table = tables_of(event := with_cards(host))[0]
    post(event, None, card_of(event, 1), fixture=table.pk, first="۳", second="1")
    assert "changed meanwhile" in post(event, host, f"results/{table.pk}/", first=0, second=4).text
    assert tables_of(event)[0].result == {"score": [3, 1]}


def test_a_result_takes_the_key_of_that_table_or_of_one_of_its_pairs(host):
    first, second = tables_of(event := with_cards(host))
    score, sheet = {"fixture": first.pk, "first": 3, "second": 1}, sheet_of(event)
    own, other = (link_of(event, sheet.drawn[each.sides[1][0]]) for each in (first, second))
    assert event.secret not in (page := get(event, None).text) and card_of(event, 1) not in page
    for address in (card_of(event, 2).replace("/2/", "/1/"), card_of(event, 2), other, f"results/{first.pk}/"):
        assert post(event, None, address, **score).status_code in (403, 409)
    assert tables_of(event)[0].is_open and post(event, None, own, **score).status_code == 302
    assert tables_of(event)[0].result == {"score": [3, 1]}
    step(event, host, "keys")
    assert [get(event, None, address).status_code for address in (own, card_of(event, 1))] == [403, 403]


def test_a_score_that_no_match_can_have_is_taken_only_from_the_organiser(host):
    table = tables_of(event := with_cards(host))[0]
    page = post(event, None, card_of(event, 1), fixture=table.pk, first=9, second=0).text
    assert "can have that score" in page and 'value="9"' in page
    assert post(event, None, card_of(event, 1), fixture=table.pk, first=8, second=0).status_code == 302
    assert give(event, host, table, (99, 0)).status_code == 302


def test_a_page_left_open_cannot_give_its_result_to_the_next_rounds_opponents(host):
    table = tables_of(event := with_cards(host))[0]
    next_round(event, host)
    assert post(event, None, card_of(event, 1), fixture=table.pk, first=0, second=4).status_code == 409
    assert all(each.is_open for each in tables_of(event))


def test_a_result_stands_until_the_other_side_disputes_it(host, clock):
    first, second = tables_of(event := with_cards(host))
    card = card_of(event, 1)
    give(event, host, second, (2, 2)), post(event, None, card, fixture=first.pk, first=3, second=1)
    assert post(event, None, card, fixture=first.pk, first=1, second=3).status_code == 409
    post(event, None, card, fixture=first.pk, do="dispute")
    clock.shift(600), sweep()
    assert tables_of(event)[0].is_open and told(host) == ["event_disputed"] and "is disputed" in log_of(event)
    post(event, None, card, fixture=first.pk, first=1, second=3)
    pause_ends(event, clock)
    assert len(sheet_of(event).rounds) == 2 and told(host) == []

    post(event, None, card, fixture=first.pk, do="dispute")
    assert "Round 1, table 1 is disputed" in get(event, host, "desk/").text and points(event)[first.sides[1][0]] == 2
    give(event, host, first, (1, 3))
    assert post(event, None, card, fixture=first.pk, do="dispute").status_code == 409


def test_a_scorepad_gives_its_tables_result_and_can_take_back_only_its_own(host, cast):
    table = tables_of(event := with_cards(host, deals=2))[0]
    post(event, cast[0], card_of(event, 1), fixture=table.pk, do="scorepad")
    tap(Scorepad.objects.get(), cast[0], "0 round")
    post(event, cast[1], card_of(event, 1), fixture=table.pk, do="scorepad")
    pad, sheet = cast[1].scorepads.get(), sheet_of(event)
    assert pad.names[::2] == [each.name for each in sheet.people_at(table.sides[0])]
    assert event.pk not in client_of(cast[2]).get(pad.get_absolute_url()).text
    for what, result in (("0 round", {"score": [2, 0]}), ("undo", {}), ("1 round", {"score": [1, 1]})):
        tap(pad, cast[1], what), sweep()
        assert tables_of(event)[0].result == result
    give(event, host, table, (0, 2)), tap(pad, cast[1], "undo"), sweep()
    assert tables_of(event)[0].result == {"score": [0, 2]}


def test_a_new_partner_keeps_the_results_and_the_old_link_ends(host):
    score_round(event := with_cards(host), host)
    entrant, before = sheet_of(event).drawn[0], points(event)
    old_link, gone = link_of(event, entrant), entrant.players.first()
    for _tap in range(2):
        post(event, host, f"people/{gone.pk}/", name="Zara")
    assert sheet_of(event).name_of(entrant).endswith("& Zara") and points(event) == before
    assert f"Zara took the place of {gone.name}" in log_of(event) and get(event, None, old_link).status_code == 403


def test_the_public_page_shows_anybody_their_table_partner_and_opponents(host):
    table = tables_of(event := with_cards(host, 4, "drive"))[1]
    (me, partner), (one, other) = map(sheet_of(event).people_at, table.sides)
    page = words(get(event, None, f"?me={me.pk}")).replace("&amp;", "&")
    assert f"Table 2 With {partner.name}, against {one.name} & {other.name}." in page


def test_a_title_shows_on_a_profile_without_the_link_and_follows_a_correction(host):
    table, esha = tables_of(event := with_cards(host, 2, "league"))[0], account("Esha")
    winner = sheet_of(event).drawn[table.sides[0][0]]
    post(event, esha, link_of(event, winner), do="claim", player=winner.players.first().pk)
    next_round(event, host)
    seen, own = (client_of(user).get("/players/Esha/").text for user in (guest("Gul"), esha))
    assert "Eid Cup" in seen and event.pk not in seen and event.pk in own
    assert (
        f'og:title" content="\u2068Eid Cup\u2069 was won by \u2068{winner.players.first().name}'
        in get(event, None).text
    )
    give(event, host, table, (0, 3))
    assert "Eid Cup" not in client_of(host).get("/players/Esha/").text


def test_names_stay_text_on_every_page_and_in_the_exports(host):
    event = event_of(host, "league", name='<i id="x">')
    paste(event, host, "=cmdx & <i id=x>", "علی اور زارا")
    step(event, host, "begin"), next_round(event, host)
    for rest in ("", "screen/", "log/", "rounds/1/", "desk/", "people/", "print/", "settings/", card_of(event, 1)):
        assert "<i id=" not in (page := get(event, host, rest)).text and page.status_code == 200, rest
    rows = list(csv.reader(get(event, None, "standings.csv").content.decode("utf-8-sig").splitlines()))
    assert sorted(row[1:3] for row in rows[1:]) == [["'=cmdx", "'<i id=x>"], ["علی", "زارا"]]


@pytest.mark.parametrize("system", ["league", "swiss", "knockout", "drive"])
def test_a_random_evening_ends_with_a_record_that_checks(host, system):
    chance, event = random.Random(system), with_cards(host, 5, system, length=4)
    late, played = iter(PAIRS[5:]), []
    while not sheet_of(event).event.ended_at:
        for table in tables_of(event):
            give(event, host, table, chance.choice([(3, 1), (0, 4), (5, 2), (1, 3), "forfeit 0", "void"]))
            played.append(table)
        give(event, host, chance.choice(played), (4, 1))
        change_entrant(event, host, chance.choice(["remove", "back"]), chance.randrange(3))
        if sheet_of(event).takes_entrants and (pair := next(late, None)):
            paste(event, host, pair)
        step(event, host, "next")
    sheet, record = sheet_of(event), get(event, None, "record.json").json()
    checked = check_event(record)
    assert checked["next"] is None and [row["place"] for row in checked["standings"]] == [
        r.place for r in sheet.standings
    ]
    for round in record["rounds"]:
        assert max(Counter(number for table in round for side in table["sides"] for number in side).values()) == 1


def test_the_page_takes_as_many_queries_for_a_large_event_as_for_a_small_one(host):
    counts = []
    for pairs in (4, 8):
        event = with_cards(host, pairs, name=f"Of {pairs}")
        for _round in range(pairs // 4):
            next_round(event, host)
        with CaptureQueriesContext(connection) as queries:
            get(event, None)
        counts.append(len(queries))
    assert counts[0] == counts[1] <= 8


def test_the_organiser_can_delete_it(host):
    step(with_cards(host), host, "delete")
    assert not Event.objects.exists()
