"""The rules of play on bitboards. A round is one array of integers, and a set of cards is one integer.

A card is the bit 16 * suit + rank, with the 2 as rank 0.
"""

from .native import Ints, highest, kernel

SUIT = 0x1FFF
EVERY_TWO = 0x0001_0001_0001_0001
ALL_CARDS = SUIT * EVERY_TWO
ACE = 12
NOBODY = -1
NO_TRUMP, NEVER_A_TRUMP = 4, 5
"""No trump is known yet; or there is none, after saras. Naras and tak naras are played as saras, with renamed cards."""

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
SEALED, SEALED_CARD, JUST_OPENED, BEST_SEALED, RUN_SEALED = range(41, 46)
"""Band Rung. TRUMP is NO_TRUMP until the opening, and SEALED_CARD is a set: empty if it is unknown or opened."""
FACE_DOWN, UNSEEN_DOWN, DOWN_LACKS = range(46, 49)
"""The face-down cards that are known; how many are not; and for each of those, four bits for the suits it is not of.
They stay among the UNPLAYED, as does the sealed card, since that is what the other seats take them for."""
LOW_ACES, RISKS_THE_COURT, PLAYED_ON = range(49, 52)
"""LOW_ACES is for the rule about two Aces, in naras."""
SLIPS = 52
"""In a play-out: four bits for each trick, which mark the seats that will play any card at all."""
SIZE = 53

# What is played in Band Rung besides a card.
OPEN, UNSEEN_CARD = 67, 68
# The choice at 7 to 0. Until it is made, the ending is the Court that stopping would give.
STOP, PLAY_ON = 69, 70

EXPERT, CLUB = 0, 1

# An ending is one of these plus the winning team. Who called matters only to the points.
PLAYING, PLAIN, COURT, BAYASI_MADE, BAYASI_FAILED, SWEEP, SWEEP_FAILED = range(0, 14, 2)
ENDINGS = 14


@kernel
def suit_cards(suit: int) -> int:
    """Every card of `suit`; none if it is no suit."""
    return SUIT << 16 * suit if suit < NO_TRUMP else 0


@kernel
def is_ace(state: Ints, card: int) -> bool:
    return bool(card & 15 == (0 if state[LOW_ACES] else ACE))


@kernel
def copy(source: Ints, target: Ints) -> None:
    for place in range(SIZE):
        target[place] = source[place]


@kernel
def legal(state: Ints, hand: int) -> int:
    """The cards that may be played. A caller whose card is sealed may have none."""
    suit = state[TRUMP] if state[JUST_OPENED] else state[LED] if state[PLACE] else NO_TRUMP
    following = hand & suit_cards(suit)
    if following:
        return following
    if state[SEALED] and state[PLACE] and state[TURN] == state[CALLER]:
        return hand & ~suit_cards(highest(state[SEALED_CARD] | 1) >> 4)
    return hand


@kernel
def may_open(state: Ints, hand: int) -> bool:
    if state[SEALED] == 0:
        return False
    return bool(hand & suit_cards(state[LED]) == 0 if state[PLACE] else state[TURN] == state[CALLER])


@kernel
def winners(state: Ints) -> int:
    """The cards that would take the trick in play from its best card so far."""
    best: int = state[BEST]
    higher = suit_cards(best >> 4) & (-2 << best)
    if state[TRUMP] == NO_TRUMP and state[SEALED] == 0:
        return higher | ALL_CARDS & ~suit_cards(best >> 4)
    return higher if best >> 4 == state[TRUMP] else higher | suit_cards(state[TRUMP])


@kernel
def _denied_by(state: Ints, card: int) -> int:
    """People lose with their lowest card, win as cheaply as they can, and seldom let the other side have a trick."""
    led, winning = suit_cards(state[LED]), winners(state)
    if state[JUST_OPENED]:
        return 0 if card >> 4 == state[TRUMP] else suit_cards(state[TRUMP])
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
def seal(state: Ints, card: int) -> None:
    """`card` is a set, empty if it is not known."""
    state[SEALED], state[SEALED_CARD] = 1, card
    state[HAND + state[CALLER]] &= ~card


@kernel
def _show_out(state: Ints) -> None:
    state[VOIDS + state[TURN]] |= 1 << state[LED]
    state[DENIED + state[TURN]] |= suit_cards(state[LED])


@kernel
def _open(state: Ints) -> None:
    if state[PLACE]:
        _show_out(state)
    state[HAND + state[CALLER]] |= state[SEALED_CARD]
    state[DENIED + state[CALLER]] &= ~state[SEALED_CARD]
    state[TRUMP] = highest(state[SEALED_CARD]) >> 4
    state[SEALED], state[SEALED_CARD], state[JUST_OPENED] = 0, 0, 1


@kernel
def _throw_face_down(state: Ints, card: int) -> None:
    _show_out(state)
    if card == UNSEEN_CARD:
        state[DOWN_LACKS] |= state[VOIDS + state[TURN]] << 4 * state[UNSEEN_DOWN]
        state[UNSEEN_DOWN] += 1
    else:
        state[HAND + state[TURN]] &= ~(1 << card)
        state[FACE_DOWN] |= 1 << card


@kernel
def _play_face_up(state: Ints, card: int) -> None:
    seat, suit = state[TURN], card >> 4
    state[HAND + seat] &= ~(1 << card)
    state[UNPLAYED] &= ~(1 << card)
    if state[PLACE] == 0:
        state[LED], state[BEST], state[BEST_SEAT], state[LAST_TO_LEAD + suit] = suit, card, seat, seat
        state[BEST_SEALED] = state[SEALED]
    else:
        state[DENIED + seat] |= _denied_by(state, card)
        if winners(state) >> card & 1:
            state[BEST], state[BEST_SEAT], state[BEST_SEALED] = card, seat, state[SEALED]
        if state[JUST_OPENED] and suit != state[TRUMP]:
            state[VOIDS + seat] |= 1 << state[TRUMP]
        if suit != state[LED]:
            state[VOIDS + seat] |= 1 << state[LED]
            if state[TRUMP] == NO_TRUMP and state[SEALED] == 0:
                state[TRUMP], state[JUST_CUT] = suit, 1
    state[JUST_OPENED] = 0


@kernel
def play(state: Ints, card: int) -> None:
    """Play goes on after the ending, which stays as it was, so that all thirteen tricks can be counted."""
    seat = state[TURN]
    if card == OPEN:
        _open(state)
        return
    if card == PLAY_ON:
        state[PLAYED_ON], state[ENDING] = 1, PLAYING
    if card >= STOP:
        return
    if state[SEALED] and state[PLACE] and seat == state[CALLER] and card >> 4 != state[LED]:
        _throw_face_down(state, card)
    else:
        _play_face_up(state, card)
    if state[PLACE] < 3:
        state[PLACE] += 1
        state[TURN] = (seat + 1) & 3
    else:
        _end_trick(state)


@kernel
def barred(state: Ints) -> bool:
    """Whether the trick in play can collect no pile, whatever card wins it."""
    too_early = state[TRUMP] == NO_TRUMP or state[JUST_CUT] | state[SEALED] | state[RUN_SEALED] != 0
    return bool(too_early or state[NO_PICKUP] >> (state[TRICKS] + 1) & 1 != 0)


@kernel
def _end_trick(state: Ints) -> None:
    winner, run, by_ace = state[BEST_SEAT], state[RUN_SEAT], is_ace(state, state[BEST])
    collects = state[DOUBLE] == 0 or state[TRICKS] == 12
    if not collects and run != NOBODY and (run == winner or (state[PAIR_BY_TEAM] != 0 and run ^ 2 == winner)):
        collects = not barred(state) and not (state[ACE_RULE] != 0 and by_ace and state[RUN_ACE] != 0)
    state[TRICKS] += 1
    state[TURN], state[PLACE], state[JUST_CUT] = winner, 0, 0
    state[RUN_SEALED] = 0 if collects else state[BEST_SEALED]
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
    elif state[PLAYED_ON]:
        if theirs >= 7:
            state[ENDING] = SWEEP_FAILED + team if state[RISKS_THE_COURT] else COURT + 1 - team
        elif ours == 13:
            state[ENDING] = SWEEP + team
    elif theirs >= 7:
        state[ENDING] = PLAIN + 1 - team
    elif ours >= 7 and theirs > 0:
        state[ENDING] = PLAIN + team
    elif ours == state[COURT_AT]:
        state[ENDING] = COURT + team
