"""Tips in a person's first match against the computer, each shown once, on the turn that calls for it.

The write path picks the tip and notes it in the user's `last_choices`, so that the drawer only has to read.
"""

from collections.abc import Iterator
from typing import Any

from django.dispatch import receiver
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from courtpiece_site.refusals import Busy
from games.display.drawing import draw
from games.live.registry import Order, command, parts
from games.live.signals import match_ended, table_changed
from games.live.table import Table
from games.models import Ending, Kind, Member
from games.rules import SeatView, partner_of, team_of
from games.rules.board import TO_WIN
from games.rules.cards import of_suit, suit_of
from games.rules.tricks import trick_winner

KEY = "tips"
TIPS = {
    "call": _("Call your longest suit. It becomes the rung, and beats the other three."),
    "lead": _("You lead: any card will do. An Ace is a good start."),
    "follow": _("Follow the led suit. Its highest card wins, unless it is cut."),
    "first_cut": _("You cannot follow, so the suit you play now becomes the rung."),
    "cut": _("You cannot follow. Cut with a trump to win, or throw a small card."),
    "discard": _("You can neither follow nor cut, so throw your least useful card."),
    "partner": _("Your partner is winning so far. If that card is safe, play low."),
    "pile": _("You won the last trick. Win this one too, and the pile is yours."),
    "danger": _("They are close to seven tricks. Play your winners now."),
}


def situations(view: SeatView) -> Iterator[str]:
    """The tips that fit the turn of the seat with this view, the most pressing first."""
    board, rules = view.board, view.board.rules
    # An open hand takes the tip's place on the screen, and changes what is good play.
    if view.seat is None or not view.legal or board.declarer is not None:
        return
    if board.calling:
        if view.hand:
            yield "call"
    elif not board.cards:
        yield "lead"
        barred = rules.ace_rule or board.trump is None or board.trick_number in rules.no_pickup_at
        if board.run and not barred:
            yield "pile"
        if board.taken[1 - team_of(view.seat)] >= TO_WIN - 2:
            yield "danger"
    else:
        partner_winning = trick_winner(board.leader, board.cards, board.trump) == partner_of(view.seat)
        if of_suit(view.hand, suit_of(board.cards[0])):
            yield "follow"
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


@receiver(table_changed)
def choose_tip(sender: object, table: Table, **_signal: object) -> None:
    if table.room.kind != Kind.SOLO or not (table.round and table.turn and (member := table.member_at(table.turn))):
        return
    notes = _notes(member.user)
    if notes.get("off") or notes.get("at") == _moment(table):
        return
    seen = notes.get("seen", [])
    if tip := next((tip for tip in situations(table.round.view(table.turn.number)) if tip not in seen), None):
        member.user.remember_unless_locked(KEY, {"seen": [*seen, tip], "at": _moment(table)})


@parts
def tip_part(table: Table, viewer: Member) -> dict[str, str]:
    if table.room.kind != Kind.SOLO:
        return {}
    notes = _notes(viewer.user)
    text = TIPS.get(notes["seen"][-1]) if notes.get("at") == _moment(table) else None
    return {"tip": draw("learn/parts/tip.html", text=str(text)) if text else ""}


@command("no-tips")
def no_tips(table: Table, order: Order) -> None:
    if not table.members[order.user_id].user.remember_unless_locked(KEY, {"off": True}):
        raise Busy


@receiver(match_ended)
def graduate(sender: object, table: Table, **_signal: object) -> None:
    """A match that was given up does not count as the first."""
    if table.room.kind == Kind.SOLO and table.match and table.match.ending == Ending.FINISHED:
        for member in table.members.values():
            if not _notes(member.user).get("off"):
                member.user.remember_unless_locked(KEY, {"off": True})
