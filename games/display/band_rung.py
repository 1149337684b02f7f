"""Band Rung in words: the sealing, the offer to open, the opening, and what they did to a trick."""

from django.utils.safestring import SafeString

from games.rules import Board, Card
from games.rules.actions import OPEN, SEAL
from games.rules.cards import FACE_DOWN, suit_of

from .cards import card_name, suit_name
from .drawing import draw, joined, sentence
from .scene import Scene
from .wording import gettext as _


def news(scene: Scene) -> SafeString:
    board = scene.view.board
    if OPEN in scene.legal:
        return sentence(_offer(scene))
    if board.calling:
        return sentence(_("Its suit will be the rung. Nobody else will see it.") if scene.legal else "")
    if board.trump and board.shown and board.opened_at is None:
        return sentence(_("Nobody opened. The sealed card was the %(card)s."), card=card_name(board.shown))
    if _is_the_opening_trick(board):
        return joined([opening(scene), idle_trump(board)], " ")
    if any(card == FACE_DOWN for card in _on_the_table(board)):
        text = _("%(name)s could not follow, and threw a card face down.")
        return sentence(text, name=scene.name_behind(board.caller, SEAL))
    if not board.tricks:
        text = _("%(name)s sealed a card. Its suit is the rung.")
        return sentence(text, name=scene.name_behind(board.caller, SEAL))
    return SafeString("")


def leaves_room(scene: Scene) -> bool:
    """For a word on the pile as well."""
    board = scene.view.board
    return not board.cards and OPEN not in scene.legal and not board.just_opened and not idle_trump(board)


def opening(scene: Scene) -> SafeString:
    board = scene.view.board
    assert board.trump and board.trump_set_in and board.opened_at is not None
    leader = board.tricks[board.trump_set_in - 2].winner if board.trump_set_in > 1 else board.caller
    name = scene.name_behind((leader + board.opened_at) % 4, OPEN)
    text = sentence(_("%(name)s opened: the rung is %(suit)s."), name=name, suit=suit_name(board.trump))
    return draw("table/opened.html", text=text)


def idle_trump(board: Board) -> SafeString:
    """Why a trump on the table does not cut."""
    cards = _on_the_table(board)
    if not (_is_the_opening_trick(board) and cards) or suit_of(cards[0]) == board.trump:
        return SafeString("")
    early = next((card for card in cards[: board.opened_at] if suit_of(card) == board.trump), None)
    text = _("The %(card)s was thrown before that, so it does not cut.")
    return sentence(text, card=card_name(early)) if early else SafeString("")


def _offer(scene: Scene) -> str:
    board = scene.view.board
    if scene.legal == (OPEN,):
        return _("You have no other card to play, so you must open the rung.")
    if scene.view.seat != board.caller:
        return _("Throw any card, or open the rung: then you must play a trump if you hold one.")
    if board.cards:
        return _("Throw a card face down, or open the rung: then you must play a trump.")
    return _("Lead any card, or open the rung: then you must lead a trump.")


def _on_the_table(board: Board) -> tuple[Card, ...]:
    if board.cards or board.just_opened or not board.tricks:
        return board.cards
    return board.tricks[-1].cards


def _is_the_opening_trick(board: Board) -> bool:
    """While it is played, and while it rests."""
    return board.trump_set_in == (board.trick_number if board.cards or board.just_opened else len(board.tricks))
