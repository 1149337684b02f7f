"""A position comes from another program, so anything may be in it."""

import json
from io import BytesIO
from random import Random

from hypothesis import given, settings
from hypothesis import strategies as st

from games import bots
from games.bots.protocol import answers
from games.rules import DECK
from games.rules.position import write_position
from tests.support.strategies import JSON, places, random_round

WORDS = st.sampled_from([*DECK, "call:H", "later:13", "redeal", "bayasi", "", "seal", "seal:9H", "open", "??"])


def smart(view, rng):
    action = bots.choose("smart", view, rng)
    assert action in view.legal
    return action


def answer_to(line):
    (answer,) = answers(BytesIO(line + b"\n"), smart, Random(0))
    assert answer.isascii() and answer.isprintable()
    return answer


def some_position(rng):
    round, _deck = rng.choice(list(random_round(rng))[:-1])
    return write_position(round.view(round.board.turn))


@settings(max_examples=200)
@given(st.integers(0, 2**32).map(Random), JSON)
def test_any_value_anywhere_gets_an_error_or_a_legal_action(rng, junk):
    position = some_position(rng)
    holder, key = rng.choice(list(places(position)))
    holder[key] = junk
    answer_to(json.dumps(position).encode())


@settings(max_examples=200)
@given(st.integers(0, 2**32).map(Random), st.sampled_from(["hand", "actions", "shown", "open_hand"]), WORDS)
def test_one_wrong_card_or_action_gets_an_error_or_a_legal_action(rng, key, word):
    position = some_position(rng)
    words = position.get(key, "").split() or [""]
    words[rng.randrange(len(words))] = word
    answer_to(json.dumps(position | {key: " ".join(words)}).encode())


@given(st.binary())
def test_any_other_line_gets_an_error(line):
    assert answer_to(line.replace(b"\n", b"")).startswith("error: ")
