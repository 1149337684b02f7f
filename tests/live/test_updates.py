"""What a move sends: all that has changed, and little else."""

from random import Random

import pytest

from games.display.scene import Player, Scene
from games.display.table import draw_move, draw_table
from games.live import presence, publishing
from games.live.consumer import fragments
from games.rules import PRESETS, SEATS, Round
from games.rules.cards import is_card
from tests.support.strategies import random_rules, shuffled
from tests.support.tables import dealt, guest, look, tell

NAMES = {
    "en": "Muhammad Abdullah",
    "ur-latn": "Muhammad Abdullah",
    "fa": "محمدرضا عبداللهی",
    "ur": "محمد عبداللہ",
    "hi": "मोहम्मद अब्दुल्ला",
}


@pytest.mark.parametrize(
    ("language", "preset"),
    [
        ("en", "karachi"),
        ("ur", "classic"),
        ("ur-latn", "double_sir_ace"),
        ("fa", "band_rung"),
        *(("hi", id) for id in ("karachi", "hidden_rung", "band_rung", "double_sir_ace")),
    ],
)
def test_a_move_sends_each_seat_all_that_changed_in_at_most_3_kb(
    language, preset, db, clock, monkeypatch, django_capture_on_commit_callbacks
):
    people, events, rng = [guest(NAMES[language]) for _seat in range(4)], [], Random(0)
    room = dealt(people, PRESETS[preset].rules, clock=60)
    for user in people:
        presence.arrive(room.pk, user.pk, str(user.pk), language)
    monkeypatch.setattr(publishing, "broadcast", lambda group, event: events.append(event))
    table = look(room)
    pages = {user.pk: publishing.draw_for(table, table.members[user.pk]) for user in people}
    sizes = []

    def send(user, **message):
        with django_capture_on_commit_callbacks(execute=True):
            tell(room, user, **message)
        table = look(room)
        for user_id, page in pages.items():
            changed = {name: html for name, html in events[-1]["parts"][str(user_id)].items() if page[name] != html}
            page |= changed
            assert page == publishing.draw_for(table, table.members[user_id])
            sizes.append(len(fragments(changed).encode()))

    while (table := look(room)).turn:
        legal = table.round.legal
        clock.shift(3)
        send(
            table.member_at(table.turn).user,
            action=rng.choice([a for a in legal if is_card(a) or a == "open"] or legal[:4]),
        )
    for user in people[:3]:
        send(user, do="continue")

    assert len(sizes) > 100
    assert max(sizes) <= 3072


@pytest.mark.parametrize("seed", range(40))
def test_the_parts_drawn_for_a_move_leave_no_page_out_of_date(seed):
    rng = Random(seed)
    rules, players = random_rules(rng), tuple(Player(name) for name in "ABCD")
    round = Round.start(rules, rng.randrange(4), shuffled(rng))

    def scene(seat):
        return Scene(players, seat, view=round.view(seat), may_act=seat is not None)

    pages = {seat: draw_table(scene(seat)) for seat in (*SEATS, None)}
    while not (round := round.after(rng.choice(round.legal), shuffled(rng))).board.ending:
        for seat, page in pages.items():
            page |= draw_move(scene(seat))
            assert page == draw_table(scene(seat))
