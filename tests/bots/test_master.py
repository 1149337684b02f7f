"""Master's choices, its budget and its appraisals."""

import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from itertools import count
from random import Random

import pytest

from games.bots import Budget, appraise, choose
from games.rules import DECK, IllegalAction, Round
from games.rules.cards import beats, best_card
from tests.bots.positions import CLASSIC, DOUBLE_SIR, HIDDEN_RUNG, KARACHI, position, random_turns

SURE_SWEEP = "AH KH QH JH TH 9H 8H AS KS AD KD AC KC"
TO_LEAD = position(0, "AH 9H 5H 2H KS 8S 3S QD 9D 5D JC 6C 2C", "call:H")
# The caller has drawn two rounds of trumps and cashed four spades, and leads the top diamond.
SIX_TO_NONE = "call:H AH 2H 3H 4H / KH 5H 6H 7H / AS 2S 3S 4S / KS 5S 6S 7S / QS 8S 9S 2C / JS TS 3C 4C"


def master_plays(*written, **more):
    """Everything it chooses over several seeds, with the smallest budget and with a fair one."""
    view = position(*written, **more)
    return {choose("master", view, Random(seed), budget=Budget(n)) for seed in range(5) for n in (1, 400)}


def test_it_does_not_cut_its_partners_ace():
    assert not master_plays(2, "9H 4H 2H KD 9D 8D 5D 3D QC 9C 8C 7C 2C", "call:H AS 3S") & {"9H", "4H", "2H"}


def test_last_to_play_it_does_not_overtake_its_partner():
    assert master_plays(3, "AS 9S 3S 9H 4H 2H 9D 8D 5D 3D 9C 8C 2C", "call:H 4S KS 5S") == {"3S"}


def test_last_to_play_it_wins_as_cheaply_as_it_can():
    assert master_plays(3, "AS JS 3S 9H 4H 2H 9D 8D 5D 3D 9C 8C 2C", "call:H 4S 5S 9S") == {"JS"}


def test_when_the_round_is_won_whatever_it_plays_it_keeps_its_ace_and_leaves_its_partners_winner():
    # Its trumps are the best left, so no discard can cost the seventh trick.
    assert master_plays(2, "QH JH AC 9C 8C 7C 5C", f"{SIX_TO_NONE} / AD 2D") == {"5C"}


def test_when_the_round_is_lost_whatever_it_plays_it_keeps_its_ace():
    assert master_plays(3, "AC 9C 8C 5C 9D 8D 3D", f"{SIX_TO_NONE} / QH 8H 9H") <= {"5C", "3D"}


def test_last_to_play_it_never_cuts_its_partner_for_nothing_in_a_decided_round():
    rng, decided = Random(5), 0
    for _ in range(300):
        round = Round.start(CLASSIC, 0, rng.sample(DECK, 52))
        while (seat := round.board.turn) is not None:
            view, cards, trump = round.view(seat), round.board.cards, round.board.trump
            if len(cards) == 3 and best_card(cards, trump) == cards[1] and len(view.hand) < 6:
                spare = [card for card in view.legal if not beats(card, cards[1], trump)]
                if spare and {p.loss for p in appraise(view, rng, Budget(512)).prospects.values()} == {0}:
                    decided += len(spare) < len(view.legal)
                    assert choose("master", view, rng, budget=Budget(32)) in spare
            round = round.after(choose("easy", view, rng))
    assert decided > 10


def test_it_leads_a_run_of_honours_from_the_top():
    assert master_plays(0, SURE_SWEEP, "call:H") <= {"AH", "AS", "AD", "AC"}


def test_it_calls_its_long_suit():
    assert master_plays(0, "AD KD 9D 5D 3C") == {"call:D"}


def test_it_asks_for_a_redeal_with_five_low_cards():
    assert choose("master", position(0, "6S 4S 3H 2D 5C", rules=KARACHI), Random(0)) == "redeal"


def test_it_does_not_leave_a_strong_suit_for_teharvi():
    assert master_plays(0, "AS KS 9S 4S 2D", rules=KARACHI) == {"call:S"}


def test_it_sets_the_hidden_rung_in_its_long_suit():
    assert master_plays(1, "9H 4H 2H AD KD JD 8D 7D 5D 3D 9C 8C 2C", "4S", HIDDEN_RUNG) == {"3D"}


def test_it_takes_a_pile_that_wins_the_round():
    # With a trick fewer it may rightly wait: six tricks win nothing, and the Ace would be gone.
    actions = "call:H 5S 6S KS 7S / 2S 3S 4S AS / 2D AD 3D 4D / 2C 3C 4C AC / 5D KD 6D 7D / 5C 6C 7C KC"
    assert master_plays(1, "AH 9H 2H 9D 8D 9C 8C", actions, DOUBLE_SIR) == {"AH"}


def test_it_declares_bayasi_only_when_it_may_and_the_points_are_needed():
    assert master_plays(0, SURE_SWEEP, "call:H", KARACHI) == {"bayasi"}
    assert "bayasi" not in master_plays(0, SURE_SWEEP, "call:H", KARACHI, score=[49, 0])
    assert "bayasi" not in master_plays(0, "AH KH QH 9H 8H 7H AS 4S 3S KD 2D AC 5C", "call:H", KARACHI)
    view = position(0, SURE_SWEEP, "call:H", KARACHI)
    assert choose("master", view, Random(0), may_declare=False) in view.hand


def test_it_stops_as_soon_as_its_time_is_up():
    asked = count(1)
    assert appraise(TO_LEAD, Random(0), Budget(expired=lambda: next(asked) == 3)).samples < 300
    assert next(asked) == 4
    assert choose("master", TO_LEAD, Random(0), budget=Budget(expired=lambda: True)) in TO_LEAD.legal


def test_searches_on_several_threads_do_not_disturb_each_other():
    def think(seed):
        return appraise(TO_LEAD, Random(seed), Budget(200))

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(think, range(8))) == [think(seed) for seed in range(8)]


def test_an_appraisal_covers_every_legal_action():
    rng = Random(6)
    for _ in range(15):
        for seat, round in random_turns(rng):
            appraisal = appraise(round.view(seat), rng, Budget(1))
            best = appraisal.prospects[appraisal.best]
            assert tuple(appraisal.prospects) == round.legal
            assert (best.loss, best.error) == (0, 0)
            for prospect in appraisal.prospects.values():
                assert 0 <= prospect.win_chance <= 1
                assert prospect.loss == pytest.approx(best.points - prospect.points)


def test_an_appraisal_tells_a_blunder_from_noise():
    view = position(3, "AS JS 3S 2S 9H 4H 2H AD 8D 5D KC 8C 2C", "call:H 4S 5S 9S")
    appraisal = appraise(view, Random(0), Budget(1000))
    ducked = appraisal.prospects["2S"]
    assert appraisal.best == "JS"
    assert ducked.loss > 3 * ducked.error > 0
    assert ducked.win_chance < appraisal.win_chance
    assert appraisal.prospects["3S"] == ducked


def test_a_sure_court_is_appraised_at_its_points():
    appraisal = appraise(position(0, SURE_SWEEP, "call:H"), Random(0), Budget(100))
    assert (appraisal.win_chance, appraisal.prospects["AH"].points) == (1, 2)


def test_there_is_no_appraisal_out_of_turn():
    with pytest.raises(IllegalAction, match="turn"):
        appraise(replace(TO_LEAD, seat=1), Random(0))


def test_numba_waits_for_load_master_which_leaves_nothing_to_compile():
    script = """
import sys
from random import Random
from games.bots import Budget, choose, load_master
from tests.bots.positions import random_turns
assert not {"numba", "numpy"} & set(sys.modules)
load_master()
from numba.core.event import install_recorder
rng = Random(7)
with install_recorder("numba:compiler_lock") as compiled:
    for _ in range(20):
        for seat, round in random_turns(rng):
            choose("master", round.view(seat), rng, budget=Budget(1))
assert not compiled.buffer
"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
