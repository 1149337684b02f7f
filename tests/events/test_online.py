"""An online tournament runs to its end with nobody in charge."""

import re
from datetime import timedelta

import pytest
from django.utils import timezone

from courtpiece_site.core.refusals import Refused
from games.events import running, weekly
from games.live.editing import editing
from games.models import Event, Fixture, Match
from tests.support.clubs import change, club_of
from tests.support.events import (
    enter,
    event_of,
    get,
    give,
    link_of,
    online,
    pause_ends,
    play_table,
    post,
    room_of,
    seated,
    sheet_of,
    sit_down,
    step,
    sweep,
    tables_of,
    told,
)
from tests.support.staff import admin, done, moderator
from tests.support.tables import (
    client_of,
    come_online,
    dealt,
    go_offline,
    guest,
    join,
    look,
    page_of,
    play_one,
    play_out,
    solo,
    tell,
    wait,
)
from tests.support.words import words

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("clock")]


@pytest.fixture
def host():
    return guest("Host")


def in_an_hour():
    start = timezone.localtime(timezone.now() + timedelta(hours=1))
    return {"day": start.date(), "time": f"{start:%H:%M}", "zone": timezone.get_current_timezone_name()}


def states(event, users):
    return [event.players.get(user=user).state for user in users]


def test_entrants_are_reminded_check_in_and_play_to_the_end_with_the_organiser_gone(host, clock):
    event, players = online(host, 6, begin=False, **in_an_hour())
    enter(event, players[0], "here")
    assert states(event, players[:1]) == ["entered"]
    clock.shift(timedelta(minutes=31)), sweep(), sweep()
    assert all(told(user)[-1:] == ["event_check_in"] for user in players)
    for user in players[:4]:
        enter(event, user, "here")
    pause_ends(event, clock)
    assert [told(user)[-1] for user in players] == ["event_table"] * 4 + ["event_not_drawn"] * 2

    match = play_table(tables_of(event)[0], clock)
    assert tables_of(event)[0].result == {"score": list(match.score)} and not match.rated
    pause_ends(event, clock)
    winners = {each.user for each in match.participants.filter(won=True)}
    assert {each.user for each in event.players.filter(has_title=True)} == winners and told(players[0]) == [
        "event_over"
    ]
    assert match.pk in client_of(players[0]).get("/matches/").text
    assert event.pk not in client_of(host).get(match.get_absolute_url()).text


def test_with_too_few_it_is_called_off(host, clock):
    event, players = online(host, 2, begin=False, **in_an_hour())
    pause_ends(event, clock)
    assert sheet_of(event).event.called_off and told(players[0]) == told(host) == ["event_too_few"]


def test_after_an_outage_people_have_time_to_come_back_before_it_begins(host, clock):
    event, _players = online(host, 4, begin=False, **in_an_hour())
    clock.shift(timedelta(hours=2)), sweep()
    assert not sheet_of(event).event.ended_at and event.next_at == timezone.now() + timedelta(minutes=2)


def test_nobody_is_entered_twice_or_is_in_two_pairs(host, cast):
    event, (alia, bilal, chand, dua) = event_of(host, where="online"), cast
    for user in (alia, alia, bilal, chand):
        enter(event, user)
    alias, chands = (link_of(event, event.players.get(user=user).entrant, "partner") for user in (alia, chand))
    tries = ((alia, alias), (bilal, alias), (bilal, alias), (bilal, chands), (dua, alias))
    assert [post(event, user, link).status_code for user, link in tries] == [302, 302, 302, 409, 403]
    sheet = sheet_of(event)
    assert [*map(sheet.name_of, sheet.undrawn)] == ["Alia & Bilal", "Chand"]


def test_those_alone_are_paired_and_computers_make_up_the_numbers_but_win_no_title(host, clock):
    event = event_of(host, "league", "online", with_computers="on")
    for name in ("Alia", "Bilal", "Chand", "Dua", "Eman"):
        enter(event, guest(name))
    step(event, host, "begin")
    sheet = sheet_of(event)
    assert sorted(sum(p.is_computer for p in sheet.people_of(each)) for each in sheet.drawn) == [0, 0, 1, 2]
    while not sheet_of(event).event.ended_at:
        for table in tables_of(event):
            first, second = (sum(p.is_computer for p in sheet.people_at(side)) for side in table.sides)
            give(event, host, table, (first, second))
        step(event, host, "next")
    assert sheet_of(event).name_of(sheet.drawn[sheet_of(event).standings[0].entrant]).count("Computer") == 2
    assert [each.name for each in event.players.filter(has_title=True)] == ["Eman"]
    assert re.findall(r'<tr data-entrant="\d+"><td>(.)<', get(event, None).text)[:2] == ["–", "1"]


def test_two_who_block_each_other_are_never_made_partners_and_can_be_opponents(host, cast):
    cast[0].blocked.add(*cast[1:3])
    event = event_of(host, "league", "online")
    for user in cast:
        enter(event, user)
    assert post(event, cast[1], link_of(event, event.players.first().entrant, "partner")).status_code == 403
    step(event, host, "begin"), sweep()
    seats = seated(tables_of(event)[0])
    assert seats[(seats.index(cast[0]) + 2) % 4] == cast[3] and set(seats) == set(cast)


def test_a_no_show_forfeits_after_two_minutes_and_rests_until_they_return(host, clock):
    event, _players = online(host, 8, "swiss", length=3)
    table, other = tables_of(event)
    room, (alia, bilal, chand, dua) = room_of(table), seated(table)
    come_online(room, alia, chand)
    wait(room, clock, 119), sweep()
    assert tables_of(event)[0].is_open and look(room).round is None
    assert f"Waiting for {bilal.name}, {dua.name}" in page_of(room, alia)
    wait(room, clock, 2), sweep()
    assert tables_of(event)[0].result == {"forfeit": [1]} and "you win by forfeit" in page_of(room, alia)
    assert states(event, (alia, bilal, dua)) == ["here", "resting", "resting"] and told(bilal) == ["event_rested"]
    assert table.match_id not in client_of(alia).get("/matches/").text

    give(event, host, other, (1, 0)), pause_ends(event, clock)
    [table] = tables_of(event)
    assert bilal not in seated(table)
    enter(event, bilal, "here"), give(event, host, table, (1, 0)), pause_ends(event, clock)
    assert any(bilal in seated(each) for each in tables_of(event))


def test_a_side_is_no_no_show_because_the_other_gave_up_first(host, clock):
    event, _players = online(host, 4)
    alia, bilal, chand, dua = seated(tables_of(event)[0])
    enter(event, alia, "leave"), enter(event, chand, "leave")
    clock.shift(300), sweep()
    assert tables_of(event)[0].result == {"forfeit": [0]} and states(event, (bilal, dua)) == ["here", "here"]


def test_the_stand_in_plays_for_one_absent_partner_and_the_result_counts(host, clock):
    event, _players = online(host, 4)
    room, people = room_of(table := tables_of(event)[0]), seated(table)
    come_online(room, *people[:3]), wait(room, clock, 41)
    match = play_out(room, clock)
    sweep()
    assert tables_of(event)[0].result == {"score": list(match.score)}
    assert states(event, people) == ["here", "here", "here", "resting"]


def test_a_pair_that_is_absent_cannot_win_by_the_stand_in(host, clock):
    event, _players = online(host, 4)
    room, people = sit_down(table := tables_of(event)[0], clock), seated(table)
    go_offline(room, people[1], people[3]), wait(room, clock, 41)
    match = play_out(room, clock)
    sweep()
    assert match.winner == 0 and tables_of(event)[0].result == {"forfeit": [1]}


def test_at_the_time_limit_the_deal_in_hand_is_finished_and_no_other_begun(host, clock):
    event, _players = online(host, 4, deals=4, round_minutes=1)
    room = sit_down(table := tables_of(event)[0], clock)
    for _move in range(4):
        wait(room, clock, 20), play_one(room)
    assert look(room).running
    match = play_table(table, clock)
    assert match.rounds.get().winner == match.winner and "time is up" in page_of(room, seated(table)[0])


def test_an_outage_is_added_to_the_time_limit(host, clock):
    event, _players = online(host, 4)
    with editing(sit_down(tables_of(event)[0], clock).pk) as table:
        before = table.match.time_limit
        table.mode.after_outage(table, timedelta(minutes=5))
    assert Match.objects.get().time_limit == before + timedelta(minutes=5)


def test_a_match_that_no_longer_exists_holds_nothing_up(host, clock):
    event, _players = online(host, 8)
    first, second = tables_of(event)
    done(moderator(), "close", room_of(first))
    room_of(second).delete(), Match.objects.filter(pk=second.match_id).delete()
    sweep(), pause_ends(event, clock)
    sheet = sheet_of(event)
    assert [each.result for each in sheet.fixtures_of(sheet.rounds[0])] == [{"void": True}] * 2 and len(
        sheet.rounds
    ) == 2


def test_those_who_wait_see_how_far_the_others_are(host, clock):
    event, _players = online(host, 8, deals=2)
    sit_down(tables_of(event)[0], clock), sweep()
    page = words(get(event, None))
    assert "Deal 1 of 2" in page and "Waiting for its players" in page


def test_nobody_else_enters_a_table_and_talk_waits_for_the_end_of_a_deal(host, clock):
    event, _players = online(host, 4)
    room = sit_down(table := tables_of(event)[0], clock)
    assert [join(room, host, role).status_code for role in ("player", "watcher")] == [403, 403]
    with pytest.raises(Refused, match="between deals"):
        tell(room, seated(table)[0], "say", text="Lead a heart")


def test_a_player_is_fetched_from_any_page_but_not_from_a_match_with_people(host, cast):
    alone, with_people = solo(cast[0]), dealt(cast[1:3])
    event, _players = online(host, cast)
    link = f'href="{room_of(tables_of(event)[0]).get_absolute_url()}"'
    pages = [client_of(cast[3]).get("/rules/").text, get(event, cast[3]).text, page_of(alone, cast[0])]
    assert all(f"{link} data-go" in page for page in pages) and f"{link}>" in page_of(with_people, cast[1])


def test_a_replacement_plays_from_the_next_round(host, clock):
    event, _players = online(host, 6)
    gone, zara = seated(table := tables_of(event)[0])[0], guest("Zara")
    enter(event, zara)
    post(event, host, f"people/{event.players.get(user=gone).pk}/", reserve=event.players.get(user=zara).pk)
    assert join(room_of(table), zara).status_code == 403 and "data-go" not in get(event, zara).text
    later = []
    for _round in range(2):
        give(event, host, tables_of(event)[0], (1, 0)), pause_ends(event, clock)
        later += seated(tables_of(event)[0])
    assert zara in later and gone not in later


def test_somebody_who_was_taken_out_cannot_enter_again_until_they_are_let_in(host, cast):
    club = club_of(host, *cast[:2])
    event = event_of(host, where="online", club=club)
    enter(event, cast[0])
    entrant = event.players.get().entrant
    post(event, host, "people/", do=f"remove {entrant.pk}"), change(club, host, "remove", cast[1])
    enter(event, cast[0], "leave")
    assert [post(event, user, "enter/").status_code for user in cast[:2]] == [403, 403]
    post(event, host, "people/", do=f"back {entrant.pk}")
    enter(event, cast[0])


def test_undoing_a_round_stops_its_tables(host, clock):
    event, players = online(host, 4)
    room = sit_down(tables_of(event)[0], clock)
    step(event, host, "undo")
    assert not look(room).running and "event_table" not in told(players[0]) and "/events/" in page_of(room, players[0])
    step(event, host, "next"), sweep()
    assert room_of(tables_of(event)[0]) != room


def test_a_clubs_matches_go_in_its_ledger_and_its_title_on_its_page(cast, clock):
    club = club_of(*cast)
    event, _players = online(cast[0], cast, club=club)
    match = play_table(tables_of(event)[0], clock)
    pause_ends(event, clock)
    assert club.ledger.filter(match=match).count() == 2
    assert "Eid CupWon by" in words(client_of(cast[1]).get(club.get_absolute_url()))


def test_the_weekly_event_is_on_home_and_comes_round_again(client, clock):
    plan = {"name": "Saturday open", "weekday": 5, "time": "21:00", "preset": "classic", "length": 3}
    done(chief := admin(), "weekly-event", **plan)
    first = Event.objects.get()
    assert f'datetime="{first.starts_at.isoformat()}"' in client.get("/").text
    assert f"{timezone.localtime(first.starts_at):%A %H:%M}" == "Saturday 21:00"
    enter(first, alia := guest("Alia")), done(chief, "weekly-event", **plan | {"time": "22:00"})
    assert told(alia) == ["event_moved"] and Event.objects.count() == 1
    pause_ends(first, clock), weekly.keep_one_ahead(timezone.now())
    assert Event.objects.get(ended_at=None).starts_at == first.starts_at + timedelta(days=7)
    done(chief, "weekly-event", **plan | {"time": ""}), weekly.keep_one_ahead(timezone.now())
    assert "Saturday open" not in client.get("/").text


def test_one_that_never_begins_is_forgotten(host, clock):
    event_of(host)
    for days, kept in ((29, 1), (2, 0)):
        clock.shift(timedelta(days=days)), running.forget_unused_events(timezone.now())
        assert Event.objects.count() == kept


def test_somebody_who_is_removed_from_the_club_leaves_its_tournament(host, cast):
    club = club_of(host, *cast)
    event, _players = online(host, cast, begin=False, club=club)
    change(club, host, "remove", cast[0]), running.withdraw_those_removed(timezone.now())
    assert not event.players.filter(user=cast[0]).exists() and told(cast[0])[-1] == "event_removed"
    assert told(cast[1])[-1] == "event_partner"


def test_one_table_alone_is_decided_by_points_and_not_by_shared_deals(host):
    event, _players = online(host, 4, shared_deals="on")
    assert not event.shared_deals and "not shared" in get(event, None, "log/").text


def test_a_damaged_tournament_holds_up_no_other(host, clock, caplog):
    damaged, sound = (online(host, 6, name=name)[0] for name in ("Damaged", "Sound"))
    for event in (damaged, sound):
        give(event, host, tables_of(event)[0], (1, 0))
    Fixture.objects.filter(round__event=damaged).update(sides=[[99]])
    pause_ends(sound, clock)
    assert len(sheet_of(sound).rounds) == 2 and f"{damaged.pk} cannot go on" in caplog.text
