"""Why an action is not legal, in words for a programmer or a record's owner."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from .actions import BAYASI, LATER_CARDS, NO_TRUMP_CALLS, OPEN, PLAY_ON, REDEAL, SEAL, SEALS, STOP, Action
from .cards import FACE_DOWN, SUIT_NAMES, Card, is_card, of_suit, suit_of

if TYPE_CHECKING:
    from .board import Board


def why_not(board: "Board", action: Action, hand: Sequence[Card], sealed: Card | None) -> str:
    rules = board.rules
    if board.ending:
        return "the round has ended"
    if action == REDEAL and not rules.redeal:
        return "these rules have no redeal"
    if action == BAYASI and not rules.bayasi:
        return "these rules have no bayasi"
    if action in LATER_CARDS and rules.later_card == "off":
        return "these rules have no teharvi or other later card"
    if action in (*SEALS, SEAL, OPEN, FACE_DOWN) and rules.trump != "sealed":
        return "these rules have no sealed card"
    if action in NO_TRUMP_CALLS and not rules.no_trump_calls:
        return "these rules have no saras, naras or tak naras"
    if action in (STOP, PLAY_ON):
        return "these rules have no playing on" if rules.play_on == "off" else "that choice comes only at 7 to 0"
    if board.choosing:
        return f"seat {board.turn} must first choose stop or play_on"
    return _when_calling(board, action) if board.calling else _in_play(board, action, hand, sealed)


def _when_calling(board: "Board", action: Action) -> str:
    if action == REDEAL and board.redealt:
        return "there is only one redeal in a round"
    if action == REDEAL:
        return "a redeal needs five cards that are all 10 or lower"
    if action in LATER_CARDS:
        return "these rules allow only the 13th card (teharvi)"
    if action in SEALS:
        return f"{SEALS[action]} is not among the caller's first five cards"
    return "a card must be sealed first" if board.rules.trump == "sealed" else "the trump must be called first"


def _in_play(board: "Board", action: Action, hand: Sequence[Card], sealed: Card | None) -> str:
    seat = f"seat {board.turn}"
    if action == BAYASI:
        return "bayasi is declared once, in the first trick"
    if action == OPEN and not board.sealed:
        return "the sealed card is already open"
    if action == OPEN:
        return f"{seat} can follow suit, and so may not open" if board.cards else "only the caller may open on a lead"
    if action == FACE_DOWN:
        return "only a caller who cannot follow plays face down, and only before the opening"
    if not is_card(action):
        if board.order:
            return "the call has already been made"
        return "nobody calls in Hidden Rung" if board.rules.trump == "first_cut" else "the trump is already set"
    if board.sealed and action == sealed and board.turn == board.caller:
        return f"{action} is sealed, and cannot be played until it is opened"
    if action not in hand:
        return f"{seat} does not hold {action}"
    if board.just_opened:
        return f"{seat} opened, and so must play a trump"
    if not of_suit(hand, suit_of(board.cards[0])):
        return "the caller may not play a trump face down"
    return f"a revoke: {seat} must follow suit with {SUIT_NAMES[suit_of(board.cards[0])]}"
