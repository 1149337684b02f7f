"""Matches, and who played in them."""

import secrets
from collections.abc import Sequence
from functools import cached_property

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.rules import Card, Rules, Shuffler, team_of
from games.rules.shuffle import SECRET_BYTES, commitment

from .room import Kind


def new_match_id() -> str:
    """80 random bits: a match that is not ranked opens only for someone who has its link."""
    return "".join(secrets.choice("abcdefghijklmnopqrstuvwxyz234567") for _place in range(16))


def new_secret() -> str:
    return secrets.token_hex(SECRET_BYTES)


class Ending(models.TextChoices):
    FINISHED = "finished", _("Played to the end")
    RESIGNED = "resigned", _("Given up")
    ABANDONED = "abandoned", _("Abandoned")
    CLOSED = "closed", _("Closed by a moderator")


class Queue(models.TextChoices):
    CLASSIC = "classic", _("Classic")
    DOUBLE_SIR = "double_sir", _("Double Sir")


class Match(models.Model):
    id = models.CharField(_("Match"), max_length=16, primary_key=True, default=new_match_id)
    room = models.ForeignKey("Room", models.SET_NULL, null=True, related_name="matches")
    kind = models.CharField(_("Kind"), max_length=10, choices=Kind)
    options = models.JSONField()
    """A full copy of the rules, so that a preset may change without changing history."""
    preset = models.CharField(max_length=20, blank=True)
    """For filtering only; empty for house rules."""
    club = models.ForeignKey("Club", models.SET_NULL, null=True, related_name="matches")
    rules_name = models.CharField(max_length=40, blank=True)
    """What its club called these rules."""
    daily_deal = models.ForeignKey("DailyDeal", models.CASCADE, null=True, related_name="+")
    daily_entry = models.ForeignKey("DailyEntry", models.SET_NULL, null=True, related_name="matches")
    level = models.CharField(max_length=10)
    """Of every computer, until the first of `level_changes`."""
    level_changes = models.JSONField(null=True, editable=False)
    """In order: [the `seq` from which it holds, team 0's level, team 1's level]."""
    standing_in = models.BooleanField(default=False)
    """Smart is playing for now, since Master is not ready. It has nothing to do with an absent person's stand-in."""
    cards_stood_in = models.PositiveIntegerField(default=0)
    """How many cards Smart has played in Master's place."""
    queue = models.CharField(max_length=20, choices=Queue, blank=True)
    rated = models.BooleanField(default=False)
    """False even in a queue, if its opponents had already met too often that day."""

    secret = models.CharField(max_length=2 * SECRET_BYTES, default=new_secret, editable=False)
    """Must appear in no page, message, log or task until the match has ended."""
    salts = models.JSONField(default=list)
    """One for each seat; null while a browser's is awaited."""
    shuffles = models.PositiveSmallIntegerField(default=0)
    """How many have been used, and so the number of the next."""
    toss = models.JSONField(default=list)
    first_caller = models.PositiveSmallIntegerField(null=True)
    """Null until the toss."""

    current_round = models.ForeignKey("Round", models.SET_NULL, null=True, related_name="+")
    """The latest round; null until the first deal."""
    seq = models.PositiveIntegerField(default=0)
    """Raised by each deal and action. A move must name it, so none applies to a later position."""
    turn_began_at = models.DateTimeField(default=timezone.now)
    """When the present wait began. It lies ahead while a trick rests."""
    paused_at = models.DateTimeField(null=True)
    deserted_at = models.DateTimeField(null=True)
    """Since when no person has been at a friends' table."""
    resumed_at = models.DateTimeField(default=timezone.now)
    """Absence before this counts against nobody."""
    time_limit = models.DateTimeField(null=True)
    """In a tournament, no deal is begun after this."""
    reseated = models.BooleanField(default=False)
    """A seat has changed hands, so the seats alone no longer say who played."""

    start = models.JSONField(null=True, editable=False)
    """In practice: the "caller", "decks" and "actions" that it begins from, the tricks then "taken", the way "back"."""
    hint = models.JSONField(null=True)
    """In a solo game: {"seq"} once a hint is asked for there, with "action" and "level" once it is known.

    Its "given" has every hint so far, by `seq`, for the review.
    """

    score_0 = models.PositiveSmallIntegerField(default=0)
    score_1 = models.PositiveSmallIntegerField(default=0)
    winner = models.PositiveSmallIntegerField(null=True)
    ending = models.CharField(max_length=10, choices=Ending, blank=True)
    began_at = models.DateTimeField(default=timezone.now, db_index=True)
    ended_at = models.DateTimeField(null=True)
    voided_at = models.DateTimeField(null=True)
    """When a moderator gave back the rating that it moved."""

    class Meta:
        verbose_name, verbose_name_plural = _("Match"), _("Matches")
        indexes = [models.Index(fields=["room"], condition=models.Q(ended_at=None), name="running_matches")]

    def __str__(self) -> str:
        return self.id

    def get_absolute_url(self) -> str:
        return reverse("match", args=[self.id])

    @cached_property
    def rules(self) -> Rules:
        return Rules.from_dict(self.options)

    @property
    def score(self) -> tuple[int, int]:
        return self.score_0, self.score_1

    @property
    def is_drawn(self) -> bool:
        return self.ending == Ending.FINISHED and self.winner is None and bool(self.options.get("deals"))

    @property
    def levels(self) -> tuple[str, str]:
        """Of each team's computers, now."""
        return self.levels_at(self.seq)

    def levels_at(self, seq: int) -> tuple[str, str]:
        changes = ((first, second) for since, first, second in reversed(self.level_changes or ()) if since <= seq)
        return next(changes, (self.level, self.level))

    def change_levels(self, levels: Sequence[str]) -> None:
        earlier = [change for change in self.level_changes or () if change[0] < self.seq]
        self.level_changes = [*earlier, [self.seq, *levels]]

    def levels_played(self, seat: int, from_seq: int, to_seq: int | None) -> dict[str, int]:
        """For a computer that held `seat` over this part of the match: how long each level lasted, in order."""
        # The first deal is no play of anybody's.
        start, end = max(from_seq, 1), self.seq if to_seq is None else to_seq
        starts = [start, *(change[0] for change in self.level_changes or () if start < change[0] < end)]
        played: dict[str, int] = {}
        for since, until in zip(starts, [*starts[1:], end], strict=True):
            level = self.levels_at(since)[team_of(seat)]
            played[level] = played.get(level, 0) + until - since
        return played

    @property
    def commitment(self) -> str:
        return commitment(bytes.fromhex(self.secret))

    def shuffler(self) -> Shuffler:
        return Shuffler(bytes.fromhex(self.secret), tuple(salt or "" for salt in self.salts))

    def next_deck(self) -> tuple[Card, ...]:
        self.shuffles += 1
        return self.shuffler().deck(self.shuffles - 1)


class Participant(models.Model):
    """Who held a seat in one match, and for which part of it."""

    match = models.ForeignKey(Match, models.CASCADE, related_name="participants")
    seat = models.PositiveSmallIntegerField()
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="participations")
    """Null for the computer, and for a person who has deleted their account."""
    is_computer = models.BooleanField()
    from_seq = models.PositiveIntegerField(default=0)
    to_seq = models.PositiveIntegerField(null=True)
    """Null if they held the seat to the end."""
    began_at = models.DateTimeField(default=timezone.now)
    ranked = models.BooleanField(default=False)
    """A copy of the match's kind, so that counting a regular's thousands of matches joins nothing."""
    by_username = models.BooleanField(default=False, db_default=False)
    """They went by their username in this match, and not by their name at the table."""
    in_history = models.BooleanField(default=True)
    """It has a line of its own among their matches."""
    queued_together = models.BooleanField(default=False)
    """Joined the ranked queue with their partner."""
    friends_against = models.JSONField(null=True)
    """In a ranked match: the seats of the opponents who were their friends when it began."""
    namesake = models.PositiveSmallIntegerField(default=1)
    """Their place among those of the same name in the room."""

    # Written when the match ends, so that a profile need not read its rounds.
    won = models.BooleanField(null=True)
    """Null if the match has no result for them: it is running, was abandoned or voided, or they gave up the seat.

    It is also null for a draw.
    """
    drawn = models.BooleanField(default=False, db_default=False)
    left = models.BooleanField(default=False)
    """Walked out of a ranked match, or was absent from a tournament's."""
    left_behind = models.BooleanField(default=False)
    """And did so while their team was behind."""
    calls = models.PositiveSmallIntegerField(default=0)
    calls_won = models.PositiveSmallIntegerField(default=0)
    courts_made = models.PositiveSmallIntegerField(default=0)
    courts_conceded = models.PositiveSmallIntegerField(default=0)

    # Written when the match has been reviewed.
    choices = models.PositiveSmallIntegerField(default=0)
    choices_well = models.PositiveSmallIntegerField(default=0)
    play_score = models.PositiveSmallIntegerField(null=True)
    """From 0 to 100. Null if there were too few choices to tell, or the review is from before there were scores."""
    habit_costs = models.JSONField(null=True)
    """By the coach's name for a habit, what its marked plays cost, in plain wins."""

    class Meta:
        indexes = [models.Index(fields=["user", "-began_at"], name="history")]

    def __str__(self) -> str:
        return f"seat {self.seat} of {self.match_id}"

    def held_seat_at(self, seq: int) -> bool:
        return self.from_seq <= seq and (self.to_seq is None or seq < self.to_seq)
