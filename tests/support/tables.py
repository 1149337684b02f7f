"""Setting a table in a known position, through the real write path."""

import json
import secrets
from dataclasses import replace
from datetime import timedelta
from pathlib import Path

from django.test import Client
from django.utils import timezone

from accounts.models import User
from games.live import presence, recent_tables, sql
from games.live.commands import read_message, run_command
from games.live.editing import editing
from games.live.matches import begin_match, create_room, deal_first_round, deal_next_round
from games.live.moves import act
from games.live.outages import ALL_WELL_HEARTBEAT
from games.live.table import Table
from games.live.tasks import attend
from games.models import Connection, Heartbeat, Kind, Room
from games.room_base.setup import Setup
from games.rules import PRESETS, Points, Rules

EXAMPLES = Path(__file__).parent.parent / "examples"
CLASSIC = PRESETS["classic"].rules
ONE_ROUND = replace(CLASSIC, target=1)
# The shortest match that is sure to have a pause between rounds.
TWO_WINS = Rules(target=2, points=Points(court=1, goon_court=1))
SECRET = "5e" * 32


def guest(name):
    return User.objects.create_user(f"guest+{secrets.token_hex(8)}", is_guest=True, display_name=name)


def account(handle, **columns):
    return User.objects.create_user(handle, **columns)


def client_of(user):
    client = Client()
    client.force_login(user)
    return client


def lobby(people, rules=CLASSIC, kind=Kind.FRIENDS, **columns):
    """A room with `people` in its first seats; None is the computer. The first person hosts."""
    sitters = [*people, None, None, None, None][:4]
    host = next(filter(None, sitters), None) if kind != Kind.RANKED else None
    return create_room(sitters, kind=kind, **{"host": host} | Setup(rules).columns() | columns)


def dealt(people, rules=CLASSIC, *, secret=SECRET, caller=None, rounds=(), **columns):
    """A room whose match has been dealt from `secret`, or from the decks of `rounds`, and played as they say."""
    room = lobby(people, rules, **columns)
    with editing(room.pk) as table:
        match = begin_match(table)
        match.secret = secret
        if caller is not None:
            match.first_caller = caller
        deal_first_round(table)
        for number, (deck, actions) in enumerate(rounds):
            if number:
                deal_next_round(table)
            if deck:
                match.current_round.decks = [deck]
                match.current_round.save()
                table.round = match.current_round.replay(match.rules)
            for action in actions:
                act(table, table.turn, action, by_computer=False)
    return Room.objects.get(pk=room.pk)


def solo(user, rules=CLASSIC, **options):
    return dealt([user], rules, kind=Kind.SOLO, **options)


def example(name):
    return json.loads((EXAMPLES / "good" / f"{name}.json").read_text())


def from_example(people, name, stop, target=None, **columns):
    """A worked record, played up to action `stop` of its last round. Returns the room and the actions left."""
    record = example(name)
    # A redeal draws from the real shuffle, so these begin from the deck that was played.
    rounds = [(entry["decks"][-1], entry["actions"].removeprefix("redeal").split()) for entry in record["rounds"]]
    deck, actions = rounds.pop()
    rules = Rules.from_dict(record["rules"] | ({"target": target} if target else {}))
    room = dealt(people, rules, caller=record["first_caller"], rounds=[*rounds, (deck, actions[:stop])], **columns)
    return room, actions[stop:]


def look(room):
    return Table.load(Room.objects.get(pk=room.pk))


def _position(room):
    """The match, and how many changes it has had."""
    return Room.objects.values_list("match", "match__seq").get(pk=room.pk)


def _due(room):
    return Room.objects.values_list("due_at", flat=True).get(pk=room.pk)


def come_online(room, *users):
    for user in users:
        presence.arrive(room.pk, user.pk, f"{room.code}.{user.pk}", "en")


def go_offline(room, *users):
    for user in users:
        presence.depart(f"{room.code}.{user.pk}")


def tell(room, user, do=None, **fields):
    """What the consumer does with a message from a page that is up to date."""
    match, seq = _position(room)
    message = {"do": do, "match": match or "", "seq": seq or 0} | fields
    run_command(room.pk, *read_message(user.pk, json.dumps(message)))


def play_one(room, table=None):
    """The person to move plays their first legal action."""
    table = table or look(room)
    tell(room, table.member_at(table.turn).user, action=table.round.legal[0])


def keep_alive():
    """Stand in for the web process and the sweeper, in tests that move the clock by hand."""
    presence.renew(list(Connection.objects.values_list("channel", flat=True)))
    Heartbeat.beat(ALL_WELL_HEARTBEAT, timezone.now())


def wait(room, clock, seconds):
    """Let time pass, with a worker attending to each deadline as it comes."""
    until = timezone.now() + timedelta(seconds=seconds)
    while (due := _due(room)) and due <= until + timedelta(milliseconds=1):
        clock.move_to(max(due, timezone.now()), tick=False)
        keep_alive()
        attend(room.pk)
    clock.move_to(until, tick=False)
    keep_alive()


def play_out(room, clock):
    """Finish the match: people play their first legal action, and the computer its own."""
    # Read as a worker reads it, which costs far less than `look` does.
    while (table := recent_tables.table_of(sql.read_room(room.pk))).running:
        if table.turn is None:
            for seat in table.player_seats:
                if look(room).turn is None and not seat.held_since:
                    tell(room, table.member_at(seat).user, "continue")
        elif not table.turn.computer_plays:
            play_one(room, table)
        if _position(room)[1] == table.match.seq:
            wait(room, clock, max(0, (_due(room) - timezone.now()).total_seconds()))
    return look(room).match


def page_of(room, user):
    """The table's page as this user gets it, without the markup that isolates names."""
    return client_of(user).get(room.get_absolute_url()).text.replace("<bdi>", "").replace("</bdi>", "")


def join(room, user, role="player"):
    return client_of(user).post(f"/t/{room.code}/join/", {"name": user.name, "as": role}, follow=True)


def leave(room, user):
    client_of(user).post(f"/t/{room.code}/leave/")
