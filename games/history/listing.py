"""A page of somebody's matches, in a fixed number of queries."""

from dataclasses import dataclass

from django.core.paginator import Page, Paginator
from django.db.models import Prefetch, QuerySet, prefetch_related_objects
from django.http import HttpRequest
from django.utils.translation import gettext as _

from accounts.models import User
from games.display.drawing import isolated
from games.display.levels import levels_line
from games.display.lineup import Lineup
from games.display.rules_text import stored_title
from games.display.scene import Names
from games.live.modes import mode_of, scored_kinds
from games.models import Ending, Participant, RatingChange
from games.rules import partner_of, team_of

PAGE = 20


@dataclass
class MatchPage:
    page: Page[Participant]
    rows: list[dict[str, object]]


def page_of_matches(request: HttpRequest, played: QuerySet[Participant], count: int | None = None) -> MatchPage:
    """`played` are one user's. A caller that has counted them already can say how many they are."""
    paginator = Paginator(played.order_by("-began_at", "-pk"), PAGE)
    if count is not None:
        paginator.count = count
    page = paginator.get_page(request.GET.get("page"))
    players = list(page)
    everyone = Prefetch("participants", Participant.objects.select_related("user"))
    # Fetched for this page alone: joined, every match on the pages before it would be read too.
    prefetch_related_objects(players, "match")
    prefetch_related_objects([player.match for player in players], everyone)
    changes = RatingChange.objects.filter(match__in=[player.match_id for player in players]).select_related("rating")
    change_of = {(change.match_id, change.rating.user_id): change for change in changes}
    rows = [_row(player, change_of.get((player.match_id, player.user_id or 0))) for player in players]
    for mode in {mode_of(player.match.kind) for player in players}:
        drawn = mode.history_rows([player.match for player in players if player.match.kind == mode.kind])
        rows = [
            {"drawn": drawn[p.match_id]} if p.match_id in drawn else row for p, row in zip(players, rows, strict=True)
        ]
    return MatchPage(page, rows)


def latest_match(user: User) -> dict[str, object] | None:
    """The last one that has ended, as a row."""
    ended = user.participations.filter(match__ended_at__isnull=False, match__kind__in=scored_kinds())
    player = ended.select_related("match").order_by("-began_at").first()
    if player is None:
        return None
    prefetch_related_objects([player.match], Prefetch("participants", Participant.objects.select_related("user")))
    return _row(player, RatingChange.objects.filter(match=player.match_id, rating__user=user).first())


def _row(player: Participant, change: RatingChange | None) -> dict[str, object]:
    match, team = player.match, team_of(player.seat)
    lineup = Lineup(match, match.participants.all())
    names = Names(lineup.players(lineup.main))
    return {
        "match": match,
        "player": player,
        "title": stored_title(match.options, match.rules_name),
        "ours": match.score[team],
        "theirs": match.score[1 - team],
        "partner": isolated(names.players[partner_of(player.seat)].name),
        "opponents": names.pair(1 - team),
        "computers": lineup.began_with_computers,
        "levels": levels_line(lineup, team),
        "reason": _reason(player),
        "change": change,
    }


def _reason(player: Participant) -> str:
    """Why the result is not the one that the score suggests."""
    match = player.match
    if match.voided_at:
        return _("Voided")
    if player.left or player.to_seq is not None:
        return _("Left the match")
    if match.ending == Ending.RESIGNED and match.winner == team_of(player.seat):
        return _("The opponents resigned")
    return "" if match.ending == Ending.FINISHED else match.get_ending_display()
