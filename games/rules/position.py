"""A position, as another program sends it to a computer player."""

from collections.abc import Sequence
from itertools import combinations
from typing import Any

from .actions import LATER_CARDS, Action, parse_action
from .board import Board
from .cards import DECK, SUIT_NAMES, Card, Suit, is_card, parse_card, parse_cards, suit_of
from .errors import IllegalAction, Unreadable
from .options import Rules
from .reading import at, required, seat_at, words_at
from .seats import SEATS, team_of
from .view import SeatView


def read_position(data: dict[str, Any]) -> SeatView:
    """The view of a seat whose turn it is. Raises a `RulesError` if no round could have led to it."""
    board = Board(Rules.from_dict(required(data, "rules")), seat_at(data, "caller"))
    seat = seat_at(data, "seat")
    with at("hand"):
        hand = parse_cards(required(data, "hand"))
    with at("shown"):
        shown = None if data.get("shown") is None else parse_card(data["shown"])
    with at("open_hand"):
        open_hand = None if data.get("open_hand") is None else parse_cards(data["open_hand"])
    score = data.get("score", [0, 0])
    if not isinstance(score, list) or len(score) != 2 or any(type(n) is not int or n < 0 for n in score):
        raise Unreadable("'score' must be two whole numbers")

    played: dict[Card, int] = {}
    voids: set[tuple[int, Suit]] = set()
    for number, word in enumerate(words_at(data, "actions"), 1):
        with at(f"action {number} ({word[:20]})"):
            board = _advance(board, parse_action(word), shown, played, voids)

    if board.turn != seat:
        raise IllegalAction("the round has ended" if board.ending else f"it is the turn of seat {board.turn}")
    if shown and not board.shown:
        raise IllegalAction("'shown' is given, but no later card was chosen")
    hands = {seat: hand}
    if board.declarer is not None and team_of(board.declarer) != team_of(seat):
        if open_hand is None:
            raise Unreadable("'open_hand' is missing, though an opponent declared bayasi")
        if both := set(hand) & set(open_hand):
            raise IllegalAction(f"{min(both)} is in both 'hand' and 'open_hand'")
        hands[board.declarer] = open_hand
    elif open_hand is not None:
        raise IllegalAction("'open_hand' is given, but no opponent declared bayasi")
    for holder, cards in hands.items():
        _check_hand(board, holder, cards, played, voids)
    if shown:
        _check_shown(board, shown, hands, played, voids)
    if not board.calling:
        _check_unseen(board, hands, played, voids)
    return SeatView(board, seat, hand, open_hand, (score[0], score[1]))


def write_position(view: SeatView) -> dict[str, Any]:
    board = view.board
    position = {
        "rules": board.rules.to_dict(),
        "caller": board.caller,
        "seat": view.seat,
        "hand": " ".join(view.hand),
        "actions": " ".join(board.actions),
        "score": list(view.score),
    }
    if board.shown:
        position["shown"] = board.shown
    if view.open_hand is not None:
        position["open_hand"] = " ".join(view.open_hand)
    return position


def _advance(
    board: Board, action: Action, shown: Card | None, played: dict[Card, int], voids: set[tuple[int, Suit]]
) -> Board:
    """Apply an action made from a hand that we cannot see, noting what it reveals."""
    if not is_card(action):
        if action in LATER_CARDS and shown is None and action in board.legal(()):
            raise Unreadable("'shown' is missing")
        return board.after(action, (), shown)
    after = board.after(action, (action,))
    seat = (board.leader + len(board.cards)) % 4
    if action in played:
        raise IllegalAction(f"{action} was already played")
    if (seat, suit_of(action)) in voids:
        raise IllegalAction(f"a revoke: seat {seat} did not follow {SUIT_NAMES[suit_of(action)]} before")
    if board.cards and suit_of(action) != suit_of(board.cards[0]):
        voids.add((seat, suit_of(board.cards[0])))
    played[action] = seat
    return after


def _check_hand(
    board: Board, seat: int, hand: Sequence[Card], played: dict[Card, int], voids: set[tuple[int, Suit]]
) -> None:
    if len(hand) != board.cards_held(seat):
        raise IllegalAction(f"seat {seat} holds {board.cards_held(seat)} cards now, not {len(hand)}")
    for card in hand:
        if card in played:
            raise IllegalAction(f"seat {seat} holds {card}, which was already played")
        if (seat, suit_of(card)) in voids:
            raise IllegalAction(f"a revoke: seat {seat} holds {card}, but did not follow that suit")


def _check_shown(
    board: Board,
    shown: Card,
    hands: dict[int, tuple[Card, ...]],
    played: dict[Card, int],
    voids: set[tuple[int, Suit]],
) -> None:
    holder = played.get(shown, next((seat for seat, hand in hands.items() if shown in hand), None))
    could_hold = board.caller not in hands and (board.caller, suit_of(shown)) not in voids
    if holder != board.caller and not (holder is None and could_hold):
        raise IllegalAction(f"the shown card, {shown}, must be the caller's")


def _check_unseen(
    board: Board, hands: dict[int, tuple[Card, ...]], played: dict[Card, int], voids: set[tuple[int, Suit]]
) -> None:
    """The unseen cards can be dealt if every group of hidden seats has room for those that only it can hold."""
    hidden = [seat for seat in SEATS if seat not in hands]
    holders = [
        {board.caller} if card == board.shown else {seat for seat in hidden if (seat, suit_of(card)) not in voids}
        for card in set(DECK).difference(played, *hands.values())
    ]
    if not all(holders):
        raise IllegalAction("a revoke: some unseen cards are of a suit that no hidden hand followed")
    for size in range(1, len(hidden)):
        for group in combinations(hidden, size):
            cards, room = sum(seats <= set(group) for seats in holders), sum(map(board.cards_held, group))
            if cards > room:
                who = " or ".join(f"seat {seat}" for seat in group)
                raise IllegalAction(f"a revoke: only {who} can hold {cards} of the unseen cards, with room for {room}")
