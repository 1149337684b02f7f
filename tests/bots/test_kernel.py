"""Master's kernel, held to the rules engine under any options."""

from collections import Counter
from itertools import combinations
from random import Random

import numpy as np
import pytest

from games.bots.master import state as at
from games.bots.master.beliefs import beliefs
from games.bots.master.deals import WAYS, count_deals, deal_unseen
from games.bots.master.encoding import BIT, CARD_AT, CHOICE, MOVE, bits, knowledge, new_dice
from games.bots.master.fit.__main__ import TABLES
from games.bots.master.fit.club import fit_club
from games.bots.master.fit.expert import fit_expert
from games.bots.master.inference import BEFORE, NOW, ODDS, begin_walk, walk
from games.bots.master.native import NEURONS
from games.bots.master.policy import ROWS, SHEET, describe
from games.bots.master.rollouts import RESULTS_PER_ENDING
from games.bots.master.trials import stakes
from games.bots.master.turns import favourite
from games.bots.master.weights import styles_for
from games.bots.plain_ranks import in_plain_ranks, real
from games.bots.smart import smart
from games.rules import DECK, SEATS, SUITS, Round, Rules, Standing, settle
from games.rules.cards import is_card
from tests.bots.positions import KARACHI, position, random_turns


def turns_of_play(rng, rounds, sealed=(False, True), orders=False):
    """With `orders`, also rounds without a trump, which the kernel must be given in plain ranks."""
    turns = (turn for _ in range(rounds) for turn in random_turns(rng))
    turns = ((seat, round) for seat, round in turns if orders or not round.board.order)
    return ((seat, r) for seat, r in turns if not r.board.calling and (r.board.rules.trump == "sealed") in sealed)


def test_the_kernel_plays_and_scores_as_the_rules_engine_does():
    rng, outcomes, orders, moves = Random(1), set(), set(), MOVE | CHOICE
    for seat, round in turns_of_play(rng, 500, orders=True):
        order = round.board.order
        view = in_plain_ranks(round.view(seat)) if order else round.view(seat)
        orders.add(order)
        state, cards = knowledge(view).state, [action for action in view.legal if is_card(action)]
        if not view.board.choosing:
            assert at.legal(state, bits(view.hand)) == bits(cards)
            assert at.may_open(state, bits(view.hand)) == ("open" in view.legal)

        card = rng.choice([action for action in view.legal if action in moves])
        if view.board.sealed:
            state[at.SEALED_CARD] = bits([round.sealed])
        at.play(state, moves[card])
        board = round.after(real(card, order) if order else card).board
        assert tuple(state[at.TAKEN : at.TAKEN + 2]) == board.taken
        if order:
            assert state[at.TRUMP] == at.NEVER_A_TRUMP
        elif not state[at.SEALED]:
            assert state[at.TRUMP] == (SUITS.index(board.trump) if board.trump else at.NO_TRUMP)
        if board.choosing:
            # Unless it is told to play on, the kernel has stopped.
            assert (state[at.ENDING], state[at.TURN]) == (at.COURT + board.turn % 2, board.turn)
        elif board.ending is None:
            assert (state[at.ENDING], state[at.TURN]) == (at.PLAYING, board.turn)
        else:
            result = settle(Standing(board.caller), board)
            points = stakes(view, result.winner)[state[at.ENDING] * RESULTS_PER_ENDING]
            assert points == (result.points if board.rules.deals else min(result.points, board.rules.target))
            outcomes.add(result.outcome)
    assert outcomes >= {"win", "defence", "court", "goon_court", "failed_bayasi", "sweep", "failed_sweep"}
    assert orders == {None, "saras", "naras", "taknaras"}


def test_thirteen_tricks_make_a_bayasi():
    tricks = " / ".join(f"{rank}H {rank}S {rank}D {rank}C" for rank in "23456789TJQK")
    view = position(3, "AC", f"call:H bayasi {tricks} / AH AS AD", KARACHI, open_hand="")
    state = knowledge(view).state
    at.play(state, BIT["AC"])
    assert state[at.ENDING] == at.BAYASI_MADE


def first_odds(view, known, hands, styles, sheet):
    odds = np.zeros(ODDS)
    odds[BEFORE] = beliefs(view)
    begin_walk(known.state, known.history, known.chooser, hands, odds, styles, sheet)
    return odds


def imagined(view, deals, steps):
    known, ways, dice = knowledge(view), np.zeros(WAYS), new_dice(Random(0))
    styles, sheet = styles_for(view.board.rules.collect), np.zeros(SHEET, np.int64)
    count_deals(known.state, ways)
    for _ in range(deals):
        hands = np.zeros(4, np.int64)
        deal_unseen(known.state, ways, hands, dice)
        odds = first_odds(view, known, hands, styles, sheet)
        walk(known.state, known.history, known.chooser, hands, odds, steps, styles, sheet, dice)
        yield tuple(hands.tolist())


def test_imagined_hands_fit_all_that_the_seat_knows():
    for seat, round in turns_of_play(Random(2), 80, sealed=[False]):
        view, board = round.view(seat), round.board
        plays = [trick.plays for trick in board.tricks] + [board.plays]
        voids = {(who, trick[0][1][1]) for trick in plays for who, card in trick if card[1] != trick[0][1][1]}
        for hands in imagined(view, 2, steps=30):
            assert sum(hands) == sum(bits(round.hand(holder)) for holder in SEATS)
            assert [hand.bit_count() for hand in hands] == [board.cards_held(holder) for holder in SEATS]
            assert hands[seat] == bits(view.hand)
            assert not any(hands[who] & at.suit_cards(SUITS.index(suit)) for who, suit in voids)
            if view.open_hand is not None:
                assert hands[board.declarer] == bits(view.open_hand)
            if board.shown in round.hand(board.caller):
                assert hands[board.caller] & bits([board.shown])


def test_before_inference_every_deal_that_fits_is_as_likely_as_the_next():
    late = [
        (seat, round) for seat, round in turns_of_play(Random(3), 50, sealed=[False]) if len(round.board.tricks) == 11
    ]
    assert late
    for seat, round in late[:12]:
        fitting = set(deals_that_fit(round.view(seat)))
        dealt = Counter(imagined(round.view(seat), 100 * len(fitting), steps=0))
        assert set(dealt) == fitting
        assert 55 < min(dealt.values()) <= max(dealt.values()) < 145


def deals_that_fit(view):
    state = knowledge(view).state.tolist()

    def deals(seat, left):
        if seat == 4:
            yield ()
            return
        known = state[at.HAND + seat]
        allowed = [1 << bit for bit in BIT.values() if left >> bit & 1 and not state[at.VOIDS + seat] >> bit // 16 & 1]
        for cards in combinations(allowed, view.board.cards_held(seat) - known.bit_count()):
            yield from ((known + sum(cards), *rest) for rest in deals(seat + 1, left - sum(cards)))

    return deals(0, state[at.UNPLAYED] - sum(state[at.HAND : at.HAND + 4]))


def test_the_caller_is_expected_to_be_long_in_trumps():
    view = position(1, "9H 4H 3H 9S 8S 7S 9D 8D 7D 6D 9C 8C 7C", "call:H AC")
    hearts = np.mean(
        [[(hand & at.suit_cards(1)).bit_count() for hand in hands] for hands in imagined(view, 300, 60)], 0
    )
    assert hearts[0] > max(hearts[2], hearts[3]) + 0.5


def test_a_seat_that_let_a_trick_go_is_unlikely_but_not_certain_to_lack_the_ace():
    view = position(0, "9H 7H 4H 3H 8S 3S 9D 8D 7D 9C 8C 7C", "call:H KS 2S 4S 5S")
    holders = Counter(seat for hands in imagined(view, 1000, 60) for seat in SEATS if hands[seat] & bits(["AS"]))
    assert 0 < holders[3] < holders[2] / 2


def test_every_feature_names_a_row_of_the_weights():
    sheet = np.zeros(SHEET, np.int64)
    assert styles_for("single").shape == styles_for("double").shape == (2, ROWS, NEURONS)
    for seat, round in turns_of_play(Random(4), 60):
        state, hand = knowledge(round.view(seat)).state, bits(round.hand(seat))
        rows = sheet[: describe(state, hand, at.legal(state, hand), sheet)]
        assert ((rows > 0) & (rows < ROWS)).all()
        assert (np.diff(rows) > 0).all()


def test_a_seat_is_judged_a_club_player_or_an_expert_by_its_cards():
    rng, styles, sheet = Random(5), styles_for("single"), np.zeros(SHEET, np.int64)
    judged = {1: [], 3: []}
    for _ in range(30):
        round = Round.start(Rules(), 0, rng.sample(DECK, 52)).after("call:S")
        while len(round.board.tricks) < 6 or round.board.turn != 0:
            if round.board.ending:
                break
            view = round.view(round.board.turn)
            expert = CARD_AT[favourite(knowledge(view).state, styles[at.EXPERT], sheet)]
            round = round.after(smart(view, rng) if view.seat == 1 else expert)
        else:
            hands = np.array([bits(round.hand(seat)) for seat in SEATS])
            odds = first_odds(round.view(0), knowledge(round.view(0)), hands, styles, sheet)[NOW]
            for seat, chances_of_club in judged.items():
                chances_of_club.append(odds[seat, at.CLUB] / odds[seat].sum())
    assert np.mean(judged[1]) > 0.85 and np.mean(judged[3]) < 0.5


@pytest.mark.parametrize("fit", [fit_expert, fit_club])
@pytest.mark.parametrize("collect", TABLES)
def test_a_refit_repeats_itself_with_a_seed_and_moves_with_each_step(collect, fit):
    first, again, longer = (fit(TABLES[collect], steps, Random(0)) for steps in (2, 2, 3))
    assert np.isfinite(first).all()
    assert np.array_equal(first, again)
    assert not np.array_equal(first, longer)
