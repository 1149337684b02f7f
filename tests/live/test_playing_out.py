"""Claims, and “Finish this round for me”, at a live table."""

from dataclasses import replace
from itertools import product
from random import Random

import pytest

from courtpiece_site.core.refusals import Forbidden, Refused
from games.coach import analysis
from games.coach.summary import real_choices
from games.daily import comparison
from games.display.lineup import Lineup
from games.history.records import record_of
from games.live import presence, publishing
from games.live.clocks import hold_seat
from games.live.consumer import fragments
from games.live.editing import editing
from games.live.errors import Stale
from games.live.tasks import attend
from games.models import Kind, Round
from games.rules import DECK, PRESETS
from games.rules.cards import of_suit
from games.rules.record import check_record
from tests.support.claims import SEVEN_SURE, claim_the_rest, deck_with
from tests.support.daily import made_day
from tests.support.tables import (
    CLASSIC,
    ONE_ROUND,
    client_of,
    come_online,
    dealt,
    guest,
    join,
    look,
    page_of,
    solo,
    tell,
    wait,
)

WEAK = "2S 3S 4S 5S 2H 3H 4H 2D 3D 4D 2C 3C 4C"
OFFER = 'value="claim"'


def on_lead(people, hand=SEVEN_SURE, rules=CLASSIC, call="call:S", **columns):
    room = dealt(people, rules, caller=0, rounds=[(deck_with(hand), [call])], **columns)
    come_online(room, *people)
    return room


def plays_of(room):
    return [play for trick in look(room).match.current_round.tricks.all() for play in trick.plays]


def test_only_the_leader_is_offered_a_claim_and_then_everybody_sees_it_with_the_hand(cast):
    room, watcher = on_lead(cast, watchers_allowed=True), guest("Esha")
    join(room, watcher, "watcher")
    assert [OFFER in page_of(room, user) for user in (*cast, watcher)] == [True, False, False, False, False]

    claim_the_rest(room, cast[0])

    assert look(room).round.board.taken == (7, 0)
    assert {play["by"] for play in plays_of(room)} == {"claim"}
    for user in (cast[1], watcher):
        shown = page_of(room, user).split('id="playout"')[1].split("</div>")[0]
        assert "Alia claimed the rest." in shown
        assert {card for card in DECK if f'data-card="{card}"' in shown} == set(SEVEN_SURE.split())


def test_a_claim_that_the_seat_cannot_prove_is_refused_even_if_the_cards_lie_well(cast):
    room = on_lead(cast, "AS KS QS JS TS 9S AH KH QH AD KD AC KC")
    assert all(len(of_suit(look(room).round.hand(seat), "S")) < 7 for seat in (1, 2, 3))
    assert OFFER not in page_of(room, cast[0])
    for user in cast[:2]:
        with pytest.raises(Refused, match="cannot claim"):
            tell(room, user, "claim")
    assert look(room).round.actions == ("call:S",)


def test_once_a_claim_is_made_neither_a_second_tap_nor_a_card_from_another_tab_counts(cast):
    room = on_lead(cast)
    tell(room, cast[0], "claim")
    for message in ({"do": "claim"}, {"action": "2H"}):
        with pytest.raises(Stale):
            tell(room, cast[0], **message)
    attend(room.pk)
    assert look(room).match.score == (2, 0)


@pytest.mark.parametrize("why_not", ["held", "paused"])
def test_there_is_no_claim_from_a_held_seat_or_during_a_pause(cast, why_not):
    room = on_lead(cast)
    with editing(room.pk) as table:
        hold_seat(table, table.seats[0]) if why_not == "held" else setattr(table.match, "paused_at", table.now)
    assert OFFER not in page_of(room, cast[0])
    with pytest.raises(Refused, match="cannot claim"):
        tell(room, cast[0], "claim")


def test_a_sealed_claim_opens_the_card_and_leaves_an_ordinary_record_and_replay(cast):
    room = on_lead(cast, rules=replace(ONE_ROUND, trump="sealed"), call="seal:AS")
    claim_the_rest(room, cast[0])
    match = look(room).match
    assert match.current_round.actions.split()[:3] == ["seal:AS", "open", "AS"]
    assert page_of(room, cast[1]).split('id="playout"')[1].split("</div>")[0].count("data-card") == 13
    # The deck was set by hand, so it is not the shuffle's.
    check_record({name: value for name, value in record_of(match).items() if name != "shuffle"})
    replay = f"/matches/{match.pk}/rounds/1/?step="
    assert ["claimed the rest" in client_of(cast[1]).get(f"{replay}{step}").text for step in (0, 1)] == [False, True]


def test_a_review_counts_claimed_cards_as_nobodys_choices(cast, monkeypatch):
    room = on_lead(cast, rules=replace(ONE_ROUND, trump="sealed"), call="seal:AS")
    claim_the_rest(room, cast[0])
    match = look(room).match
    always_marked = analysis.Verdict(type("Appraisal", (), {"win_chance": 0.5}), 1, 1, {"points": 1})
    monkeypatch.setattr(analysis, "judge", lambda *args: always_marked)

    review = analysis.review_round(match.current_round, match.rules, Random(0))
    Round.objects.update(review=review)

    assert [lesson["step"] for lesson in review["lessons"]] == [0]
    assert [choice.step for choice in real_choices(Lineup.of(match))] == [0]


def test_a_daily_deal_does_not_call_claimed_cards_a_difference_in_play(db):
    deal = made_day(deals=1).deals.get()
    theirs = deal.computers[comparison.best_level(deal)]["actions"].split()
    deck = deal.day.shuffler(deal.shuffle).deck(0)
    round = comparison.Round.replay(CLASSIC, deal.caller, [deck], theirs[:5])
    own = [*theirs[:5], next(card for card in round.legal if card != theirs[5])]
    assert "first differs in trick 2" in comparison.compare(deal, own).parting
    assert "then claimed the rest" in comparison.compare(deal, own, claimed_at=5).parting


@pytest.mark.parametrize("preset", ["classic", "double_sir"])
def test_each_message_for_a_claim_fits_in_3_kb(preset, db, clock, monkeypatch, django_capture_on_commit_callbacks):
    people, events = [guest("मोहम्मद अब्दुल्ला") for _seat in range(4)], []
    room = on_lead(people, " ".join(of_suit(DECK, "S")), PRESETS[preset].rules, clock=60)
    for user in people:
        presence.arrive(room.pk, user.pk, str(user.pk), "hi")
    table = look(room)
    pages = {str(user.pk): publishing.draw_for(table, table.members[user.pk]) for user in people}
    monkeypatch.setattr(publishing, "broadcast", lambda group, event: events.append(event))
    with django_capture_on_commit_callbacks(execute=True):
        tell(room, people[0], "claim")
    with django_capture_on_commit_callbacks(execute=True):
        attend(room.pk)
    assert look(room).round.board.ending
    for event, (user_id, page) in product(events, pages.items()):
        changed = {name: html for name, html in event["parts"][user_id].items() if page[name] != html}
        page |= changed
        assert len(fragments(changed).encode()) <= 3072


@pytest.mark.parametrize("preset", ["classic", "band_rung", "karachi"])
def test_finishing_plays_the_round_out_at_once_and_only_that_round(cast, clock, preset):
    call = "seal:2S" if preset == "band_rung" else "call:S"
    room = on_lead(cast[:1], WEAK, replace(PRESETS[preset].rules, target=200), call, kind=Kind.SOLO)
    tell(room, cast[0], "finish 1", seq=0)
    with pytest.raises(Stale):
        tell(room, cast[0], "finish 1")
    wait(room, clock, 0)

    board = look(room).round.board
    assert board.ending
    assert board.declarer != 0
    assert {play["by"] for play in plays_of(room)} == {"computer"}
    assert "The computer finished this round, from trick 1." in page_of(room, cast[0])
    tell(room, cast[0], "continue")
    wait(room, clock, 60)
    with pytest.raises(Stale):
        tell(room, cast[0], "finish 1")
    assert look(room).turn.number == 0


def test_finishing_does_not_throw_away_a_court_that_could_be_claimed(cast, clock):
    room = on_lead(cast[:1], kind=Kind.SOLO)
    tell(room, cast[0], "finish 1")
    wait(room, clock, 0)
    assert look(room).round.board.taken == (7, 0)


def test_a_round_is_not_finished_before_the_call_or_in_a_lesson(cast):
    room = solo(cast[0], caller=0)
    assert "Finish this round" not in page_of(room, cast[0])
    with pytest.raises(Stale):
        tell(room, cast[0], "finish 1")
    with editing(room.pk) as table:
        table.room.kind = Kind.LESSON
    with pytest.raises(Forbidden):
        tell(room, cast[0], "finish 1")
