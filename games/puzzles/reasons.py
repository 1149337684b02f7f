"""Why a puzzle's card is right. Each sentence says only what the solver has proved."""

from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from games.display.cards import card_name
from games.display.drawing import sentence
from games.rules import Card, SeatView

from . import lines
from .solver import ends_of_trick, trumps_are_enough


def why_right(view: SeatView, card: Card) -> SafeString:
    """For a card that makes sure of the round."""
    before, after = lines.state(view), lines.after(view, card)
    ends = [*ends_of_trick(lines.state(after))]
    sure_to_win = all(end.needed < before.needed for end in ends)
    if sure_to_win and before.needed == 1:
        words = _("With the %(card)s your team cannot lose this trick, and it needs no other.")
    elif sure_to_win:
        words = _(
            "With the %(card)s your team cannot lose this trick, "
            "and what you keep is enough if played rightly: %(kept)s."
        )
    elif all(map(trumps_are_enough, ends)):
        words = _("You can spare the %(card)s. Even if this trick is lost, your trumps are sure to take enough.")
    else:
        words = _(
            "You can spare the %(card)s. Even if this trick is lost, "
            "what you keep is enough if played rightly: %(kept)s."
        )
    return sentence(words, card=card_name(card), kept=_(", ").join(map(card_name, after.hand)))
