"""All that the table component is given to draw."""

from dataclasses import dataclass
from typing import Self

from django.utils.safestring import SafeString
from django.utils.translation import gettext_lazy, pgettext_lazy

from games.rules import Action, Card, SeatView, Trick, partner_of, team_of

from .drawing import isolated, sentence
from .game_words import words_of
from .wording import gettext as _

LEVEL_NAMES = {
    "easy": pgettext_lazy("computer level", "Easy"),
    "smart": pgettext_lazy("computer level", "Smart"),
    "master": pgettext_lazy("computer level", "Master"),
}
# Garden birds, one for each seat.
_COMPUTER_NAMES = (gettext_lazy("Tota"), gettext_lazy("Bulbul"), gettext_lazy("Myna"), gettext_lazy("Koel"))
_COMPUTER_AVATARS = ("tota", "bulbul", "myna", "koel")


@dataclass(frozen=True)
class Player:
    name: str
    level: str = ""
    """Empty for a person."""
    held: bool = False
    offline: bool = False
    two_browsers: bool = False
    """Their seat has been open in more than one browser during this match."""
    namesake: int = 1
    """Above 1 if the name ends in a number that tells them from another of that name."""
    avatar: str = ""
    """Empty for a deleted player."""

    @classmethod
    def computer(cls, seat: int, level: str) -> Self:
        return cls(str(_COMPUTER_NAMES[seat]), level, avatar=_COMPUTER_AVATARS[seat])

    @property
    def level_name(self) -> str:
        return str(LEVEL_NAMES[self.level]) if self.level else ""


@dataclass(frozen=True)
class Clock:
    ends: float
    """In seconds since the epoch."""
    seconds: int


@dataclass(frozen=True)
class Names:
    """The four players, and what to call them for one viewer."""

    players: tuple[Player, ...]
    you: int | None = None

    def name(self, seat: int) -> SafeString:
        return sentence(_("You")) if seat == self.you else isolated(self.players[seat].name)

    def pair(self, team: int) -> SafeString:
        first, second = (isolated(self.players[seat].name) for seat in (team, partner_of(team)))
        return sentence(_("%(first)s and %(second)s"), first=first, second=second)

    def side(self, team: int) -> SafeString:
        """A team as the heading of a column."""
        if self.you is None:
            return self.pair(team)
        return sentence(_("Us") if team == team_of(self.you) else _("Them"))

    def team(self, team: int) -> SafeString:
        """A team as the subject of a sentence."""
        return sentence(_("Your team")) if self.you is not None and team == team_of(self.you) else self.pair(team)

    @property
    def bottom(self) -> int:
        """The seat from which the table is seen."""
        return self.you or 0

    @property
    def teams(self) -> tuple[int, int]:
        """The one at the bottom first."""
        own = team_of(self.bottom)
        return own, 1 - own


@dataclass(frozen=True, kw_only=True)
class Scene(Names):
    view: SeatView
    dealt: bool = True
    in_play: bool = True
    """Somebody is to move, and the match is not paused."""
    may_act: bool = False
    toss: tuple[tuple[Card, ...], ...] = ()
    clock: Clock | None = None
    earlier: tuple[tuple[int, int, Player], ...] = ()
    """(step, seat, player) wherever that seat was somebody else's at that step of this round."""
    all_hands: tuple[tuple[Card, ...], ...] = ()
    """By seat, in a replay that shows them."""

    def name_at(self, seat: int, step: int) -> SafeString:
        """Who held the seat when the round's action number `step`, counted from 0, was made."""
        then = next((player for at, held, player in self.earlier if (at, held) == (step, seat)), None)
        return isolated(then.name) if then else self.name(seat)

    def name_behind(self, seat: int, action: Action) -> SafeString:
        """Who made this action from this seat."""
        return self.name_at(seat, self.view.board.actions.index(action))

    def winner_of(self, trick: Trick) -> SafeString:
        return self.name_behind(trick.winner, trick.winning_card)

    @property
    def legal(self) -> tuple[Action, ...]:
        return self.view.legal if self.may_act and self.in_play else ()

    @property
    def turn(self) -> int | None:
        return self.view.board.turn if self.in_play else None

    @property
    def showing_toss(self) -> bool:
        return bool(self.toss) and not self.view.board.actions

    @property
    def bottom(self) -> int:
        return self.view.seat or 0

    def place(self, seat: int) -> int:
        """Where a seat is drawn: 0 at the bottom, 1 on the right, 2 at the top, 3 on the left."""
        return (self.bottom - seat) % 4 if self.view.board.rules.clockwise else (seat - self.bottom) % 4

    @property
    def words(self) -> dict[str, str]:
        return words_of(self.view.board.rules)
