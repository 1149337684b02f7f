"""What is going on at a table, in words. Sentences use tenses in which "You" reads like any name."""

import html
import re

from django.utils.safestring import SafeString
from django.utils.translation import ngettext

from games.rules import Trick, team_of
from games.rules.actions import BAYASI, CALLS, LATER_CARDS, OPEN, PLAY_ON, REDEAL, is_play
from games.rules.board import TO_WIN
from games.rules.cards import ACE, is_card, rank_of
from games.rules.tricks import LAST_TRICK, Bar

from . import band_rung
from .cards import card_name, suit_name
from .drawing import joined, sentence
from .game_words import ORDER_LINES, ORDER_NAMES
from .scene import Scene
from .wording import gettext as _

NOTHING = SafeString("")
# Enough for our own markup, in which all text is escaped.
_TAG = re.compile("<[^>]*>")


def status(scene: Scene) -> SafeString:
    """Whose turn it is, and to do what."""
    board, turn = scene.view.board, scene.turn
    if turn is None:
        return NOTHING
    if board.choosing:
        text = _("Stop, or play on?") if turn == scene.you else _("%(name)s is deciding")
        return sentence(text, name=scene.name(turn))
    if turn != scene.you:
        text = _("%(name)s is calling") if board.calling else _("%(name)s to play")
        return sentence(text, name=scene.name(turn))
    if board.calling and board.rules.trump == "sealed":
        return sentence(_("Seal a card"))
    if board.calling:
        return sentence(
            _("Call the rung blind") if board.rules.trump == "blind" else _("Call the %(trump)s"), **scene.words
        )
    return sentence(_("Your turn") if board.cards else _("Your lead"))


def news(scene: Scene) -> SafeString:
    """What has lately happened that the cards on the table do not show."""
    board = scene.view.board
    if board.choosing:
        return sentence(_("%(team)s took the first seven."), team=scene.team(team_of(board.leader)))
    if board.played_on and not board.ending:
        name = scene.name_behind(board.tricks[TO_WIN - 1].winner, PLAY_ON)
        return sentence(_("%(name)s chose to play on for %(a_sweep)s."), name=name, **scene.words)
    if max(board.taken) >= TO_WIN and not board.ending and board.declarer is None:
        return joined([sentence(_("The round is won: playing on for the Court.")), _latest(scene)], " ")
    return _latest(scene)


def _latest(scene: Scene) -> SafeString:
    board = scene.view.board
    if not scene.dealt:
        return NOTHING
    if scene.showing_toss:
        return _toss(scene)
    if board.rules.trump == "sealed" and (told := band_rung.news(scene)):
        return joined([told, _pile(scene) if band_rung.leaves_room(scene) else ""], " ")
    if board.declarer is not None and not board.tricks:
        text = _("%(name)s declared bayasi: all thirteen tricks, with an open hand.")
        return sentence(text, name=scene.name_behind(board.declarer, BAYASI))
    if not board.tricks and not board.ending and (opening := _opening(scene)):
        return opening
    return joined([_first_cut(scene), _pile(scene)], " ")


def announcement(scene: Scene) -> str:
    """The last action and what it led to, as plain text for a screen reader."""
    said = joined([news(scene) if has_fresh_news(scene) else "", status(scene) if scene.legal else ""], " ")
    return f"{last_play(scene)} {_plain(said)}".strip()


def last_play(scene: Scene) -> str:
    """As plain text: the card just played, and who won the trick if it was the fourth."""
    board = scene.view.board
    action = board.actions[-1] if board.actions else ""
    if not is_play(action) or (seat := board.last_player) is None:
        return ""
    name = scene.name_at(seat, len(board.actions) - 1)
    played = sentence(_("%(name)s played %(card)s."), name=name, card=card_name(action))
    won = "" if board.cards else sentence(_("%(name)s won the trick."), name=scene.winner_of(board.tricks[-1]))
    return _plain(joined([played, won], " "))


def has_fresh_news(scene: Scene) -> bool:
    """Whether the last action did more than add a card to the trick."""
    board = scene.view.board
    if not board.cards or not is_play(board.actions[-1]) or OPEN in scene.legal:
        return True
    return board.trump_set_in == board.trick_number


def _plain(markup: str) -> str:
    return html.unescape(_TAG.sub("", markup))


def _toss(scene: Scene) -> SafeString:
    caller, ties = scene.view.board.caller, len(scene.toss) - 1
    tied = ngettext("The toss was tied and drawn again.", "The toss was tied %(count)s times.", ties)
    won = _("%(name)s won the toss with the %(card)s.")
    winner = sentence(won, name=scene.name(caller), card=card_name(scene.toss[-1][caller]))
    return joined([sentence(tied, count=ties) if ties else "", winner], " ")


def _opening(scene: Scene) -> SafeString:
    board = scene.view.board
    last = next((action for action in reversed(board.actions) if not is_card(action) and action != BAYASI), "")
    caller = scene.name_behind(board.caller, last) if last else NOTHING
    if last == REDEAL:
        return sentence(_("%(name)s had nothing above a 10, and asked for a redeal."), name=caller)
    if last in CALLS:
        blind = board.rules.trump == "blind"
        text = _("%(name)s called %(suit)s, blind.") if blind else _("%(name)s called %(suit)s.")
        return sentence(text, name=caller, suit=suit_name(CALLS[last]))
    if board.order:
        called = sentence(_("%(name)s called %(call)s."), name=caller, call=ORDER_NAMES[board.order])
        return joined([called, str(ORDER_LINES[board.order])], " ")
    if last in LATER_CARDS and board.shown:
        if LATER_CARDS[last] == LAST_TRICK:
            text = _("%(name)s chose teharvi. The 13th card, the %(card)s, sets the rung.")
        else:
            text = _("%(name)s chose card %(number)s. It is the %(card)s, which sets the rung.")
        return sentence(text, name=caller, card=card_name(board.shown), number=LATER_CARDS[last])
    if board.calling and board.rules.trump == "blind":
        return sentence(_("Nobody sees a card until the rung is called."))
    if board.rules.trump == "first_cut" and board.trump is None:
        return sentence(_("No rung yet: the first card played off suit will set it."))
    return NOTHING


def _first_cut(scene: Scene) -> SafeString:
    """Told through the trick in which Hidden Rung is set, and while that trick rests."""
    board = scene.view.board
    number = board.trick_number if board.cards else len(board.tricks)
    if board.rules.trump != "first_cut" or board.trump is None or board.trump_set_in != number:
        return NOTHING
    cut = next((seat, card) for seat, card in board.plays or board.tricks[-1].plays if card[1] == board.trump)
    text = _("%(name)s cut first: the rung is %(suit)s.")
    return sentence(text, name=scene.name_behind(*cut), suit=suit_name(board.trump))


def _pile(scene: Scene) -> SafeString:
    board = scene.view.board
    if board.rules.collect == "single" or not board.tricks:
        return NOTHING
    last = board.tricks[-1]
    if last.collected and not board.cards:
        text = ngettext("%(name)s took the last trick.", "%(name)s took the pile of %(count)s.", last.collected)
        return sentence(text, name=scene.winner_of(last), count=last.collected)
    if board.ending:
        return NOTHING
    if last.barred and board.sealed and len(board.cards) < 2:
        return sentence(_("The pile stays: the rung is still sealed."))
    if last.barred and len(board.cards) < 2:
        return joined([_barred(last), _chance(scene) if last.barred is Bar.TWO_ACES else ""], " ")
    return _chance(scene)


def _barred(trick: Trick) -> SafeString:
    reasons = {
        Bar.TWO_ACES: _("Two Aces running take nothing."),
        Bar.TRICK_NUMBER: _("The pile stays: no pickup on trick %(number)s."),
        Bar.NO_TRUMP: _("The pile stays: that trick began with no rung."),
        Bar.SEALED: _("The pile stays: the pair began before the opening."),
    }
    return sentence(reasons[trick.barred], number=trick.number) if trick.barred else NOTHING


def _chance(scene: Scene) -> SafeString:
    """Who can take the pile with the trick in play."""
    board = scene.view.board
    if board.trick_number == LAST_TRICK:
        return sentence(_("The last trick takes the pile."))
    if board.pickup_bar is Bar.SEALED:
        return sentence(_("No pickup until two tricks are won after the opening."))
    if board.pickup_bar is Bar.NO_TRUMP:
        return sentence(_("No pickup until a trick begins with the rung set."))
    if board.pickup_bar is Bar.TRICK_NUMBER:
        return sentence(_("No pickup on trick %(number)s."), number=board.trick_number)
    if board.run is None:
        return sentence(_("A new pile: two tricks running will take it."))
    holder = board.run.winner
    name = scene.name(holder) if board.rules.pair_by == "player" else scene.team(team_of(holder))
    if board.rules.ace_rule and rank_of(board.run.winning_card) == ACE:
        return sentence(_("%(name)s can take the pile, but not with an Ace."), name=name)
    return sentence(_("%(name)s can take the pile by winning this trick."), name=name)
