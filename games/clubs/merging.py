"""Making one place in a club out of two, where they are one person's."""

from django.db.models import Q
from django.utils.translation import gettext as _

from accounts.models import PersonalLink
from courtpiece_site.core.refusals import Refused
from games.models import ClubPlayer, LedgerPart, Participant

from . import membership, news
from .membership import State

COLUMNS = ("first", "second", "first_opponent", "second_opponent")


def naming(player: ClubPlayer) -> Q:
    return Q(*[(column, player) for column in COLUMNS], _connector=Q.OR)


def pass_results(player: ClubPlayer, own: ClubPlayer) -> None:
    """From `player` to `own`. A match in which both played stays as it is."""
    club = own.club
    parts = LedgerPart.objects.filter(line__club=club)

    def lines_naming(who: ClubPlayer) -> set[int]:
        whole = club.ledger.filter(naming(who)).values_list("pk", flat=True)
        return {*whole, *parts.filter(naming(who)).values_list("line", flat=True)}

    apart = lines_naming(player) - lines_naming(own)
    for column in COLUMNS:
        club.ledger.filter(pk__in=apart, **{column: player}).update(**{column: own})
        LedgerPart.objects.filter(line__in=apart, **{column: player}).update(**{column: own})
    player.strikes.update(by=own)
    player.night_answers.exclude(night__in=own.night_answers.values("night")).update(player=own)
    for pad in club.scorepads.all():
        if player.pk in pad.players and own.pk not in pad.players:
            club.scorepads.filter(pk=pad.pk).update(players=[own.pk if pk == player.pk else pk for pk in pad.players])


def merge(keeper: ClubPlayer, extra: ClubPlayer, kept: ClubPlayer) -> None:
    """Under the club's lock. Whoever was `extra` leaves the club, and keeps all that they have elsewhere."""
    if extra == kept or not kept.is_member or extra.state not in (State.MEMBER, State.RELATIVE):
        raise Refused(_("Choose two different people of this club."))
    if extra == keeper:
        raise Refused(_("That would take you out of the club. Keep yourself, and merge the other one into you."))
    if Participant.objects.filter(user=extra.user_id or 0, match__club=kept.club, match__ended_at=None).exists():
        raise Refused(_("That has to wait until the match is over."))
    pass_results(extra, kept)
    kept.is_keeper = kept.is_keeper or extra.is_keeper
    kept.named_at = min(filter(None, (kept.named_at, extra.named_at)), default=None)
    kept.save()
    extra.named_at = None
    membership.part_with(extra)
    # A link that nobody has opened yet would make a person who is in no club.
    unopened = PersonalLink.objects.filter(user=extra.user_id or 0, club_id=kept.club_id, user__last_login=None)
    unopened.update(digest=None, club_id="")
    membership.notify_player(extra, news.MergedAway(kept.club, kept.name))
    if kept != keeper:
        membership.notify_player(kept, news.MergedInto(kept.club, extra.name))
