"""The plain fact that accounts for a choice, if one does. It is found in one seat's view, so it holds no secret."""

from dataclasses import dataclass, replace
from operator import ge

from games.bots.counting import Count
from games.bots.plain_ranks import in_plain_ranks, real, renamed
from games.rules import SUITS, Action, Card, SeatView, Suit, partner_of, team_of
from games.rules.actions import CALLS, NO_TRUMP_CALLS, OPEN, PLAY_ON, REDEAL, SEALS
from games.rules.cards import ACE, FACE_DOWN, SARAS, TEN, is_card, of_suit, rank_of, strength_of, suit_of
from games.rules.claims import claim
from games.rules.tricks import pickup

LONG_SUIT, TRUMPS_TO_DRAW_WITH, GOOD_CARDS = 4, 3, 2


@dataclass(frozen=True)
class Fact:
    kind: str
    """A key of `reasons.SENTENCES`."""
    suit: Suit = ""
    card: Card = ""
    count: int = 0


def fact_for(view: SeatView, action: Action) -> Fact | None:
    if len(view.legal) == 1:
        return Fact("forced")
    if view.board.calling:
        return _calling(view, action)
    if view.board.choosing:
        return _playing_on(view) if action == PLAY_ON else None
    if (order := view.board.order) not in (None, SARAS):
        fact = fact_for(in_plain_ranks(view), renamed([action], order)[0])
        # The renamed view knows nothing of the rule about two Aces.
        is_doubtful = fact and fact.kind == "takes_pile" and view.board.rules.ace_rule and rank_of(action) == ACE
        return replace(fact, card=real(fact.card, order)) if fact and not is_doubtful else None
    if action == OPEN:
        return Fact("opens", suit_of(view.board.cards[0])) if view.board.cards else None
    if not is_card(action):
        return None
    play = _Play(view, action)
    return play.following() if view.board.cards else play.leading()


def telling_fact(view: SeatView, action: Action, instead_of: Action | None) -> Fact | None:
    """A fact that is as true of the play that it is `instead_of` accounts for nothing."""
    fact, other = fact_for(view, action), fact_for(view, instead_of) if instead_of else None
    return None if fact and other and other.kind == fact.kind else fact


def _playing_on(view: SeatView) -> Fact | None:
    if claim(replace(view, board=view.board.after_seeing(PLAY_ON))):
        return Fact("sure_sweep")
    return Fact("nothing_to_lose") if view.board.rules.play_on == "free" else None


def _calling(view: SeatView, action: Action) -> Fact | None:
    if order := NO_TRUMP_CALLS.get(action):
        good = sum(strength_of(card, order) > TEN for card in view.hand)
        return Fact("suits_the_call", count=good) if good >= GOOD_CARDS else None
    if action == REDEAL:
        return Fact("poor_hand")
    suit = CALLS.get(action) or (suit_of(SEALS[action]) if action in SEALS else None)
    if suit is None or not view.hand:
        return None
    own, *others = (
        sorted(map(rank_of, of_suit(view.hand, each))) for each in sorted(SUITS, key=lambda each: each != suit)
    )
    rivals = [other for other in others if len(other) >= len(own)]
    if not rivals:
        return Fact("longest", suit)
    is_higher = all(len(other) == len(own) and other != own and all(map(ge, own, other)) for other in rivals)
    return Fact("strongest", suit) if is_higher else None


class _Play:
    def __init__(self, view: SeatView, card: Card) -> None:
        self.view, self.board, self.card, self.suit = view, view.board, card, suit_of(card)
        self.known = Count(view)
        self.seat, self.own = self.known.seat, self.known.mine[self.suit]
        self.is_last = len(self.board.cards) == 3

    def leading(self) -> Fact | None:
        known, suit = self.known, self.suit
        if winner := self._as_a_winner():
            return winner
        if suit == known.trump:
            draws = len(self.own) >= TRUMPS_TO_DRAW_WITH and known.trumps_out and not self.board.sealed
            opponents_out = all(self._lacks(seat, suit) for seat in known.opponents)
            return Fact("draws_trumps", count=len(known.trumps_out)) if draws and not opponents_out else None
        trump = self.board.trump
        if trump and known.trumps_out and self._lacks(known.partner, suit) and not self._lacks(known.partner, trump):
            return Fact("partner_cuts", suit)
        if any(trick.leader == known.partner and suit_of(trick.cards[0]) == suit for trick in self.board.tricks):
            return Fact("returns_suit", suit)
        if void := self._empties_a_suit():
            return void
        longest = max(len(cards) for each, cards in known.mine.items() if each != suit)
        # The cards that a caller has thrown face down count as out, and may be all that there are.
        others_hold_some = len(known.out[suit]) > self.board.actions.count(FACE_DOWN) + self.board.sealed
        return Fact("long_suit", suit) if others_hold_some and len(self.own) >= max(LONG_SUIT, longest + 1) else None

    def following(self) -> Fact | None:
        assert self.board.winning
        holder, best = self.board.winning
        partner_has_it, led = holder == partner_of(self.seat), suit_of(self.board.cards[0])
        if self.board.rules.trump == "first_cut" and self.board.trump is None and self.suit != led:
            most = max(map(len, self.known.mine.values()))
            return Fact("sets_trump", self.suit) if len(self.own) == most else None
        if self._takes(self.card):
            return self._winning(best, led, partner_has_it=partner_has_it)
        if self.card != self.own[-1] or (self.suit != led and self.suit == self.known.trump):
            return None
        could_win = any(self._takes(card) for card in self.view.legal if is_card(card))
        if self.suit != led and (partner_has_it or not could_win):
            if void := self._empties_a_suit():
                return void
            if rank_of(self.card) > TEN:
                return None
        if partner_has_it:
            return Fact("partner_has_won" if self.is_last else "partner_is_winning", card=best)
        if not could_win:
            return None if OPEN in self.view.legal else Fact("cannot_win", self.suit, best)
        return Fact("partner_to_come") if len(self.board.cards) == 1 else None

    def _winning(self, best: Card, led: Suit, *, partner_has_it: bool) -> Fact | None:
        """For a card that takes the trick as it stands."""
        if partner_has_it and self.is_last:
            return self._takes_the_pile()
        ending = self.board.after(self.card, self.view.hand, self.view.sealed).ending
        if ending and ending.winner == team_of(self.seat):
            return Fact("wins_round")
        if self.is_last:
            winners = [card for card in self.view.legal if is_card(card) and self._takes(card)]
            return self._takes_the_pile() or (Fact("cheapest") if self.card == min(winners, key=rank_of) else None)
        if winner := self._as_a_winner():
            return winner
        if partner_has_it:
            return None
        if self.suit != led:
            return Fact("overcuts" if suit_of(best) == self.suit else "cuts", led, best)
        return Fact("beats", card=best) if len(self.board.cards) == 2 else None

    def _as_a_winner(self) -> Fact | None:
        known = self.known
        if known.above(self.card):
            return None
        if self.board.order:
            return self._takes_the_pile() or Fact("best_left", self.suit, self.card)
        if self.suit == known.trump:
            return self._takes_the_pile() or Fact("top_trump", card=self.card)
        if known.trump and not known.trumps_out:
            return self._takes_the_pile() or Fact("cannot_be_cut", self.suit, self.card)
        return Fact("top_card", self.suit, self.card) if known.out[self.suit] else None

    def _takes_the_pile(self) -> Fact | None:
        """For a card that is sure to win."""
        board = self.board
        if self.seat not in board.pile_takers:
            return None
        number, began = board.trick_number, board.began_with_trump
        collects = pickup(board.rules, number, self.seat, self.card, run=board.run, began_with_trump=began)[0]
        return Fact("takes_pile", count=board.pile + 1) if collects else None

    def _empties_a_suit(self) -> Fact | None:
        may_cut = len(self.own) == 1 and self.known.trumps and self.known.out[self.suit]
        return Fact("empties_suit", self.suit) if may_cut else None

    def _takes(self, card: Card) -> bool:
        after = self.board.after(card, self.view.hand, self.view.sealed)
        return (after.winning[0] if after.winning else after.tricks[-1].winner) == self.seat

    def _lacks(self, seat: int, suit: Suit) -> bool:
        """Band Rung's caller may have shown out of a suit and still have the sealed card of it."""
        board = self.board
        may_have_sealed = board.rules.trump == "sealed" and seat == board.caller and board.trump in (None, suit)
        return (seat, suit) in self.known.voids and not may_have_sealed
