"""A position, as another program sends it to a computer player."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import combinations
from typing import Any

from .actions import LATER_CARDS, OPEN, SEAL, SEALS, Action, parse_action
from .board import Board
from .cards import DECK, FACE_DOWN, SUIT_NAMES, SUITS, Card, Suit, is_card, parse_card, parse_cards, suit_of
from .errors import IllegalAction, Unreadable
from .options import Rules
from .reading import at, required, seat_at, words_at
from .refusals import why_not
from .seats import SEATS, team_of
from .view import Impressions, SeatView

Hands = dict[int, tuple[Card, ...]]


@dataclass
class _History:
    """The actions so far as `seat` knows them. They were made from hands that we cannot see."""

    board: Board
    seat: int
    shown: Card | None
    played: dict[Card, int] = field(default_factory=dict)
    sealed: Card | None = None
    face_down: list[Card] = field(default_factory=list)
    lacked: list[set[Suit]] = field(default_factory=list)
    """For each face-down card that `seat` cannot see, the suits that the caller then lacked."""

    def add(self, word: str) -> None:
        board, word = self.board, word.lower()
        action = word if word in (SEAL, FACE_DOWN) else parse_action(word)
        if action in (SEAL, FACE_DOWN):
            self._add_hidden(action)
        elif is_card(action):
            self._add_card(action)
        elif action in SEALS:
            self.board = board.after(action, (SEALS[action],))
            self.sealed = self._for_the_caller(SEALS[action], SEAL)
        elif action in (*LATER_CARDS, OPEN) and not (self.shown or self.sealed) and action in board.legal(()):
            raise Unreadable("'shown' is missing")
        else:
            self.board = board.after(action, (), self.sealed or self.shown)

    def _add_hidden(self, action: Action) -> None:
        board = self.board
        possible = board.calling and board.rules.trump == "sealed" if action == SEAL else board.goes_face_down(action)
        if board.ending or not possible:
            raise IllegalAction(why_not(board, action, (), None))
        if self.seat == board.caller:
            raise Unreadable("the caller knows this card, so it must be named")
        self.board = board.after_seeing(action)
        if action == FACE_DOWN:
            self.lacked.append({suit for seat, suit in self.board.voids if seat == board.caller})

    def _add_card(self, card: Card) -> None:
        board = self.board
        seat = (board.leader + len(board.cards)) % 4
        if board.sealed and card == (self.sealed or self.shown):
            raise IllegalAction(f"{card} is sealed, and cannot be played until it is opened")
        self.board = board.after(card, (card,), self.sealed)
        if card in self.played:
            raise IllegalAction(f"{card} was already played")
        if (seat, suit_of(card)) in board.voids and not self.was_sealed(card):
            raise IllegalAction(f"a revoke: seat {seat} did not follow {SUIT_NAMES[suit_of(card)]} before")
        if board.goes_face_down(card):
            self.face_down.append(self._for_the_caller(card, FACE_DOWN))
        self.played[card] = seat
        if board.rules.trump == "sealed" and board.shown and board.shown not in self.played and seat == board.caller:
            owed = board.trump if board.just_opened else suit_of(board.cards[0]) if board.cards else None
            if owed == board.trump != suit_of(card):
                raise IllegalAction(f"a revoke: the caller holds {board.shown}")

    def _for_the_caller(self, card: Card, instead: str) -> Card:
        if self.seat != self.board.caller:
            raise IllegalAction(f"only the caller knows this card: write {instead!r}")
        return card

    def was_sealed(self, card: Card) -> bool:
        """The caller did not have to follow with such a card."""
        return self.board.rules.trump == "sealed" and card == self.board.shown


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
    deal = data.get("deal", 0)
    if type(deal) is not int or deal < 0 or deal > board.rules.deals > 0:
        raise Unreadable("'deal' must be a whole number, and no more than the rules' deals")
    masters = data.get("masters", [])
    if not isinstance(masters, list) or any(type(each) is not int or each not in SEATS for each in masters):
        raise Unreadable("'masters' must be a list of seats")

    history = _History(board, seat, shown)
    for number, word in enumerate(words_at(data, "actions"), 1):
        with at(f"action {number} ({word[:20]})"):
            history.add(word)

    board = history.board
    if board.turn != seat:
        raise IllegalAction("the round has ended" if board.ending else f"it is the turn of seat {board.turn}")
    if shown and not board.shown:
        raise IllegalAction("'shown' is given, but no later card was chosen and no sealed card opened")
    if shown and shown != board.shown:
        raise IllegalAction(f"'shown' must be the sealed card, {board.shown}")
    hands = {seat: hand} | _open_hand(board, seat, hand, open_hand)
    for holder, cards in hands.items():
        _check_hand(history, holder, cards)
    if board.shown:
        _check_shown(history, board.shown, hands)
    if not board.calling:
        _check_unseen(history, hands)
    hidden = history.sealed, tuple(history.face_down)
    return SeatView(
        board, seat, hand, open_hand, (score[0], score[1]), *hidden, deal, tuple(masters), _impressions(data)
    )


def write_position(view: SeatView) -> dict[str, Any]:
    board = view.board
    position = {
        "rules": board.rules.to_dict(),
        "caller": board.caller,
        "seat": view.seat,
        "hand": " ".join(view.hand),
        "actions": " ".join(view.actions),
        "score": list(view.score),
    }
    if board.rules.deals and view.deal:
        position["deal"] = view.deal
    if view.masters:
        position["masters"] = list(view.masters)
    if view.impressions:
        position["impressions"] = [list(line) for line in view.impressions]
    if board.shown:
        position["shown"] = board.shown
    if view.open_hand is not None:
        position["open_hand"] = " ".join(view.open_hand)
    return position


def _impressions(data: dict[str, Any]) -> Impressions:
    def is_four(value: Any) -> bool:
        return isinstance(value, list) and len(value) == 4

    lines = data.get("impressions", [])
    is_table = is_four(lines) and all(map(is_four, lines))
    if lines != [] and not (is_table and all(type(n) in (int, float) and abs(n) < 1e6 for line in lines for n in line)):
        raise Unreadable("'impressions' must be four lists of four numbers")
    return tuple(map(tuple, lines))


def _open_hand(board: Board, seat: int, hand: Sequence[Card], open_hand: tuple[Card, ...] | None) -> Hands:
    if board.declarer is None or team_of(board.declarer) == team_of(seat):
        if open_hand is not None:
            raise IllegalAction("'open_hand' is given, but no opponent declared bayasi")
        return {}
    if open_hand is None:
        raise Unreadable("'open_hand' is missing, though an opponent declared bayasi")
    if both := set(hand) & set(open_hand):
        raise IllegalAction(f"{min(both)} is in both 'hand' and 'open_hand'")
    return {board.declarer: open_hand}


def _check_hand(history: _History, seat: int, hand: Sequence[Card]) -> None:
    board, voids = history.board, history.board.voids
    if len(hand) != board.cards_held(seat):
        raise IllegalAction(f"seat {seat} holds {board.cards_held(seat)} cards now, not {len(hand)}")
    for card in hand:
        if card in history.played:
            raise IllegalAction(f"seat {seat} holds {card}, which was already played")
        if board.sealed and card == history.sealed:
            raise IllegalAction(f"{card} is sealed, and so is not in the hand")
        if (seat, suit_of(card)) in voids and not history.was_sealed(card):
            raise IllegalAction(f"a revoke: seat {seat} holds {card}, but did not follow that suit")


def _check_shown(history: _History, shown: Card, hands: Hands) -> None:
    board = history.board
    holder = history.played.get(shown, next((seat for seat, hand in hands.items() if shown in hand), None))
    lacks = (board.caller, suit_of(shown)) in board.voids and not history.was_sealed(shown)
    if holder != board.caller and not (holder is None and board.caller not in hands and not lacks):
        raise IllegalAction(f"the shown card, {shown}, must be the caller's")


def _check_unseen(history: _History, hands: Hands) -> None:
    """The unseen cards can be dealt if every group of hidden seats has room for those that only it can hold."""
    board, voids = history.board, history.board.voids
    hidden = [seat for seat in SEATS if seat not in hands]
    unseen = set(DECK).difference(history.played, *hands.values(), [history.sealed])
    if history.lacked or (board.sealed and not history.sealed):
        _check_unseen_by_suit(history, hidden, unseen)
        return
    holders = [
        {board.caller} if card == board.shown else {seat for seat in hidden if (seat, suit_of(card)) not in voids}
        for card in unseen
    ]
    if not all(holders):
        raise IllegalAction("a revoke: some unseen cards are of a suit that no hidden hand followed")
    for size in range(1, len(hidden)):
        for group in combinations(hidden, size):
            cards, room = sum(seats <= set(group) for seats in holders), sum(map(board.cards_held, group))
            if cards > room:
                who = " or ".join(f"seat {seat}" for seat in group)
                raise IllegalAction(f"a revoke: only {who} can hold {cards} of the unseen cards, with room for {room}")


def _check_unseen_by_suit(history: _History, hidden: list[int], unseen: set[Card]) -> None:
    """With cards face down there are too many places for that, so every group of suits must find room instead."""
    board, voids = history.board, history.board.voids
    held_open = board.shown in unseen
    rooms = {seat: board.cards_held(seat) - (held_open and seat == board.caller) for seat in hidden}
    in_hands = [(room, {suit for suit in SUITS if (seat, suit) not in voids}) for seat, room in rooms.items()]

    def fits(sealed: Card) -> bool:
        places = in_hands + [(1, set(SUITS) - lacked - {suit_of(sealed)}) for lacked in history.lacked]
        suits = [suit_of(card) for card in unseen - {sealed}]
        return all(
            sum(map(suits.count, group)) <= sum(room for room, allowed in places if allowed.intersection(group))
            for size in range(1, 5)
            for group in combinations(SUITS, size)
        )

    one_of_each_suit = {suit_of(card): card for card in unseen}.values()
    if min(rooms.values()) < 0 or not any(map(fits, [board.shown] if board.shown else one_of_each_suit)):
        raise IllegalAction("a revoke: the unseen cards do not fit the hidden hands and the cards face down")
