"""The rules of play on bitboards. A round is one array of integers, and a set of cards is one integer.

A card is the bit 16 * suit + rank, with the 2 as rank 0.
"""

from .native import Ints, highest, kernel

SUIT = 0x1FFF
ALL_CARDS = SUIT * 0x0001_0001_0001_0001
ACE = 12
NOBODY = -1
NO_TRUMP = 4

# The places in a round's array. The first three have four each: by seat, by seat and by suit.
HAND, VOIDS, LAST_TO_LEAD = 0, 4, 8
UNPLAYED, TRUMP, TURN, PLACE, LED, BEST, BEST_SEAT, TRICKS, CALLER, DECLARER = range(12, 22)
RUN_SEAT, RUN_ACE, JUST_CUT, ENDING = range(22, 26)
TAKEN = 26
DOUBLE, PAIR_BY_TEAM, ACE_RULE, NO_PICKUP, COURT_AT = range(28, 33)
DENIED = 33
"""By seat: the cards that it would have played by now if it held them. A guess for the policy, not a fact."""
STYLE = 37
"""By seat: which of the two policies plays for it."""
SIZE = 41

EXPERT, CLUB = 0, 1

# An ending is one of these plus the winning team. Who called matters only to the points.
PLAYING, PLAIN, SWEEP, BAYASI_MADE, BAYASI_FAILED = 0, 2, 4, 6, 8
ENDINGS = 10


@kernel
def suit_cards(suit: int) -> int:
    """Every card of `suit`; none for NO_TRUMP."""
    return SUIT << 16 * suit if suit < NO_TRUMP else 0


@kernel
def copy(source: Ints, target: Ints) -> None:
    for place in range(SIZE):
        target[place] = source[place]


@kernel
def legal(state: Ints, hand: int) -> int:
    following = hand & suit_cards(state[LED]) if state[PLACE] else 0
    return following if following else hand


@kernel
def winners(state: Ints) -> int:
    """The cards that would take the trick in play from its best card so far."""
    best: int = state[BEST]
    higher = suit_cards(best >> 4) & (-2 << best)
    if state[TRUMP] == NO_TRUMP:
        return higher | ALL_CARDS & ~suit_cards(best >> 4)
    return higher if best >> 4 == state[TRUMP] else higher | suit_cards(state[TRUMP])


@kernel
def _denied_by(state: Ints, card: int) -> int:
    """People lose with their lowest card, win as cheaply as they can, and seldom let the other side have a trick."""
    led, winning = suit_cards(state[LED]), winners(state)
    follows, lower = led >> card & 1, suit_cards(card >> 4) & ((1 << card) - 1)
    denied = 0 if follows else led
    if winning >> card & 1:
        return denied | lower & winning if state[PLACE] == 3 or not follows else denied
    if state[BEST_SEAT] != state[TURN] ^ 2:
        winning &= state[UNPLAYED] & (led if follows else suit_cards(state[TRUMP]))
        # The second player is expected to spend only the top card.
        denied |= 1 << highest(winning) if winning and follows and state[PLACE] == 1 else winning
    return denied | lower


@kernel
def play(state: Ints, card: int) -> None:
    """Play goes on after the ending, which stays as it was, so that all thirteen tricks can be counted."""
    seat, suit = state[TURN], card >> 4
    state[HAND + seat] &= ~(1 << card)
    state[UNPLAYED] &= ~(1 << card)
    if state[PLACE] == 0:
        state[LED], state[BEST], state[BEST_SEAT], state[LAST_TO_LEAD + suit] = suit, card, seat, seat
    else:
        state[DENIED + seat] |= _denied_by(state, card)
        if winners(state) >> card & 1:
            state[BEST], state[BEST_SEAT] = card, seat
        if suit != state[LED]:
            state[VOIDS + seat] |= 1 << state[LED]
            if state[TRUMP] == NO_TRUMP:
                state[TRUMP], state[JUST_CUT] = suit, 1
    if state[PLACE] < 3:
        state[PLACE] += 1
        state[TURN] = (seat + 1) & 3
    else:
        _end_trick(state)


@kernel
def barred(state: Ints) -> bool:
    """Whether the trick in play can collect no pile, whatever card wins it."""
    return bool(state[TRUMP] == NO_TRUMP or state[JUST_CUT] != 0 or state[NO_PICKUP] >> (state[TRICKS] + 1) & 1 != 0)


@kernel
def _end_trick(state: Ints) -> None:
    winner, run, by_ace = state[BEST_SEAT], state[RUN_SEAT], state[BEST] & 15 == ACE
    collects = state[DOUBLE] == 0 or state[TRICKS] == 12
    if not collects and run != NOBODY and (run == winner or (state[PAIR_BY_TEAM] != 0 and run ^ 2 == winner)):
        collects = not barred(state) and not (state[ACE_RULE] != 0 and by_ace and state[RUN_ACE] != 0)
    state[TRICKS] += 1
    state[TURN], state[PLACE], state[JUST_CUT] = winner, 0, 0
    if not collects:
        state[RUN_SEAT], state[RUN_ACE] = winner, by_ace
        return
    team = winner & 1
    state[RUN_SEAT], state[RUN_ACE] = NOBODY, 0
    state[TAKEN + team] = state[TRICKS] - state[TAKEN + 1 - team]
    if state[ENDING] != PLAYING:
        return
    ours, theirs = state[TAKEN + team], state[TAKEN + 1 - team]
    if state[DECLARER] != NOBODY:
        if state[DECLARER] & 1 != team:
            state[ENDING] = BAYASI_FAILED + team
        elif ours == 13:
            state[ENDING] = BAYASI_MADE + team
    elif theirs >= 7:
        state[ENDING] = PLAIN + 1 - team
    elif ours >= 7 and theirs > 0:
        state[ENDING] = PLAIN + team
    elif ours == state[COURT_AT]:
        state[ENDING] = SWEEP + team
