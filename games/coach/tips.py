"""Tips in a person's first match against the computer, each shown once, on the turn that calls for it.

The room's mode has a tip picked and noted in the user's `last_choices`, so that drawing only has to read.
"""

from collections.abc import Iterator
from typing import Any

from django.utils.translation import gettext_lazy as _

from accounts.models import User
from courtpiece_site.core.refusals import Busy
from games.display.drawing import draw
from games.display.game_words import words_of
from games.live.edit import Change
from games.live.registry import Command, handles, part
from games.live.table import Table
from games.models import Member
from games.rules import SeatView, partner_of, team_of
from games.rules.board import TO_WIN
from games.rules.cards import of_suit, suit_of

KEY = "tips"
TIPS = {
    "call": _("Call your longest suit. It becomes the %(trump)s, and beats the other three."),
    "seal": _("Seal a small card of your longest suit. That suit is the rung, and only you will know it."),
    "open": _("You cannot follow, so you may open the rung. It pays if you can cut, and then win again."),
    "face_down": _("You cannot follow. Open the rung to cut, or keep it secret and throw a small card."),
    "lead": _("You lead: any card will do. An Ace is a good start."),
    "follow": _("Follow the led suit. Its highest card wins, unless it is cut."),
    "first_cut": _("You cannot follow, so the suit you play now becomes the rung."),
    "cut": _("You cannot follow. Cut with a trump to win, or throw a small card."),
    "discard": _("You can neither follow nor cut, so throw your least useful card."),
    "partner": _("Your partner is winning so far. If that card is safe, play low."),
    "pile": _("You won the last trick. Win this one too, and the pile is yours."),
    "danger": _("They are close to seven tricks. Play your winners now."),
    "no_trump": _("There is no trump in this round. Your hand is sorted with each suit's best card first."),
    "no_cut": _("You cannot follow, and nothing cuts in this round. Throw your least useful card."),
}


def situations(view: SeatView) -> Iterator[str]:
    """The tips that fit the turn of the seat with this view, the most pressing first."""
    board, rules = view.board, view.board.rules
    # An open hand changes what is good play, and an opening leaves little choice.
    if view.seat is None or not view.legal or board.declarer is not None or board.just_opened or board.choosing:
        return
    if board.order:
        yield "no_trump"
        if board.cards and not of_suit(view.hand, suit_of(board.cards[0])):
            yield "no_cut"
        return
    if board.calling:
        if view.hand:
            yield "seal" if rules.trump == "sealed" else "call"
    elif not board.winning:
        yield "lead"
        if view.seat in board.pile_takers and not rules.ace_rule:
            yield "pile"
        if board.taken[1 - team_of(view.seat)] >= TO_WIN - 2:
            yield "danger"
    else:
        partner_winning = board.winning[0] == partner_of(view.seat)
        if of_suit(view.hand, suit_of(board.cards[0])):
            yield "follow"
        elif board.sealed:
            yield "face_down" if view.sealed else "open"
        elif board.trump is None:
            yield "first_cut"
        elif not of_suit(view.hand, board.trump):
            yield "discard"
        elif not partner_winning:
            yield "cut"
        if partner_winning:
            yield "partner"


def _notes(user: User) -> dict[str, Any]:
    notes: dict[str, Any] = user.last_choices.get(KEY, {})
    return notes


def _moment(table: Table) -> str:
    return f"{table.running.pk} {table.running.seq}" if table.running else ""


def choose_tip(table: Table) -> None:
    if not (table.round and table.turn and (member := table.member_at(table.turn))):
        return
    notes = _notes(member.user)
    if notes.get("off") or notes.get("at") == _moment(table):
        return
    seen = notes.get("seen", [])
    if tip := next((tip for tip in situations(table.round.view(table.turn.number)) if tip not in seen), None):
        member.user.remember_unless_locked(KEY, {"seen": [*seen, tip], "at": _moment(table)})


@part("tip", on=Change.MOVE | Change.ROUND)
def tip_part(table: Table, viewer: Member) -> dict[str, str]:
    if not table.mode.has_hints:
        return {}
    notes = _notes(viewer.user)
    text = TIPS.get(notes["seen"][-1]) if notes.get("at") == _moment(table) else None
    return {"tip": draw("coach/tip.html", text=str(text) % words_of(table.rules)) if text else ""}


@handles("no-tips")
def no_tips(table: Table, command: Command) -> None:
    if not table.members[command.user_id].user.remember_unless_locked(KEY, {"off": True}):
        raise Busy


def stop_tips(table: Table) -> None:
    for member in table.members.values():
        if not _notes(member.user).get("off"):
            member.user.remember_unless_locked(KEY, {"off": True})
