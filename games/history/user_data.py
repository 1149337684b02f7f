"""What is kept of the matches that a person has played."""

from collections.abc import Iterator
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.models import User
from accounts.user_data import Kept, UserData
from courtpiece_site.core.streaming import in_batches
from games.live.disclosure import withheld
from games.models import Match, Participant
from games.rules import RulesError

from .records import record_of


class MatchData(UserData):
    relations = ("games.Participant.user",)
    moderated_models = ("games.Match", "games.Round", "games.Trick")
    moderators_see = gettext_lazy(
        "Every match, a private one too: who played it and the cards played so far, "
        "and so whom you usually play with and against. They cannot see the cards in your hand."
    )

    def kept(self) -> Iterator[Kept]:
        yield Kept(_("Matches"), _("Every card played, for good."))

    def export(self, user: User) -> dict[str, object]:
        # A running match is left out, since its record holds every card.
        played = user.participations.filter(match__ended_at__isnull=False).select_related("match")
        return {
            "matches": (
                {"id": each.match_id, "kind": each.match.kind, "seat": each.seat, "record": _record(each.match, user)}
                | (
                    {"coach": {"score": each.play_score, "habits": each.habit_costs}}
                    if each.habit_costs is not None
                    else {}
                )
                for each in in_batches(played)
            )
        }

    def merge(self, guest: User, user: User, *, same_person: bool) -> None:
        shared = Participant.objects.filter(user=user).values("match")
        guest.participations.exclude(match__in=shared).update(user=user)
        # Where both played in one match, the guest's part of it stays nameless.
        guest.participations.update(user=None)


def _record(match: Match, user: User) -> dict[str, Any] | None:
    """None if it is withheld; and for a damaged match, which must not cost its player all the others."""
    try:
        return None if withheld(match, user.pk) else record_of(match)
    except RulesError:
        return None
