"""Band Rung: imagining the cards that lie face down. They follow the four hands in a deal, each as a set of one."""

from .deals import any_card, count_deals, deal_unseen, room, unseen
from .native import Dice, Floats, Ints, kernel, lowest, roll
from .state import DOWN_LACKS, FACE_DOWN, SEALED, SEALED_CARD, TRUMP, UNSEEN_DOWN, VOIDS, copy, suit_cards

SEALED_PLACE, FIRST_DOWN = 4, 5
PLACES = FIRST_DOWN + 12


@kernel
def sealed_unseen(known: Ints) -> bool:
    return bool(known[SEALED] != 0 and known[SEALED_CARD] == 0)


@kernel
def unseen_places(known: Ints) -> int:
    return int(known[UNSEEN_DOWN] + sealed_unseen(known))


@kernel
def trump_in(known: Ints, hands: Ints) -> int:
    return lowest(hands[SEALED_PLACE]) >> 4 if known[SEALED] else int(known[TRUMP])


@kernel
def _may_lie_at(known: Ints, number: int, trump: int) -> int:
    """The cards that this face-down card can be."""
    cards = 0
    for suit in range(4):
        if suit != trump and known[DOWN_LACKS] >> (4 * number + suit) & 1 == 0:
            cards |= suit_cards(suit)
    return cards


@kernel
def _set_aside(known: Ints, state: Ints, hands: Ints, dice: Dice) -> bool:
    """Draw the cards that lie face down, and make `state` the round in which they are known. It can fail."""
    copy(known, state)
    if sealed_unseen(known):
        state[SEALED_CARD] = any_card(unseen(known), dice)
    hands[SEALED_PLACE] = state[SEALED_CARD]
    for number in range(known[UNSEEN_DOWN]):
        cards = unseen(state) & _may_lie_at(known, number, trump_in(known, hands))
        if cards == 0:
            return False
        hands[FIRST_DOWN + number] = any_card(cards, dice)
        state[FACE_DOWN] |= hands[FIRST_DOWN + number]
    return True


@kernel
def first_deal(known: Ints, ways: Floats, state: Ints, hands: Ints, dice: Dice) -> None:
    """A deal that fits all that is known. With cards face down it is not quite uniform, until a walk has mixed it."""
    while True:
        if _set_aside(known, state, hands, dice):
            count_deals(state, ways)
            if ways[0, room(state, 1), room(state, 2)] > 0:
                break
    deal_unseen(state, ways, hands, dice)


@kernel
def any_place(known: Ints, dice: Dice) -> int:
    number = roll(dice, unseen_places(known))
    return SEALED_PLACE if number == known[UNSEEN_DOWN] else FIRST_DOWN + number


@kernel
def exchange_with(known: Ints, hands: Ints, seat: int, place: int, dice: Dice) -> None:
    """Swap the card at `place` for an unseen one of `seat`, unless what is known forbids it."""
    if hands[seat] & unseen(known) == 0:
        return
    given, taken = any_card(hands[seat] & unseen(known), dice), hands[place]
    if known[VOIDS + seat] >> (lowest(taken) >> 4) & 1:
        return
    hands[place] = given
    for number in range(known[UNSEEN_DOWN]):
        if hands[FIRST_DOWN + number] & _may_lie_at(known, number, trump_in(known, hands)) == 0:
            hands[place] = taken
            return
    hands[seat] ^= given ^ taken
