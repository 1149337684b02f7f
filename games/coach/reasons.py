"""Why a card is the better one, in a sentence."""

from django.utils.safestring import SafeString
from django.utils.translation import gettext_lazy as _

from games.display.cards import card_name, suit_name
from games.display.drawing import sentence
from games.rules import Action, SeatView

from .facts import telling_fact

SENTENCES = {
    "forced": _("It is the only play that you have."),
    "poor_hand": _("You hold nothing above a 10."),
    "longest": _("You hold more %(suit)s than any other suit."),
    "strongest": _("Of your longest suits, %(suit)s have the higher cards."),
    "opens": _("You have no %(suit)s, and nothing can cut until the rung is opened."),
    "sets_trump": _("This makes %(suit)s the rung, and you hold no longer suit."),
    "wins_round": _("This wins the trick, and with it the round."),
    "takes_pile": _("This wins the trick, and takes the pile of %(count)s."),
    "cheapest": _("You play last, and this is your smallest card that wins the trick."),
    "top_trump": _("No higher trump is still out, so nothing can beat your %(card)s."),
    "cannot_be_cut": _("The others have no trumps left and no higher %(suit)s, so your %(card)s cannot be beaten."),
    "top_card": _("No higher %(suit)s are still out, so only a cut can beat your %(card)s."),
    "cuts": _("You have no %(suit)s, so this trump cuts their %(card)s."),
    "overcuts": _("You have no %(suit)s, and this trump overcuts their %(card)s."),
    "beats": _("This beats their %(card)s, so the last player must go higher or lose the trick."),
    "partner_has_won": _("Your partner's %(card)s has won the trick, so play low."),
    "partner_is_winning": _("Your partner's %(card)s is winning so far, so keep your higher cards."),
    "cannot_win": _("You cannot beat their %(card)s, so give up the lowest of your %(suit)s."),
    "partner_to_come": _("Your partner plays last to this trick, so you can keep your higher cards."),
    "empties_suit": _("This is the last of your %(suit)s. With it gone, your trumps can cut that suit."),
    "partner_cuts": _("Your partner has no %(suit)s, and may be able to cut."),
    "draws_trumps": _("You hold several trumps, and leading one draws theirs. Trumps still out: %(count)s."),
    "returns_suit": _("Your partner led %(suit)s earlier, and this returns that suit."),
    "long_suit": _("You are longest in %(suit)s, and each lead of them leaves the others fewer."),
    "suits_the_call": _("For that call, %(count)s of your five cards are among the four best of their suits."),
    "best_left": _("No better %(suit)s are still out, and there is no trump, so your %(card)s cannot be beaten."),
    "sure_sweep": _("Your own cards are sure to take all six tricks that are left."),
    "nothing_to_lose": _("At this table, playing on risks nothing."),
}
IN_ANY_ORDER = {
    "cheapest": _("You play last, and this is your weakest card that wins the trick."),
    "beats": _("This beats their %(card)s, so the last player must do better or lose the trick."),
    "partner_has_won": _("Your partner's %(card)s has won the trick, so give up a weak card."),
    "partner_is_winning": _("Your partner's %(card)s is winning so far, so keep your better cards."),
    "cannot_win": _("You cannot beat their %(card)s, so give up the weakest of your %(suit)s."),
    "partner_to_come": _("Your partner plays last to this trick, so you can keep your better cards."),
}
"""After a call without a trump, when a high card may be a poor one."""
BY_TRIALS = _("No plain fact decides it: this did better in Master's trials.")
BY_HABIT = _("No plain fact decides it: this is what Smart would do.")


def reason_for(view: SeatView, action: Action, *, instead_of: Action | None = None, tried: bool = True) -> SafeString:
    """Only Master has `tried` it."""
    if (fact := telling_fact(view, action, instead_of)) is None:
        return sentence(str(BY_TRIALS if tried else BY_HABIT))
    names = {"suit": fact.suit and suit_name(fact.suit), "card": fact.card and card_name(fact.card)}
    sentences = SENTENCES | IN_ANY_ORDER if view.board.order else SENTENCES
    return sentence(str(sentences[fact.kind]), count=fact.count, **names)
