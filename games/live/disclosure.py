"""Who may see the cards of a stored match. Whatever shows more than a seat's view asks here."""

from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _

from courtpiece_site.core.refusals import Forbidden, Refused
from games.models import Match, Round
from games.rules import Rules, RulesError

from .modes import mode_of


def withheld(match: Match, user_id: int | None, row: Round | None = None) -> str | None:
    """Why this user may not see all the cards of a round; or without `row`, all of the match and its secret."""
    if not match.ended_at:
        if row is None:
            return _("The record is published when the match ends, since it holds every card.")
        if row.winner is None:
            return _("This round is still being played. You can replay it as soon as it is over.")
    return play_withheld(match, user_id, row)


def play_withheld(match: Match, user_id: int | None, row: Round | None = None) -> str | None:
    """Why this user may not see even the cards that have been played, which are otherwise no secret."""
    return mode_of(match.kind).withholds(match, row, user_id)


def require_disclosed(match: Match, user_id: int | None, row: Round | None = None) -> None:
    if reason := withheld(match, user_id, row):
        raise Forbidden(reason)


def match_or_404(match_id: str) -> Match:
    """Having the link is what opens a match's pages: its id cannot be guessed."""
    match = get_object_or_404(Match, pk=match_id.lower())
    try:
        Rules.from_dict(match.options)
    except RulesError:
        raise Refused(_("What is stored of this match is damaged, so it cannot be shown.")) from None
    return match
