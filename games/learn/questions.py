"""The kinds of exercise. Each works out its own right answers from the engine."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import ClassVar

from django.utils.safestring import SafeString
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from games.bots.calling import best_suit
from games.display import band_rung
from games.display.cards import card_html, sorted_hand
from games.display.drawing import draw, joined
from games.rules import SEATS, Result, Standing, Trick, settle, team_of
from games.rules.actions import OPEN
from games.rules.cards import of_suit

from . import pictures
from .positions import READER, Position

NOBODY = "nobody"


@dataclass(frozen=True)
class Exercise(ABC):
    position: Position
    reason: StrOrPromise
    question: ClassVar[StrOrPromise]

    @property
    @abstractmethod
    def right(self) -> tuple[str, ...]:
        """Every answer that counts as right."""

    def picture(self, name: str) -> SafeString:
        round = self.position.round
        cards = sorted_hand(round.hand(READER), round.board.trump)
        return pictures.table(round, hand=joined(self._pick(name, card, card_html(card)) for card in cards))

    def other_answers(self) -> dict[str, str]:
        """The label of each answer that is not a card."""
        return {}

    def setting(self) -> str:
        """What the reader needs to know, and cannot see on the table."""
        round = self.position.round
        return band_rung.opening(pictures.scene_of(round)) if OPEN in round.actions else ""

    def draw(self, name: str) -> SafeString:
        others = joined(self._pick(name, value, label, "word") for value, label in self.other_answers().items())
        context = {"picture": self.picture(name), "others": others, "setting": self.setting()}
        return draw("learn/parts/exercise.html", cache=False, name=name, exercise=self, **context)

    def _pick(self, name: str, value: str, label: str, classes: str = "") -> SafeString:
        context = {"name": name, "value": value, "label": label, "classes": classes}
        return draw("learn/parts/pick.html", cache=False, right=value in self.right, **context)


class WhatToCall(Exercise):
    question = _("What would you call? Tap a card of that suit.")

    @property
    def right(self) -> tuple[str, ...]:
        hand = self.position.round.hand(READER)
        return of_suit(hand, best_suit(hand))


class WhatIsLegal(Exercise):
    question = _("Which cards may you play? Tap one.")

    @property
    def right(self) -> tuple[str, ...]:
        return self.position.round.view(READER).legal


@dataclass(frozen=True)
class WhatIsBest(Exercise):
    """A matter of judgement, so the engine can say only whether `best` is legal."""

    best: str
    question = _("Which card would you play?")

    @property
    def right(self) -> tuple[str, ...]:
        return tuple(card for card in self.position.round.view(READER).legal if card in self.best.split())


@dataclass(frozen=True)
class HowManyTrumps(Exercise):
    so_far: StrOrPromise
    question = _("How many trumps do the other three still hold?")

    @property
    def right(self) -> tuple[str, ...]:
        round = self.position.round
        return (str(sum(len(of_suit(round.hand(seat), round.board.trump)) for seat in SEATS if seat != READER)),)

    def picture(self, name: str) -> SafeString:
        return pictures.table(self.position.round, hand=pictures.hand_of(self.position.round))

    def other_answers(self) -> dict[str, str]:
        return {str(count): str(count) for count in range(1, 6)}

    def setting(self) -> str:
        return str(self.so_far)


class AfterTheRound(Exercise):
    """Its position is the first round of a match, played to the end."""

    @property
    def result(self) -> Result:
        return settle(Standing(self.position.caller), self.position.round.board)


class PointsNeeded(AfterTheRound):
    question = _("How many more points does your team need?")

    @property
    def right(self) -> tuple[str, ...]:
        return (str(self.position.rules.target - self.result.standing.score[team_of(READER)]),)

    def other_answers(self) -> dict[str, str]:
        return {str(count): str(count) for count in range(1, self.position.rules.target + 1)}


class WhoCallsNext(AfterTheRound):
    question = _("Who calls next?")

    @property
    def right(self) -> tuple[str, ...]:
        return (str(self.result.standing.caller),)

    def other_answers(self) -> dict[str, str]:
        scene = pictures.scene_of(self.position.round)
        return {str(seat): scene.name(seat) for seat in SEATS}


class WhoWins(Exercise):
    question = _("Who wins this trick? Tap their card.")

    @property
    def trick(self) -> Trick:
        return self.position.round.board.tricks[-1]

    @property
    def right(self) -> tuple[str, ...]:
        return (self.trick.winning_card,)

    def picture(self, name: str) -> SafeString:
        place = pictures.scene_of(self.position.round).place
        played = joined(self._pick(name, card, card_html(card), f"p{place(seat)}") for seat, card in self.trick.plays)
        # The table as it stood before the last card, so that the pile gives nothing away.
        return pictures.table(self.position.rounds[-2], played=played, asking=True)


class WhoTakesThePile(WhoWins):
    question = _("Who takes the pile? Tap their card.")

    @property
    def right(self) -> tuple[str, ...]:
        return (self.trick.winning_card if self.trick.collected else NOBODY,)

    def other_answers(self) -> dict[str, str]:
        return {NOBODY: str(_("Nobody yet"))}

    def setting(self) -> str:
        scene = pictures.scene_of(self.position.round)
        earlier = [(t.number, scene.name(t.winner), card_html(t.winning_card)) for t in scene.view.board.tricks[:-1]]
        return draw("learn/parts/earlier.html", cache=False, earlier=earlier)
