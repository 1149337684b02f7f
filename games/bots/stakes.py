"""What hangs on the trick in play: the race to seven, a Court, and the pile in Double Sir."""

from games.rules import SEATS, Card, team_of
from games.rules.board import TO_WIN
from games.rules.cards import best_card
from games.rules.tricks import LAST_TRICK, pickup

from .counting import Count

NEAR_SEVEN = 5
URGENCY = 1.5
PILE_SCALE = 0.35
RUN_EDGE = 0.4
OWN_RUN_EDGE = 0.0
FOLLOW_UP = 0.8
BARRED_EDGE = 0.1
DECISIVE = 3.0


def must_win_now(count: Count) -> bool:
    """Whether there may be no later trick to keep a winner for."""
    board, team = count.board, team_of(count.seat)
    ours, theirs = board.taken[team], board.taken[1 - team]
    return board.declarer is not None or theirs >= NEAR_SEVEN or (ours >= TO_WIN - 1 and not theirs)


def collects(count: Count, seat: int, card: Card) -> bool:
    """Whether `seat` would take the pile by winning this trick with `card`."""
    board = count.board
    began_with_trump = board.trump is not None and board.trump_set_in != board.trick_number
    return pickup(
        board.rules, board.trick_number, seat, card, run=board.run, began_with_trump=began_with_trump
    )[0]


def next_trick_barred(count: Count) -> bool:
    board = count.board
    number = board.trick_number + 1
    return number != LAST_TRICK and (board.trump is None or number in board.rules.no_pickup_at)


def follow_up(count: Count, card: Card) -> float:
    """The chance of winning the next trick as well, leading the best card left after `card`."""
    chances = [0.0]
    for suit, cards in count.mine.items():
        rest = [other for other in cards if other != card]
        if count.board.rules.ace_rule and card[0] == "A":
            rest = [other for other in rest if other[0] != "A"]
        if rest and count.is_top(rest[0]):
            led = (count.board.cards or (card,))[0][1]
            chances.append(count.uncut(suit, suit == led))
    return max(chances)


def pile_values(count: Count, card: Card) -> list[float]:
    """What it is worth to this team, in tricks, that each seat wins this trick once `card` is played."""
    board = count.board
    cards = (*board.cards, card)
    best = best_card(cards, count.trump)
    holder = (board.leader + cards.index(best)) % 4
    values = []
    for seat in SEATS:
        size: float = board.pile + 1
        if board.taken[team_of(seat)] + size >= TO_WIN or board.declarer is not None:
            size += DECISIVE
        # A card that is not on the table yet is taken to be no Ace.
        if collects(count, seat, best if seat == holder else "2S"):
            value = size
        elif next_trick_barred(count):
            value = BARRED_EDGE * (size + 1)
        elif seat == count.seat:
            value = (OWN_RUN_EDGE + FOLLOW_UP * follow_up(count, card)) * (size + 1)
        else:
            value = RUN_EDGE * (size + 1)
        values.append(value if team_of(seat) == team_of(count.seat) else -value)
    return values
