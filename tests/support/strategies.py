"""Random options, play and JSON, for property tests."""

from contextlib import suppress

from hypothesis import strategies as st

from games.rules import DECK, InvalidRules, Points, Round, Rules
from games.rules.options import CHOICES, SWITCHES

JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=8),
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(st.text(max_size=3), inner, max_size=3),
    max_leaves=6,
)


def places(value):
    for key in value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ():
        yield value, key
        yield from places(value[key])


def random_rules(rng, most_points=9, most_target=12):
    while True:
        options = {name: rng.choice(values) for name, values in CHOICES.items()}
        options |= {name: rng.random() < 0.4 for name in SWITCHES}
        options["no_pickup_at"] = tuple(rng.sample(range(2, 13), rng.choice((0, 0, 1, 3))))
        if options["collect"] == "single":
            options |= {"pair_by": "player", "ace_rule": False, "no_pickup_at": ()}
        points = Points(*(rng.randint(1, most_points) for _outcome in range(6)))
        options["deals"] = rng.choice((0, 0, 0, 1, 3))
        with suppress(InvalidRules):
            return Rules(points=points, target=rng.randint(1, most_target), **options)


def shuffled(rng):
    return rng.sample(DECK, len(DECK))


def random_round(rng):
    """Every position of one round of random legal play under random rules, with the deck in use."""
    rules, deck = random_rules(rng), shuffled(rng)
    round = Round.start(rules, rng.randrange(4), deck)
    yield round, deck
    while round.legal:
        action = rng.choice(round.legal)
        deck = shuffled(rng) if action == "redeal" else deck
        round = round.after(action, deck)
        yield round, deck
