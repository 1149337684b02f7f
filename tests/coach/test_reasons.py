"""Each fact in a reason is true of the real cards, and none depends on a card that the seat cannot see."""

from dataclasses import replace
from functools import cache
from random import Random

import pytest

from games import bots
from games.coach.facts import fact_for
from games.coach.reasons import SENTENCES, reason_for
from games.learn.positions import Position
from games.rules import DECK, PRESETS, SEATS, SUITS, Round, partner_of, team_of
from games.rules.cards import ORDERS, beats, is_card, of_suit, rank_of, strength_of
from games.rules.claims import claim
from tests.bots.positions import one_sided

RULES = {name: preset.rules for name, preset in PRESETS.items()} | {
    "no trump": replace(PRESETS["hokm"].rules, no_trump_calls=True, play_on="free"),
    "no trump, with a pile": replace(PRESETS["double_sir_ace"].rules, no_trump_calls=True),
}


@cache
def turns(preset):
    rng, rules, found = Random(preset), RULES[preset], []
    for number in range(25):
        deck = one_sided(rng) if rules.play_on != "off" and number % 2 else rng.sample(DECK, 52)
        round, level = Round.start(rules, rng.randrange(4), deck), rng.choice(["easy", "smart"])
        while (seat := round.board.turn) is not None:
            found.append(round)
            round = round.after(bots.choose(level, round.view(seat), rng), rng.sample(DECK, 52))
    return found


def holder(board):
    return board.winning[0] if board.winning else board.tricks[-1].winner


def endings(round, number):
    """Trick `number` in every way that it can be finished."""
    if len(round.board.tricks) >= number:
        return [round.board.tricks[number - 1]]
    return [trick for action in round.legal if action != "bayasi" for trick in endings(round.after(action), number)]


def is_true(fact, round, action):
    board, seat = round.board, round.board.turn
    hand, partner, trump = round.hand(seat), partner_of(seat), round.view(seat).trump
    theirs = [card for other in SEATS if other != seat for card in round.hand(other)]
    cards, last = [each for each in round.legal if is_card(each)], len(board.cards) == 3
    lengths = sorted(len(of_suit(hand, suit)) for suit in SUITS if suit != fact.suit)
    own = of_suit(hand, fact.suit)

    def strength(card):
        return strength_of(card, board.order)

    def sweeps():
        """By the claim's own cards, whatever the others' lowest and highest cards do."""
        for pick in (0, -1):
            now = round.after(action)
            while (turn := now.board.turn) is not None:
                now = now.after(claim(now.view(seat))[0] if turn == seat else now.legal[pick])
            yield now.board.taken[team_of(seat)] == 13

    def takes(card):
        return holder(round.after(card).board) == seat

    def outcomes():
        return endings(round.after(action), board.trick_number)

    def is_top():
        return (
            fact.card == action and takes(action) and not any(beats(card, action, None, board.order) for card in theirs)
        )

    def held_by(team):
        return board.winning[1] == fact.card and (team_of(board.winning[0]) == team_of(seat)) == (team == "ours")

    def is_low():
        return not takes(action) and action == min(of_suit(hand, action[1]), key=strength)

    def cuts():
        return not own and fact.suit == board.cards[0][1] and action[1] == trump and takes(action) and held_by("theirs")

    checks = {
        "forced": lambda: round.legal == (action,),
        "poor_hand": lambda: max(map(rank_of, hand)) <= 10,
        "longest": lambda: action[-1] == fact.suit and len(own) > lengths[-1],
        "strongest": lambda: (
            action[-1] == fact.suit
            and len(own) == lengths[-1]
            and all(
                sum(map(rank_of, own)) > sum(map(rank_of, of_suit(hand, suit)))
                for suit in SUITS
                if suit != fact.suit and len(of_suit(hand, suit)) == len(own)
            )
        ),
        "opens": lambda: board.sealed and not own and fact.suit == board.cards[0][1],
        "sets_trump": lambda: (
            not board.trump and round.after(action).board.trump == fact.suit and len(own) >= lengths[-1]
        ),
        "wins_round": lambda: takes(action) and round.after(action).board.ending.winner == team_of(seat),
        "takes_pile": lambda: {(trick.winner, trick.collected) for trick in outcomes()} == {(seat, fact.count)},
        "cheapest": lambda: last and action == min(filter(takes, cards), key=strength),
        "top_trump": lambda: is_top() and action[1] == trump and {trick.winner for trick in outcomes()} == {seat},
        "cannot_be_cut": lambda: is_top() and not of_suit(theirs, trump) and {t.winner for t in outcomes()} == {seat},
        "top_card": lambda: is_top() and action[1] == fact.suit,
        "cuts": lambda: cuts() and fact.card[1] != trump,
        "overcuts": lambda: cuts() and fact.card[1] == trump,
        "beats": lambda: takes(action) and held_by("theirs") and len(board.cards) == 2,
        "partner_has_won": lambda: (
            last and held_by("ours") and is_low() and holder(round.after(action).board) == partner
        ),
        "partner_is_winning": lambda: held_by("ours") and is_low(),
        "cannot_win": lambda: (
            held_by("theirs") and is_low() and not any(map(takes, cards)) and "open" not in round.legal
        ),
        "partner_to_come": lambda: (board.leader + 3) % 4 == partner and is_low(),
        "empties_suit": lambda: own == (action,) and fact.suit != trump and of_suit(hand, trump),
        "partner_cuts": lambda: action[1] == fact.suit != trump and not of_suit(round.hand(partner), fact.suit),
        "draws_trumps": lambda: (
            action[1] == trump and len(of_suit(hand, trump)) > 2 and len(of_suit(theirs, trump)) == fact.count
        ),
        "returns_suit": lambda: (
            action[1] == fact.suit and (partner, fact.suit) in {(t.leader, t.cards[0][1]) for t in board.tricks}
        ),
        "best_left": lambda: board.order and is_top() and {trick.winner for trick in outcomes()} == {seat},
        "suits_the_call": lambda: fact.count == sum(card[0] in ORDERS[action[5:]][-4:] for card in hand) > 1,
        "nothing_to_lose": lambda: action == "play_on" and board.rules.play_on == "free",
        "sure_sweep": lambda: action == "play_on" and all(sweeps()),
        "long_suit": lambda: action[1] == fact.suit and len(own) > lengths[-1] and of_suit(theirs, fact.suit),
    }
    assert checks.keys() == SENTENCES.keys()
    return checks[fact.kind]()


@pytest.mark.parametrize("preset", RULES)
def test_every_fact_given_for_any_play_is_true(preset):
    kinds = set()
    for round in turns(preset):
        view = round.view(round.board.turn)
        for action in round.legal:
            if fact := fact_for(view, action):
                assert is_true(fact, round, action), (fact, action, round.actions)
                kinds.add(fact.kind)
    assert len(kinds) >= 16


@pytest.mark.parametrize("preset", RULES)
def test_no_reason_changes_when_unseen_cards_are_swapped(preset):
    rng, swapped = Random(1), 0
    for round in turns(preset)[::7]:
        seat, board = round.board.turn, round.board
        hidden = [card for other in SEATS if other not in (seat, board.declarer) for card in round.hand(other)]
        hidden += [round.sealed, *round.face_down] if board.sealed and seat != board.caller else []
        hidden = [card for card in hidden if card != board.shown]
        swap = dict(zip(hidden, rng.sample(hidden, len(hidden)), strict=True))
        other = replace(
            round,
            _cards=tuple(tuple(swap.get(card, card) for card in hand) for hand in round._cards),
            sealed=swap.get(round.sealed, round.sealed),
            face_down=tuple(swap.get(card, card) for card in round.face_down),
        )
        swapped += other != round
        for action in round.legal:
            assert reason_for(other.view(seat), action) == reason_for(round.view(seat), action)
    assert swapped > 100


def test_two_middle_cards_are_not_called_higher_than_an_ace_and_a_two():
    view = Position(holds={0: "9H 8H AS 2S 4C"}).round.view(0)
    assert fact_for(view, "call:H") is fact_for(view, "call:S") is None


def test_the_coach_gives_the_fact_and_otherwise_invents_nothing():
    view = Position("call:H JS 9S 4S", caller=1, holds={0: "AS QS 8S 2S"}).round.view(0)
    assert reason_for(view, "QS") == "You play last, and this is your smallest card that wins the trick."
    assert "did better in" in reason_for(view, "AS") and "what Smart would do" in reason_for(view, "AS", tried=False)
    view = Position("call:H", holds={0: "AS AD 2S 2D"}).round.view(0)
    assert "only a cut can beat your Ace of spades" in reason_for(view, "AS", instead_of="2S")
    assert "did better in" in reason_for(view, "AS", instead_of="AD")
