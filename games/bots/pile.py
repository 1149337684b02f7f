"""Double Sir: what a card does for the pile. Values are in tricks, for the team of the seat to play."""

from games.rules import SEATS, Card, team_of
from games.rules.board import TO_WIN
from games.rules.cards import ACE, best_card, rank_of, suit_of
from games.rules.tricks import LAST_TRICK, pickup, trick_winner

from .counting import Count
from .odds import stands, trick_chances, worth

# The share of the pile that is credited for winning only the first trick of a pair.
RUN = 0.3
OWN_RUN_WITH_A_WINNER = 0.8
BARRED_RUN = 0.1
# Added to a pile that would decide the round.
DECISIVE = 3.0
# A winner kept for later may bring in a whole pile, and a trump is the surest of them.
PILE_THRIFT = 2.0
PILE_TRUMP_THRIFT = 3.8

_NOT_AN_ACE = "2S"


def pile_gain(count: Count, card: Card) -> float:
    """What playing `card` gains, less what it could have won later."""
    chances = trick_chances(count, card)
    if chances[count.seat] and (spared := stands(count, card) - chances[count.seat]) > 0:
        # Partner does not overtake a card that no opponent can beat.
        chances[count.seat] += spared
        chances[count.partner] -= spared
    gain = sum(chances[seat] * _value_of_win(count, seat, card) for seat in SEATS if chances[seat])
    thrift = PILE_TRUMP_THRIFT if suit_of(card) == count.trump else PILE_THRIFT
    return gain - thrift * worth(count, card)


def collects(count: Count, seat: int, card: Card) -> bool:
    """Whether `seat` would take the pile by winning this trick with `card`."""
    board, number = count.board, count.board.trick_number
    return pickup(board.rules, number, seat, card, run=board.run, began_with_trump=board.began_with_trump)[0]


def _value_of_win(count: Count, seat: int, card: Card) -> float:
    """The value of `seat` winning this trick, once `card` has been played to it."""
    board, cards = count.board, (*count.board.contenders, card)
    sign = 1 if team_of(seat) == team_of(count.seat) else -1
    size: float = board.pile + 1
    if board.taken[team_of(seat)] + size >= TO_WIN or board.declarer is not None:
        size += DECISIVE
    winning_now = seat == trick_winner(board.leader, cards, count.trump)
    if collects(count, seat, best_card(cards, count.trump) if winning_now else _NOT_AN_ACE):
        return sign * size

    if _next_trick_is_barred(count):
        share = BARRED_RUN
    elif seat == count.seat:
        share = OWN_RUN_WITH_A_WINNER * _follow_up(count, card)
        if board.rules.pair_by == "team":
            share = max(share, RUN)
    else:
        share = RUN
    return sign * share * (size + 1)


def _next_trick_is_barred(count: Count) -> bool:
    number = count.board.trick_number + 1
    too_early = count.board.trump is None and count.board.order is None
    return number != LAST_TRICK and (too_early or number in count.board.rules.no_pickup_at)


def _follow_up(count: Count, card: Card) -> float:
    """The chance of completing the pair, by leading the best card that is left after `card`."""
    led = suit_of(count.board.cards[0] if count.board.cards else card)
    no_ace = count.board.rules.ace_rule and rank_of(card) == ACE
    chance = 0.0
    for suit, cards in count.mine.items():
        rest = [other for other in cards if other != card and not (no_ace and rank_of(other) == ACE)]
        if rest and count.is_top(rest[0]):
            chance = max(chance, count.uncut(suit, leads_before=int(suit == led)))
    return chance
