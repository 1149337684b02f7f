"""One step of a lesson: an exercise from the rules pages, set on the real table."""

from dataclasses import dataclass, replace
from random import Random
from typing import Self

from django.utils.functional import lazy
from django.utils.translation import get_language
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from games import bots
from games.display.cards import card_name
from games.display.drawing import joined, sentence
from games.display.scene import Scene
from games.display.study import scene_of
from games.display.wording import worded_for
from games.rules import Card, Round
from games.rules.actions import call
from games.rules.cards import suit_of

from .positions import READER, Position
from .questions import Exercise, WhatIsBest, WhatIsLegal, WhatToCall, WhoTakesThePile, WhoWins

# The exercises' own questions say where to tap in a picture.
_TASKS = {
    WhatToCall: _("What would you call?"),
    WhatIsLegal: _("Play one of the raised cards."),
    WhoWins: _("Who wins this trick?"),
    WhoTakesThePile: _("Who takes the pile?"),
}


@dataclass(frozen=True)
class Task(WhatIsBest):
    """A card to choose, with a question of its own."""

    asks: StrOrPromise

    @classmethod
    def by_name(cls, position: Position, card: Card) -> Self:
        named = lazy(_with_name, str)
        return cls(
            position, named(_("It is the %(card)s."), card, False), card, named(_("Play the %(card)s."), card, True)
        )


def _with_name(text: StrOrPromise, card: Card, table_words: bool) -> str:
    with worded_for(get_language(), table_words):
        return str(text) % {"card": card_name(card)}


@dataclass(frozen=True)
class Step:
    exercise: Exercise
    teaches: StrOrPromise = ""

    @property
    def task(self) -> StrOrPromise:
        if isinstance(self.exercise, Task):
            return self.exercise.asks
        return _TASKS.get(type(self.exercise), self.exercise.question)

    @property
    def setting(self) -> str:
        """What the reader needs to know, and cannot see on the table."""
        if not isinstance(self.exercise, WhoWins):
            return self.exercise.setting()
        leader, card = self.exercise.trick.plays[0]
        led = sentence(str(_("%(name)s led the %(card)s.")), name=self.asking().name(leader), card=card_name(card))
        return joined((self.exercise.setting(), led), " ")

    @property
    def nudge(self) -> StrOrPromise:
        """After a wrong answer. A task's reason tells of what its right card did, so that will not do."""
        if not isinstance(self.exercise, Task):
            return self.exercise.reason
        return _("Try the %(card)s.") % {"card": card_name(self.exercise.right[0])}

    @property
    def buttons(self) -> dict[str, str]:
        """The label of each answer; none if it is made by playing or calling."""
        if not isinstance(self.exercise, WhoWins):
            return self.exercise.other_answers()
        scene = scene_of(self._round.view(READER))
        return {
            card: scene.name(seat) for seat, card in sorted(self.exercise.trick.plays)
        } | self.exercise.other_answers()

    @property
    def right(self) -> set[str]:
        right = self.exercise.right
        return {call(suit_of(card)) for card in right} if isinstance(self.exercise, WhatToCall) else set(right)

    def asking(self) -> Scene:
        view = self._round.view(READER)
        if isinstance(self.exercise, WhoWins):
            # All four cards lie there, and the trick has not yet been given to anybody.
            before = self.exercise.position.rounds[-2].board
            view = replace(view, board=replace(before, cards=self.exercise.trick.cards))
        return replace(scene_of(view, may_act=True), in_play=not self.buttons)

    def answered(self, answer: str) -> list[Scene]:
        """After a right answer. Where it was a card, Smart plays the rest of the trick."""
        rounds = [self._round if self.buttons else self._round.after(answer)]
        while not self.buttons and (board := rounds[-1].board).cards:
            rounds.append(rounds[-1].after(bots.choose("smart", rounds[-1].view(board.turn), Random(0))))
        return [replace(scene_of(round.view(READER)), in_play=False) for round in rounds]

    @property
    def _round(self) -> Round:
        return self.exercise.position.round
