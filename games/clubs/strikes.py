"""Striking a match from a ledger, and putting it back. Both are done under the club's lock."""

from django.db.models import Q
from django.utils.translation import gettext as _

from courtpiece_site.core.refusals import Refused
from games.models import ClubPlayer
from games.notices.news import News

from . import membership, news


def strike(keeper: ClubPlayer, source_id: str) -> None:
    """`source_id` is the id of a match or a scorepad."""
    club = keeper.club
    if (line := club.ledger.filter(Q(match=source_id) | Q(scorepad=source_id)).first()) is None:
        raise Refused(_("That match is no longer in the ledger."))
    source = {"match_id": line.match_id, "scorepad_id": line.scorepad_id}
    if not club.strikes.filter(**source).exists():
        club.strikes.create(by=keeper, **source)
        _tell_the_others(keeper, news.MatchStruck(club))


def put_back(keeper: ClubPlayer, source_id: str) -> None:
    deleted, _kinds = keeper.club.strikes.filter(Q(match=source_id) | Q(scorepad=source_id)).delete()
    if deleted:
        _tell_the_others(keeper, news.MatchPutBack(keeper.club))


def _tell_the_others(keeper: ClubPlayer, what: News) -> None:
    for member in membership.members(keeper.club).exclude(pk=keeper.pk):
        membership.notify_player(member, what)
