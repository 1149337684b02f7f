"""Who played each seat of a match, and when. History is told from this, never from who sits there now."""

from collections.abc import Iterable, Sequence

from django.utils.translation import gettext as _

from accounts.names import namesake_numbers, numbered
from games.models import Match, Participant
from games.rules import SEATS

from .scene import Player


class Lineup:
    def __init__(self, match: Match, participants: Iterable[Participant]) -> None:
        self.match = match
        self.participants = sorted(participants, key=lambda each: each.pk)
        people = sorted((each for each in self.participants if each.user), key=lambda each: each.namesake)
        self._numbers = dict(zip(people, namesake_numbers(map(self._name, people)), strict=True))

    @classmethod
    def of(cls, match: Match) -> "Lineup":
        return cls(match, match.participants.select_related("user"))

    def player(self, participant: Participant, seq: int | None = None) -> Player:
        """A computer has its level at `seq`, or without that, the level at which it played longest."""
        if participant.is_computer:
            since, until = (participant.from_seq, participant.to_seq) if seq is None else (seq, seq)
            played = self.match.levels_played(participant.seat, since, until)
            return Player.computer(participant.seat, max(played, key=played.__getitem__))
        number = self._numbers.get(participant, 1)
        avatar = participant.user.picture if participant.user else ""
        return Player(numbered(self._name(participant), number), namesake=number, avatar=avatar)

    def players(self, participants: Iterable[Participant], seq: int | None = None) -> tuple[Player, ...]:
        return tuple(self.player(each, seq) for each in participants)

    def at(self, seq: int) -> list[Participant]:
        """Who held each seat when the match stood at `seq`. One who left and came back yields to those between."""
        holders = {each.seat: each for each in self.participants if each.held_seat_at(seq)}
        return [holders[seat] for seat in SEATS]

    def earlier(self, opening_seq: int, steps: int, now: Sequence[Participant]) -> tuple[tuple[int, int, Player], ...]:
        """For `Scene.earlier`: where a round's first `steps` actions were made with others than `now` in the seats."""
        return tuple(
            (step, then.seat, self.player(then))
            for step in range(steps)
            for then in self.at(opening_seq + step)
            if then != now[then.seat]
        )

    @property
    def main(self) -> list[Participant]:
        """For each seat, the last person who held it, or else the computer."""
        in_order = sorted(
            self.participants, key=lambda each: (not each.is_computer, each.to_seq is None, each.to_seq or 0)
        )
        by_seat = {each.seat: each for each in in_order}
        return [by_seat[seat] for seat in SEATS]

    @property
    def credited(self) -> list[Participant]:
        """Whose result each seat's is. Only somebody who gave up a seat among friends passes it to the computer."""
        return [
            last if last.to_seq is None or last.ranked or last.user_id is None else holder
            for last, holder in zip(self.main, self.at(self.match.seq), strict=True)
        ]

    @property
    def began_with_computers(self) -> bool:
        return any(each.is_computer for each in self.participants[: len(SEATS)])

    def seat_of(self, user_id: int | None) -> int | None:
        return next((each.seat for each in self.participants if user_id and each.user_id == user_id), None)

    def _name(self, person: Participant) -> str:
        if person.user is None:
            return _("Deleted player")
        # Strangers are told apart, reported and blocked by their usernames.
        return person.user.username if person.by_username and not person.user.is_guest else person.user.name
