"""Smart: a player that counts the cards and follows the tactics of the game."""

from dataclasses import dataclass
from random import Random

from games.rules import SUITS, Action, SeatView, team_of
from games.rules.actions import BAYASI, OPEN, PLAY_ON, REDEAL, STOP, call, later, seal
from games.rules.cards import of_suit, rank_of
from games.rules.claims import claim

from .bayasi import should_declare
from .calling import best_order, best_suit, wants_later_card, wants_redeal
from .counting import Count
from .following import cut_after_opening, follow
from .leading import lead, lead_after_opening
from .opening import opens_to_lead, when_unable_to_follow
from .plain_ranks import in_plain_ranks, real
from .playing_on import should_play_on

TEHARVI = later(13)


@dataclass(frozen=True, slots=True)
class Habits:
    """Parts of Smart's game that can be switched off, to measure what each is worth."""

    pile: bool = True
    signals: bool = True
    redeal: bool = True
    later_card: bool = True
    bayasi: bool = True
    no_trump: bool = True
    play_on: bool = True


ALL_HABITS = Habits()


def smart(view: SeatView, rng: Random, habits: Habits = ALL_HABITS) -> Action:
    if view.board.order:
        return real(_choose(in_plain_ranks(view), rng, habits), view.board.order)
    return _choose(view, rng, habits)


def _choose(view: SeatView, rng: Random, habits: Habits) -> Action:
    board, legal = view.board, view.legal
    if board.choosing:
        return PLAY_ON if habits.play_on and should_play_on(view, rng, smart) else STOP
    if board.calling:
        return _call(view, rng, habits)
    if len(legal) == 1:
        return legal[0]
    count = Count(view, signals=habits.signals)
    if habits.bayasi and BAYASI in legal and should_declare(count, view, rng):
        return BAYASI
    # A team that has declared cannot afford to let a trick go by while the pile grows.
    declared = board.declarer is not None and team_of(board.declarer) == team_of(count.seat)
    for_pile = habits.pile and board.rules.collect == "double" and not declared
    if board.played_on and (sure := claim(view)):
        return sure[0]
    if board.just_opened and count.trumps:
        return cut_after_opening(count, for_pile=for_pile) if board.cards else lead_after_opening(count)
    if OPEN in legal and board.cards:
        return when_unable_to_follow(count, for_pile=for_pile)
    if OPEN in legal and for_pile and opens_to_lead(view):
        return OPEN
    if board.cards:
        return follow(count, for_pile=for_pile)
    return lead(count, for_pile=for_pile, signals=habits.signals)


def _call(view: SeatView, rng: Random, habits: Habits) -> Action:
    if not view.hand:
        return call(rng.choice(SUITS))
    if habits.no_trump and view.board.rules.no_trump_calls and (order := best_order(view.hand)):
        return f"call:{order}"
    if habits.redeal and REDEAL in view.legal and wants_redeal(view.hand):
        return REDEAL
    # Every later card is equally unknown, and the 13th is allowed wherever any is.
    if habits.later_card and TEHARVI in view.legal and wants_later_card(view.hand):
        return TEHARVI
    suit = best_suit(view.hand)
    # The smallest is the one least missed while it is sealed.
    return seal(min(of_suit(view.hand, suit), key=rank_of)) if view.board.rules.trump == "sealed" else call(suit)
