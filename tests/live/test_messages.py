import json
from contextlib import suppress

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from courtpiece_site.core.refusals import Refused
from games.live.commands import SYNC, read_message, run_command
from games.live.registry import COMMANDS
from tests.support.tables import come_online, dealt, look

WORDS = st.sampled_from(["0", "3", "4", "-1", "²", "٣", "9" * 30, "", "\0", "hello"])
VALUES = st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=5) | st.just("\ud800\0")
MESSAGES = st.fixed_dictionaries(
    {
        "do": st.builds(
            lambda name, words: " ".join([name, *words]),
            st.sampled_from(sorted(COMMANDS)),
            st.lists(WORDS, max_size=3),
        )
    },
    optional={name: VALUES | st.lists(VALUES, max_size=1) for name in ("action", "match", "seq", "salt", "text")},
)


@pytest.fixture
def room(cast):
    room = dealt(cast)
    come_online(room, *cast)
    return room


@settings(max_examples=250, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(MESSAGES.map(json.dumps) | st.text(max_size=20), st.integers(0, 1))
def test_any_message_is_obeyed_or_refused_and_none_plays_a_card(room, cast, text, sender):
    with suppress(Refused):
        name, order = read_message(cast[sender].pk, text)
        if name != SYNC:
            run_command(room.pk, name, order)
    round = look(room).round
    assert round is None or round.board.actions == ()
