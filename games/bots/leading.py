"""Choosing a lead. In Single Sir the first tactic that applies names the card."""

from games.rules import Board, Card, Suit, partner_of, team_of
from games.rules.board import TO_WIN
from games.rules.cards import KING, rank_of, suit_of

from .counting import Count
from .odds import stands, team_chance, worth
from .pile import collects, pile_gain
from .race import must_win_now

SEVERAL_TRUMPS = 4
LONG_TRUMPS = 5
# The least chance of success at which each tactic is tried.
CASH = 0.5
CASH_NOW = 0.4
PARTNER_CUTS = 0.5
# Weights in the choice among small leads, in tricks.
LEAD_THRIFT = 0.5
INTO_A_CUT = 0.25
SHORT_LEAD = 0.3
PILE_SHORT_LEAD = 0.5
ASK_FOR_HELP = 0.02
LEAD_AGAIN = 0.3
# With no trump, in cards of extra length.
PARTNERS_SUIT = 1.0
PARTNERS_WINNER = 2.0


def lead(count: Count, *, for_pile: bool, signals: bool) -> Card:
    if count.any_card_may_cut:
        return _race_to_cut(count)
    if for_pile:
        return _lead_for_pile(count, signals)
    if count.trump is None:
        return _without_a_trump(count)
    if card := _draw_trumps(count):
        return card
    if must_win_now(count) and (card := _cash(count, CASH_NOW) or _top_trump(count)):
        return card
    return _cash(count, CASH) or _for_partners_cut(count) or _drive_out_trumps(count) or _probe(count, signals)


def lead_after_opening(count: Count) -> Card:
    return _top_trump(count) or _opening(count, count.trumps)


def _side_suits(count: Count) -> list[list[Card]]:
    return [cards for suit, cards in count.mine.items() if cards and suit != count.trump]


def _top_trump(count: Count) -> Card | None:
    """The best trump left, unless leading it would draw only partner's."""
    if count.trumps and count.opponents_have_trumps and count.is_top(count.trumps[0]):
        return count.trumps[0]
    return None


def _draw_trumps(count: Count) -> Card | None:
    """Lead the top trump from several, or from enough to outlast the few that are left."""
    enough = len(count.trumps) >= SEVERAL_TRUMPS or 2 * len(count.trumps) > len(count.trumps_out) + 1
    return _top_trump(count) if enough else None


def _drive_out_trumps(count: Count) -> Card | None:
    """Long trumps without the top one are worth a lost trick to make good."""
    if len(count.trumps) >= LONG_TRUMPS and count.opponents_have_trumps:
        return _opening(count, count.trumps)
    return None


def _cash(count: Count, least_chance: float) -> Card | None:
    """The winner least likely to be cut."""
    winners = {cards[0]: stands(count, cards[0]) for cards in _side_suits(count) if count.is_top(cards[0])}
    return _likeliest(winners, least_chance)


def _for_partners_cut(count: Count) -> Card | None:
    """A small card of a suit that partner can cut and the opponents still hold."""
    chances = {
        cards[-1]: count.cuts(count.partner, suit) * count.uncut(suit) for suit, cards in count.mine.items() if cards
    }
    return _likeliest(chances, PARTNER_CUTS)


def _likeliest(chances: dict[Card, float], least: float) -> Card | None:
    return max((card for card in chances if chances[card] >= least), key=chances.__getitem__, default=None)


def _opening(count: Count, cards: list[Card]) -> Card:
    """The top of two cards that only one card can beat, as from King and Queen; or else the smallest."""
    return cards[0] if len(cards) > 1 and len(count.above(cards[1])) <= 1 else cards[-1]


def _probe(count: Count, signals: bool) -> Card:
    """With no winner to cash: the lead that gives partner the best chance, or shortens a suit to cut."""

    def promise(card: Card) -> float:
        suit = suit_of(card)
        value = team_chance(count, card) - LEAD_THRIFT * worth(count, card)
        value -= INTO_A_CUT * (1 - count.uncut(suit))
        return value + SHORT_LEAD * count.shortness(suit) + (_signal(count, suit) if signals else 0)

    return max((_opening(count, cards) for cards in _side_suits(count) or [count.trumps]), key=promise)


def _signal(count: Count, suit: Suit) -> float:
    """How much the partner signals favour a lead of `suit`."""
    if suit == count.trump:
        return 0
    if not any(suit_of(trick.cards[0]) == suit for trick in count.board.tricks):
        # Signals 1 and 4: open a suit without its Ace or King. More than a tie-break here loses rounds.
        return ASK_FOR_HELP if rank_of(count.mine[suit][0]) < KING else 0
    # Signal 2: return partner's suit.
    return LEAD_AGAIN if suit == partners_suit(count.board, count.trump) else 0


def partners_suit(board: Board, trump: Suit | None) -> Suit | None:
    """The side suit that the leader's partner last led."""
    led = [suit_of(trick.cards[0]) for trick in board.tricks if trick.leader == partner_of(board.leader)]
    return next((suit for suit in reversed(led) if suit != trump), None)


def _without_a_trump(count: Count) -> Card:
    """Run a suit that is good. Otherwise keep the winners as ways back in, and work at making a long suit good."""
    suits, taken = _side_suits(count), count.board.taken[team_of(count.seat)]
    winners = [card for cards in suits for card in cards if count.is_top(card)]
    running = [cards for cards in suits if _runs(count, cards)]
    if running:
        return max(running, key=len)[0]
    if winners and (must_win_now(count) or taken + len(winners) >= TO_WIN):
        return winners[0]

    def promise(cards: list[Card]) -> float:
        suit = suit_of(cards[0])
        theirs = max(sum(count.odds[seat][card] for card in count.out[suit]) for seat in count.opponents)
        returned = suit == partners_suit(count.board, None)
        return len(cards) - theirs + PARTNERS_SUIT * returned + PARTNERS_WINNER * team_chance(count, cards[-1])

    cards = max(suits, key=promise)
    return cards[0] if count.is_top(cards[0]) else _opening(count, cards)


def _runs(count: Count, cards: list[Card]) -> bool:
    """Whether its top cards are likely to draw all that the opponents have, or are all that there is of it."""
    tops, out = sum(map(count.is_top, cards)), count.out[suit_of(cards[0])]
    return tops == len(cards) > 1 or 0 < tops >= max(
        sum(count.odds[seat][card] for card in out) for seat in count.opponents
    )


def _race_to_cut(count: Count) -> Card:
    """Whoever is first out of a suit names the trump in Hidden Rung, or may open in Band Rung: lead the shortest."""
    cards = min(_side_suits(count), key=lambda cards: (len(cards), not count.above(cards[-1])))
    cash = count.board.rules.collect == "single" and count.is_top(cards[0])
    return cards[0] if cash else cards[-1]


def _lead_for_pile(count: Count, signals: bool) -> Card:
    """Double Sir: a winner is led when the pile repays it, and otherwise saved for a pair."""

    def promise(card: Card) -> float:
        suit = suit_of(card)
        value = pile_gain(count, card) + PILE_SHORT_LEAD * count.shortness(suit)
        return value + (_signal(count, suit) if signals else 0)

    draws_only_partner = count.trumps_out and not count.opponents_have_trumps
    cards = [
        card
        for card in count.hand
        if not (draws_only_partner and suit_of(card) == count.trump) or collects(count, count.seat, card)
    ]
    return max(cards or count.hand, key=promise)
