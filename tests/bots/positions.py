"""Written-out positions, and random ones."""

from collections.abc import Iterator
from random import Random
from typing import Any

from games.bots import choose
from games.rules import DECK, PRESETS, Action, InvalidRules, Points, Round, Rules, SeatView
from games.rules.cards import rank_of
from games.rules.position import read_position

CLASSIC = PRESETS["classic"].rules
DOUBLE_SIR = PRESETS["double_sir"].rules
DOUBLE_SIR_ACE = PRESETS["double_sir_ace"].rules
HIDDEN_RUNG = PRESETS["hidden_rung"].rules
BAND_RUNG = PRESETS["band_rung"].rules
KARACHI = PRESETS["karachi"].rules


def position(seat: int, hand: str, actions: str = "", rules: Rules = CLASSIC, **more: Any) -> SeatView:
    """Seat 0 is the caller. A slash in `actions` ends a trick, for the reader's sake."""
    written = {"caller": 0, "seat": seat, "hand": hand, "actions": actions.replace("/", " ")}
    return read_position({"rules": rules.to_dict()} | written | more)


def smart_plays(seat: int, hand: str, actions: str = "", rules: Rules = CLASSIC, **more: Any) -> Action:
    return choose("smart", position(seat, hand, actions, rules, **more), Random(0))


def random_rules(rng: Random) -> Rules:
    """Any playable set of options, with a target that a round or two will reach."""
    while True:
        double = rng.random() < 0.5
        try:
            return Rules(
                collect="double" if double else "single",
                pair_by=rng.choice(["player", "team"]) if double else "player",
                ace_rule=double and rng.random() < 0.5,
                no_pickup_at=tuple(rng.sample(range(2, 13), rng.randrange(4) if double else 0)),
                trump=rng.choice(["called", "blind", "first_cut", "sealed"]),
                redeal=rng.random() < 0.4,
                later_card=rng.choice(["off", "off", "off", "teharvi", "any"]),
                bayasi=rng.random() < 0.5,
                court="all_thirteen" if double else rng.choice(["first_seven", "all_thirteen"]),
                points=Points(*(rng.randint(1, 4) for _ in range(6))),
                target=rng.randint(1, 4),
                court_passes_call=rng.random() < 0.5,
                seven_in_a_row=rng.random() < 0.5,
                play_on="off" if double else rng.choice(["off", "free", "risk"]),
                no_trump_calls=rng.random() < 0.5,
                deals=rng.choice([0, 0, 0, 1, 2]),
            )
        except InvalidRules:
            continue


def one_sided(rng: Random) -> list[str]:
    """A deck that gives the callers the higher half of the cards, roughly, so that they often take the first seven."""
    cards = sorted(DECK, key=lambda card: rank_of(card) + rng.random() * 2)
    halves = [rng.sample(half, 26) for half in (cards[26:], cards[:26])]
    return [halves[seat % 2].pop() for packet in (5, 4, 4) for seat in range(4) for _card in range(packet)]


def random_turns(rng: Random) -> Iterator[tuple[int, Round]]:
    """Each turn of a round of random actions, which reaches positions that no sensible player would."""
    rules, deck = random_rules(rng), rng.sample(DECK, 52)
    if rules.play_on != "off" and rng.random() < 0.5:
        deck = one_sided(rng)
    round = Round.start(rules, rng.randrange(4), deck)
    while (seat := round.board.turn) is not None:
        yield seat, round
        round = round.after(rng.choice(round.legal), new_deck=rng.sample(DECK, 52))
