"""Signing in, deletion, bans and moderation, in the middle of a tournament."""

import json

import pytest

from accounts.models import User
from games.models import Case, Event, Participant, Scorepad
from tests.accounts.test_move_links import link_for
from tests.accounts.test_sign_in import PASSWORD, sign_in, sign_up
from tests.support.events import (
    card_of,
    enter,
    event_of,
    get,
    give,
    online,
    pause_ends,
    play_table,
    post,
    room_of,
    seated,
    sheet_of,
    sit_down,
    sweep,
    tables_of,
    told,
    with_cards,
)
from tests.support.staff import done, moderator
from tests.support.tables import account, client_of, guest, look, wait
from tests.support.words import words

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("clock")]


@pytest.fixture
def host():
    return guest("Host")


def sign_in_as_the_guest(user, handle):
    phone = client_of(user)
    assert sign_in(phone, handle).url.startswith("/accounts/is-this-you/")
    phone.post("/accounts/is-this-you/", {"answer": "yes"})
    return phone


def test_a_guest_who_signs_up_in_mid_match_keeps_their_place_and_their_desk(cast, clock):
    event, _players = online(cast[0], cast)
    sit_down(table := tables_of(event)[0], clock)
    sign_up(client_of(cast[0]), "alia_k")
    alia = User.objects.get(username="alia_k")
    assert alia in seated(table) and get(event, alia, "desk/").status_code == 200
    play_table(table, clock)
    assert "score" in tables_of(event)[0].result and event.players.get(user=alia).state == "here"


def test_signing_in_gives_nobody_two_places_or_a_look_at_another_tables_deals(host, clock):
    esha = account("Esha", password=PASSWORD)
    event, _players = online(host, [esha, *map(guest, "BCDEFGH")], shared_deals="on")
    theirs, own = sorted(tables_of(event), key=lambda table: esha in seated(table))
    borrowed = seated(theirs)[0]
    match = play_table(theirs, clock)
    assert client_of(esha).post(link_for(client_of(borrowed), "/")).status_code == 409
    phone = sign_in_as_the_guest(borrowed, "Esha")
    assert event.players.filter(user=esha).count() == 1 and "event_guest_lost" in told(esha) and esha in seated(own)
    assert [phone.get(each.get_absolute_url()).status_code for each in (match, match.room)] == [403, 403]


def test_a_borrower_does_not_take_on_the_guests_removal(host, cast):
    event, esha = event_of(host, where="online"), account("Esha", password=PASSWORD)
    enter(event, cast[0]), post(event, host, "people/", do=f"remove {event.entrants.get().pk}")
    sign_in_as_the_guest(cast[0], "Esha")
    enter(event, esha)


@pytest.mark.parametrize("how", ["deleted", "banned"])
def test_a_partner_plays_on_and_a_pair_that_has_gone_forfeits(host, clock, how):
    event, _players = online(host, 6)
    room, people, staff = sit_down(table := tables_of(event)[0], clock), seated(table), moderator()

    def go(user):
        client_of(user).post("/accounts/delete/") if how == "deleted" else done(staff, "ban", user, length=24)
        sweep()

    go(people[0])
    assert look(room).running and look(room).seats[0].user_id is None
    go(people[2])
    assert tables_of(event)[0].result == {"forfeit": [0]} and not look(room).running
    while not sheet_of(event).event.ended_at:
        for each in tables_of(event):
            assert not each.is_open or give(event, host, each, (1, 0))
        pause_ends(event, clock)
    assert [each.forfeit != frozenset() for each in sheet_of(event).results.tables].count(True) == 2
    assert (people[0].name in words(get(event, None)) + words(get(event, None, "log/"))) == (how == "banned")


def test_being_absent_is_not_walking_out_of_a_ranked_match(host, clock):
    event, players = online(host, 4)
    wait(room_of(tables_of(event)[0]), clock, 121), sweep()
    assert Participant.objects.filter(left=True, ranked=False).count() == 4
    assert tables_of(event)[0].result == {"forfeit": [0, 1]} and not players[0].sanctions.exists()


def test_what_only_a_deleted_organiser_could_run_goes_with_them(host):
    with_cards(host)
    waiting, [alia, _bilal] = online(host, 2, begin=False, name="Waiting")
    running, _players = online(host, 4, name="Running")
    client_of(host).post("/accounts/delete/")
    assert list(Event.objects.all()) == [running] and told(alia)[-1] == "event_deleted"
    assert get(waiting, None).status_code == 404


def test_the_download_has_what_they_entered_and_organised(host, cast):
    with_cards(host), online(cast[0], [host, *cast[1:]], name="Online Cup")
    data = json.loads(client_of(host).post("/accounts/download/").getvalue())
    assert [each["name"] for each in data["tournaments"]] == ["Online Cup"]
    assert len(data["tournaments_organised"][0]["record"]["entrants"]) == 4 and data["tournament_changes"]


def test_a_report_lands_on_the_organiser_and_a_moderator_resets_every_copy_of_the_names(host, cast):
    event, staff = with_cards(host, name="Rude Cup"), moderator()
    post(event, cast[0], card_of(event, 1), fixture=tables_of(event)[0].pk, do="scorepad")
    client_of(cast[0]).post(f"/report/events/{event.pk}/", {"note": "Rude"})
    page = client_of(staff).get(f"/admin/games/case/{Case.objects.get(user=host).pk}/change/").text
    assert "Rude Cup · Alia" in page and f"/admin/do/reset-event/{event.pk}/" in page
    done(staff, "reset-event", event, players_too="on")
    shown = get(event, None).text + get(event, None, "log/").text + str(Scorepad.objects.get())
    assert "Rude Cup" not in shown and "Bilal" not in shown and told(host) == ["event_reset"]


def test_a_moderator_calls_it_off_and_its_tables_stop(host, clock):
    event, players = online(host, 4)
    room = sit_down(tables_of(event)[0], clock)
    done(moderator(), "call-off-event", event)
    sweep()
    assert not look(room).running and told(players[0]) == told(host) == ["event_off"]
    assert "called off" in get(event, None).text and not event.players.filter(has_title=True).exists()
