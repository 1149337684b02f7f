"""Matches, rounds, tricks and ratings, to read only. No page here has a secret or a deck on it."""

from typing import Any

from django.contrib import admin
from django.db.models import Prefetch, Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from games.display.drawing import isolated, joined
from games.display.lineup import Lineup
from games.display.scoreboard import outcome_name
from games.live.disclosure import play_withheld, withheld
from games.models import Match, Participant, PhraseReport, Rating, RatingChange, Round, RuleFeedback, Trick
from games.rules.actions import REDEAL, SEAL

from .base import ReadOnly, time_column


@admin.register(Match)
class MatchAdmin(ReadOnly):
    list_display = ("id", "kind", "players", "result", time_column("began_at", _("When")))
    list_filter = ("kind",)
    search_fields = ("id",)
    search_help_text = _("A match's id, or a username")
    ordering = ("-began_at",)

    def get_queryset(self, request: HttpRequest) -> QuerySet[Match]:
        everyone = Participant.objects.select_related("user").order_by("seat", "pk")
        return Match.objects.defer("secret").prefetch_related(Prefetch("participants", everyone), "daily_deal__day")

    def search(self, rows: QuerySet[Any], term: str) -> QuerySet[Any]:
        if user := User.by_handle(term):
            return rows.filter(pk__in=user.participations.values("match"))
        return rows.filter(pk=term.lower())

    @admin.display(description=_("Seats"))
    def players(self, match: Match) -> str:
        everyone = match.participants.all()
        return joined((isolated(player.name) for player in Lineup(match, everyone).players(everyone)), ", ")

    @admin.display(description=_("State"))
    def result(self, match: Match) -> str:
        state = _("Voided") if match.voided_at else match.get_ending_display() or _("Still being played")
        return str(state) if play_withheld(match, None) else f"{match.score_0}–{match.score_1} · {state}"

    def change_view(self, request: HttpRequest, object_id: str, *args: Any, **kwargs: Any) -> HttpResponse:
        match = self.find(request, object_id)
        changes = {change.rating.user_id: change for change in match.rating_changes.select_related("rating")}
        lineup = Lineup(match, match.participants.all())
        players = [(each, lineup.player(each).name, changes.get(each.user_id)) for each in match.participants.all()]
        return self.page(request, "match", title=match.pk, match=match, result=self.result(match), players=players)


def _withheld(row: Round) -> str | None:
    """Staff see no more of the cards than a stranger would."""
    return play_withheld(row.match, None, row)


def _of_play(model: type[Round | Trick], *names: str) -> list[Any]:
    """Columns that tell how the cards were played, and so are blank while those are withheld."""

    def column(name: str) -> Any:
        def value(row: Round | Trick) -> object:
            stored = getattr(row, name)
            return "" if stored is None or _withheld(row if isinstance(row, Round) else row.round) else stored

        value.__name__ = f"shown_{name}"
        return admin.display(description=getattr(model._meta.get_field(name), "verbose_name", name))(value)

    return [*map(column, names)]


def _hides_cards(row: Round) -> bool:
    """A Band Rung round that is still being played has cards face down, which its rows name."""
    return row.actions.removeprefix(REDEAL).lstrip().startswith(SEAL) and bool(withheld(row.match, None, row))


def _cards_of(trick: Trick) -> list[str]:
    if _hides_cards(row := trick.round):
        return list(row.replay(row.match.rules).board.tricks[trick.number - 1].cards)
    return [play["card"] for play in trick.plays]


@admin.register(Round)
class RoundAdmin(ReadOnly):
    list_display = ("__str__", "caller", *_of_play(Round, "trump", "winner"), "result", *_of_play(Round, "points"))
    fields = ("match", "number", "caller", "played", *_of_play(Round, "trump", "taken", "winner", "points"), "result")
    search_fields = ("match",)

    def get_queryset(self, request: HttpRequest) -> QuerySet[Round]:
        return Round.objects.defer("decks").prefetch_related("match__daily_deal__day")

    def search(self, rows: QuerySet[Any], term: str) -> QuerySet[Any]:
        return rows.filter(match=term.lower())

    @admin.display(description=_("The cards"))
    def played(self, row: Round) -> str:
        seen = " ".join(row.replay(row.match.rules).board.actions) if _hides_cards(row) else row.actions
        return _withheld(row) or seen

    @admin.display(description=_("Result"))
    def result(self, row: Round) -> str:
        return outcome_name(row.outcome, row.seven_in_a_row) if row.outcome and not _withheld(row) else ""


@admin.register(Trick)
class TrickAdmin(ReadOnly):
    list_display = ("__str__", "round", "cards", *_of_play(Trick, "winner", "collected"))
    fields = ("round", "number", "played_by", *_of_play(Trick, "winner", "collected"))
    search_fields = ("round",)
    list_select_related = ("round__match",)

    def get_queryset(self, request: HttpRequest) -> QuerySet[Trick]:
        return Trick.objects.prefetch_related("round__match__daily_deal__day")

    def search(self, rows: QuerySet[Any], term: str) -> QuerySet[Any]:
        return rows.filter(round__match=term.lower())

    @admin.display(description=_("The cards"))
    def played_by(self, trick: Trick) -> str:
        by = {"person": _("Player"), "computer": _("Computer")}
        plays = (
            f"{card} ({by[play['by']]} {play['seat']})"
            for card, play in zip(_cards_of(trick), trick.plays, strict=True)
        )
        return _withheld(trick.round) or ", ".join(plays)

    @admin.display(description=_("The cards"))
    def cards(self, trick: Trick) -> str:
        return _withheld(trick.round) or " ".join(_cards_of(trick))


@admin.register(Rating)
class RatingAdmin(ReadOnly):
    list_display = ("user", "queue", "__str__", "matches", "wins")
    fields = ("user", "queue", "mu", "sigma", "matches", "wins")
    list_select_related = ("user",)
    list_filter = ("queue",)
    search_fields = ("user",)

    def search(self, rows: QuerySet[Any], term: str) -> QuerySet[Any]:
        return rows.filter(user=User.by_handle(term))


@admin.register(RatingChange)
class RatingChangeAdmin(ReadOnly):
    list_display = ("__str__", "player", "of_match", "note", time_column("at", _("When")))
    fields = ("player", "match", "mu_before", "mu_after", "sigma_before", "sigma_after", "result", "note")
    search_fields = ("match",)

    def get_queryset(self, request: HttpRequest) -> QuerySet[RatingChange]:
        return RatingChange.objects.prefetch_related("rating__user")

    def search(self, rows: QuerySet[Any], term: str) -> QuerySet[Any]:
        theirs = Rating.objects.filter(user=User.by_handle(term))
        return rows.filter(Q(match=term.lower()) | Q(rating__in=list(theirs)))

    @admin.display(description=_("Result"))
    def result(self, change: RatingChange) -> str:
        return str(_("Won") if change.won else _("Lost"))

    @admin.display(description=_("Match"))
    def of_match(self, change: RatingChange) -> str:
        return change.match_id

    @admin.display(description=_("Player"))
    def player(self, change: RatingChange) -> str:
        return change.rating.user.username


@admin.register(RuleFeedback)
class RuleFeedbackAdmin(ReadOnly):
    list_display = (time_column("sent_at", _("When")), "place", "text", "language")
    fields = ("place", "text", "language")


@admin.register(PhraseReport)
class PhraseReportAdmin(ReadOnly):
    list_display = (time_column("sent_at", _("When")), "language", "page", "phrase", "better")
    fields = ("language", "page", "phrase", "better")
