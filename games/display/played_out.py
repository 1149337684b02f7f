"""Saying that a round was claimed, or finished by the computer."""

from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from games.models import Round
from games.rules.cards import is_card, suit_of

from .cards import sorted_hand
from .drawing import draw, sentence
from .scene import Scene


def in_words(row: Round, scene: Scene) -> SafeString:
    """For a round that was played out."""
    assert row.played_out
    seat, step = row.played_out["seat"], row.played_out["step"]
    if row.was_claimed:
        return sentence(_("%(name)s claimed the rest."), name=scene.name_at(seat, step))
    trick = 1 + sum(map(is_card, row.actions.split()[:step])) // 4
    return sentence(_("The computer finished this round, from trick %(number)s."), number=trick)


def on_the_scoreboard(row: Round, scene: Scene) -> str:
    """A claim comes with its hand, which whoever claims has chosen to show to everybody."""
    if not row.played_out:
        return ""
    cards = []
    if row.was_claimed:
        seat, then = row.played_out["seat"], row.replay(scene.view.board.rules, row.played_out["step"])
        sealed = (then.sealed,) if then.board.sealed and then.sealed else ()
        trump = suit_of(sealed[0]) if sealed else then.board.trump
        cards = sorted_hand((*then.hand(seat), *sealed), trump, then.board.order)
    return draw("table/played_out.html", cache=False, words=in_words(row, scene), cards=cards)
