"""The computer players with a sealed trump."""

from random import Random

import numpy as np
import pytest

from games.bots import Budget, choose
from games.bots.master import state as at
from games.bots.master.deals import WAYS
from games.bots.master.encoding import BIT, CARD_AT, bits, knowledge, new_dice
from games.bots.master.face_down import FIRST_DOWN, PLACES, SEALED_PLACE, first_deal
from games.bots.master.inference import walk
from games.bots.master.policy import SHEET
from games.bots.master.turns import favourite
from games.bots.master.weights import styles_for
from games.rules import DECK, SEATS, SUITS, Round, RulesError
from tests.bots.positions import BAND_RUNG, position
from tests.bots.test_kernel import first_odds

STYLES, SCRATCH = styles_for("band"), np.zeros(SHEET, np.int64)
NO_SPADES = "AH KH 7H 3H KD 9D 6D 2D QC 8C 5C 3C 2C"


def turns(rng, rounds):
    """Seats seldom open here, so that many cards go face down."""
    for _round in range(rounds):
        round = Round.start(BAND_RUNG, 0, rng.sample(DECK, 52))
        round = round.after(round.legal[0])
        while (seat := round.board.turn) is not None:
            yield seat, round
            cards = [action for action in round.legal if action != "open"]
            round = round.after(rng.choice(cards if cards and rng.random() < 0.8 else round.legal))


def imagined(view, dice, steps=20):
    known, hands = knowledge(view), np.zeros(PLACES, np.int64)
    first_deal(known.state, np.zeros(WAYS), known.state.copy(), hands, dice)
    odds = first_odds(view, known, hands, STYLES, SCRATCH)
    walk(known.state, known.history, known.chooser, hands, odds, steps, STYLES, SCRATCH, dice)
    return hands.tolist()


def test_imagined_deals_hold_the_sealed_and_face_down_cards_and_could_have_been_played():
    rng, unseen_down = Random(0), 0
    for seat, round in turns(rng, 25):
        view, board = round.view(seat), round.board
        deal = imagined(view, new_dice(rng))
        cards = [[card for card in DECK if place >> BIT[card] & 1] for place in deal]
        sealed = cards[SEALED_PLACE][0] if board.sealed else board.shown
        down = list(view.face_down) or [card for place in cards[FIRST_DOWN:] for card in place]
        unseen_down += seat != 0 and len(down)
        assert cards[seat] == list(view.hand)

        # The round that Master has imagined, played by the engine, looks the same from this seat.
        hidden = iter(down)
        actions = [f"seal:{sealed}", *(next(hidden) if each == "??" else each for each in board.actions[1:])]
        hands = [[*cards[each], *(card for card in board.played_by(each) if card != "??")] for each in SEATS]
        hands[0] = list(dict.fromkeys([sealed, *hands[0], *down]))
        deck = [card for part in (slice(5), slice(5, 9), slice(9, 13)) for hand in hands for card in hand[part]]
        assert Round.replay(BAND_RUNG, 0, [deck], actions).view(seat) == view
    assert unseen_down > 100


def test_every_suit_is_imagined_as_the_trump():
    view, dice = position(1, NO_SPADES, "seal AS", BAND_RUNG), new_dice(Random(0))
    assert {CARD_AT[imagined(view, dice)[SEALED_PLACE].bit_length() - 1][1] for _ in range(200)} == set(SUITS)


def test_in_a_play_out_only_the_caller_acts_on_the_sealed_card():
    caller_differed = False
    for seat, round in turns(Random(1), 25):
        if round.board.sealed:
            choices = set()
            for card in (round.sealed, *round.hand((seat + 1) % 4)):
                state = knowledge(round.view(seat)).state
                state[at.SEALED_CARD] = bits([card])
                choices.add(favourite(state, STYLES[at.EXPERT], SCRATCH))
            assert seat == 0 or len(choices) == 1
            caller_differed |= len(choices) > 1
    assert caller_differed


def test_smart_seals_the_smallest_of_its_long_suit_and_master_one_of_that_suit():
    view = position(0, "AD KD 9D 5D 3C", rules=BAND_RUNG)
    assert choose("smart", view, Random(0)) == "seal:5D"
    assert choose("master", view, Random(0)) in ("seal:5D", "seal:9D", "seal:KD", "seal:AD")


@pytest.mark.parametrize("level", ["smart", "master"])
def test_it_opens_when_a_cut_and_a_winner_would_take_a_large_pile(level):
    tricks = "seal 2D 3D 4D AD / 2C 3C AC 4C / 5D KD 6D 7D / 5C 6C 7C KC / 8D 9D TD QD / QC 8C 9C TC / JD"
    view = position(1, "AH KH 9H AS 4S 3S JC", tricks, BAND_RUNG)
    assert choose(level, view, Random(0), budget=Budget(2000)) == "open"


@pytest.mark.parametrize(
    ("seat", "hand", "actions", "more", "cause"),
    [
        (1, NO_SPADES, "seal:9S AS", {}, "only the caller knows this card"),
        (0, NO_SPADES[3:], "seal", {}, "must be named"),
        (0, NO_SPADES, "seal:AH", {}, "holds 12 cards now"),
        (1, NO_SPADES, "seal AS open", {}, "'shown' is missing"),
        (1, NO_SPADES, "seal AS", {"shown": "9S"}, "no sealed card opened"),
        (1, NO_SPADES, "seal AS open", {"shown": "AH"}, "must be the caller's"),
        (2, NO_SPADES, "seal AS ??", {}, "only a caller who cannot follow"),
        (1, NO_SPADES[3:], "seal 2H AH 4H 5H / 4D 5D 7D 4C", {}, "only the caller knows this card"),
    ],
)
def test_a_position_may_hold_only_what_its_seat_knows(seat, hand, actions, more, cause):
    with pytest.raises(RulesError, match=cause):
        position(seat, hand, actions, BAND_RUNG, **more)
