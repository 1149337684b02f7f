import random
from datetime import timedelta
from random import Random

import pytest
from django.utils import timezone
from hypothesis import given
from hypothesis import strategies as st

from games.models import Scorepad
from games.rules import DECK, Outcome, Round, Standing, settle
from games.rules.board import COURTS
from games.scorepad import pads, scoring
from tests.bots.positions import one_sided
from tests.support.clubs import club_of, enter, pad_of, tap
from tests.support.strategies import random_rules
from tests.support.tables import ONE_ROUND, client_of
from tests.support.words import has_word, words

WAYS = {
    Outcome.BAYASI: scoring.BAYASI,
    Outcome.FAILED_BAYASI: scoring.BROKE_BAYASI,
    Outcome.SWEEP: scoring.SWEEP,
    Outcome.FAILED_SWEEP: scoring.STOPPED_SWEEP,
}


def played(rules, caller, rng):
    """A third of the decks are nearly sorted, so that one team often takes everything."""
    deck = sorted(DECK, key=lambda card: card[0]) if rng.random() < 0.3 else rng.sample(DECK, len(DECK))
    round = Round.start(rules, caller, one_sided(rng) if rules.play_on != "off" else deck)
    while round.legal:
        round = round.after(rng.choice(round.legal), rng.sample(DECK, len(DECK)))
    return round.board


@given(st.integers(0, 2**32).map(random.Random))
def test_fed_the_results_of_a_played_match_it_gives_the_same_score_and_callers(rng):
    rules, standing, taps = random_rules(rng, most_points=3), Standing(0), []
    while standing.winner(rules) is None:
        result = settle(standing, played(rules, standing.caller, rng))
        taps.append([result.winner, WAYS.get(result.outcome, "court" if result.outcome in COURTS else "round")])
        last = scoring.scored(rules, taps)[-1]
        assert (last.caller, last.score.standing, last.score.outcome) == (
            standing.caller,
            result.standing,
            result.outcome,
        )
        standing = result.standing


def test_it_says_who_deals_and_calls_next_and_why(cast, client):
    page = words(client.get(pad_of(cast[0], "0 round", "1 round").get_absolute_url()))
    assert "Alia deals, and Bilal calls." in page and "passes" in page
    assert not has_word("Undo", page)


def test_a_tap_sent_twice_counts_once_and_only_the_scorer_may_tap(cast):
    pad = pad_of(cast[0], rules=ONE_ROUND)
    for what, tap_id in (("0 round", "a"), ("0 round", "a"), ("undo", "b"), ("1 court", "c"), ("undo", "b")):
        assert tap(pad, cast[0], what, tap_id).status_code == 302
    assert "already over" in tap(pad, cast[0], "0 round").text
    assert "not a result" in tap(pad, cast[0], "0 bayasi").text
    assert tap(pad, cast[1], "undo").status_code == 403
    assert Scorepad.objects.get().rounds == [[1, "court"]]


@pytest.mark.parametrize("end", ["time", "deletion"])
def test_only_a_pad_in_a_ledger_is_kept(cast, end):
    kept, _other = pad_of(cast[0], "0 round"), pad_of(cast[0])
    enter(club_of(*cast), kept, cast[0], cast)
    if end == "time":
        pads.forget_old_scorepads(timezone.now() + timedelta(days=91))
    else:
        client_of(cast[0]).post("/accounts/delete/")
    assert Scorepad.objects.get() == kept


def send(pad, user, what, tap_id, **about):
    return client_of(user).post(f"/scorepad/{pad.pk}/tap/", {"do": what, "tap": tap_id} | about)


def test_two_phones_that_enter_one_round_count_it_once_and_a_different_result_is_refused(cast):
    pad = pad_of(cast[0], "0 round")
    assert [send(pad, cast[0], "1 round", phone, round=2).status_code for phone in "ab"] == [302, 302]
    assert "round 2 did not count" in send(pad, cast[0], "0 court", "c", round=2).text
    assert "round 4 did not count" in send(pad, cast[0], "0 court", "d", round=4).text
    assert Scorepad.objects.get().rounds == [[0, "round"], [1, "round"]]


@pytest.mark.parametrize(
    "about",
    [
        {"round": 4},
        {"round": 2, "was": "0 court"},
        {"round": 3, "was": "1 round"},
        {"round": 3, "was": "0 round", "undoes": "refused"},
    ],
    ids=["a round that was never entered", "an earlier round", "another result", "a tap that never counted"],
)
def test_an_undo_takes_back_only_the_round_that_it_is_about(cast, about):
    pad = pad_of(cast[0], "0 court", "0 court", "0 round")
    send(pad, cast[0], "undo", "a", **about)
    assert len(Scorepad.objects.get().rounds) == 3
    for phone in "bc":
        send(pad, cast[0], "undo", phone, round=3, was="0 round")
    assert len(Scorepad.objects.get().rounds) == 2


@pytest.mark.parametrize("seed", range(30))
def test_the_table_that_a_page_looks_scores_up_in_agrees_with_the_scoring(seed):
    rng = Random(seed)
    rules = random_rules(rng)
    steps = scoring.steps(rules)
    state = next(iter(steps))
    taps = [
        [int(rng.random() < 0.1), rng.choice([*scoring.ways_to_win(rules), *["round"] * 20])] for _round in range(40)
    ]
    for each, round in zip(taps, scoring.scored(rules, taps), strict=True):
        state, score = steps[state][scoring.as_tapped(each)]
        assert (score.points, score.standing.caller) == (round.score.points, round.score.standing.caller)
