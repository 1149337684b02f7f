"""Rounds and tricks: all that was dealt and played."""

from enum import StrEnum
from functools import lru_cache
from typing import Any, Self

from django.db import models
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games import rules


class PlayedOut(StrEnum):
    CLAIMED = "claimed"
    FINISHED = "finished"
    """By the computer, for a player who asked."""


class Round(models.Model):
    """One deal. Its opening standing is kept, so a move never has to replay more than one round."""

    match = models.ForeignKey("Match", models.CASCADE, related_name="rounds", verbose_name=_("Match"))
    number = models.PositiveSmallIntegerField("#")
    caller = models.PositiveSmallIntegerField(_("Caller"))
    opening_seq = models.PositiveIntegerField()
    """The match's `seq` at the deal; each action adds one."""
    opening_score = models.JSONField()
    opening_streak = models.JSONField()
    decks = models.JSONField(editable=False)
    """In notation, top card first; a second one after a redeal."""
    actions = models.TextField(_("The cards"), blank=True)
    trick_in_play = models.JSONField(default=list)
    """The plays so far of the next Trick row."""
    played_out = models.JSONField(null=True, editable=False)
    """If the server played the last cards: "how", the "seat" that asked, and the "step" from which it did."""

    trump = models.CharField(_("Trump"), max_length=1, blank=True)
    taken = models.JSONField(_("Tricks"), null=True)
    winner = models.PositiveSmallIntegerField(_("Winner"), null=True)
    """The team that won; null until the round is over."""
    outcome = models.CharField(max_length=15, blank=True)
    points = models.PositiveSmallIntegerField(_("Points"), default=0)
    seven_in_a_row = models.BooleanField(default=False)
    review = models.JSONField(null=True, editable=False)
    """Master's view of the round, as games.coach.analysis writes it."""

    RESULT_FIELDS = ("trump", "taken", "winner", "outcome", "points", "seven_in_a_row")

    class Meta:
        ordering = ["number"]
        verbose_name, verbose_name_plural = _("Round"), _("Rounds")
        constraints = [models.UniqueConstraint(fields=["match", "number"], name="one_of_each_round")]

    def __str__(self) -> str:
        return f"{gettext('Round')} {self.number} · {self.match_id}"

    @classmethod
    def opening_at(cls, standing: rules.Standing, **columns: Any) -> Self:
        return cls(caller=standing.caller, opening_score=standing.score, opening_streak=standing.streak, **columns)

    def set_result(self, result: rules.Result) -> None:
        self.trump, self.taken, self.winner = result.trump or "", result.taken, result.winner
        self.outcome, self.points, self.seven_in_a_row = result.outcome.value, result.points, result.seven_in_a_row

    def mark_played_out(self, how: PlayedOut, seat: int) -> None:
        self.played_out = {"how": how.value, "seat": seat, "step": len(self.actions.split())}

    def is_played_out_at(self, step: int) -> bool:
        """Whether the action number `step`, counted from 0, was nobody's choice."""
        return self.played_out is not None and step >= self.played_out["step"]

    @property
    def was_claimed(self) -> bool:
        return self.played_out is not None and self.played_out["how"] == PlayedOut.CLAIMED

    @property
    def opening(self) -> rules.Standing:
        score, streak = self.opening_score, self.opening_streak
        return rules.Standing(self.caller, (score[0], score[1]), (streak[0], streak[1]), (self.number or 1) - 1)

    @property
    def dealt(self) -> list[list[rules.Card]]:
        return [deck.split() for deck in self.decks]

    def replay(self, under: rules.Rules, steps: int | None = None) -> rules.Round:
        """The round after its first `steps` actions, or after all of them."""
        return _replayed(under, self.caller, tuple(self.decks), tuple(self.actions.split()[:steps]))


@lru_cache(4096)
def _replayed(
    under: rules.Rules, caller: int, decks: tuple[str, ...], actions: tuple[rules.Action, ...]
) -> rules.Round:
    """Remembered, so that a move replays only the few actions since this process last saw its round."""
    if not actions:
        return rules.Round.start(under, caller, decks[0].split())
    second_deck = decks[1].split() if len(decks) > 1 else None
    return _replayed(under, caller, decks, actions[:-1]).after(actions[-1], second_deck)


class Trick(models.Model):
    round = models.ForeignKey(Round, models.CASCADE, related_name="tricks", verbose_name=_("Round"))
    number = models.PositiveSmallIntegerField("#")
    plays = models.JSONField()
    """In order: {"seat", "card", "participant": its id, "by": "person", "computer" or "claim"}."""
    winner = models.PositiveSmallIntegerField(_("Winner"))
    collected = models.PositiveSmallIntegerField(_("Tricks"))
    """How many tricks the winner's team took with this one; 0 if it went on the pile."""

    class Meta:
        ordering = ["number"]
        verbose_name, verbose_name_plural = _("Trick"), _("Tricks")
        constraints = [models.UniqueConstraint(fields=["round", "number"], name="one_of_each_trick")]

    def __str__(self) -> str:
        return f"{gettext('Trick')} {self.number}"
