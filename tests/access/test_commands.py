"""Every socket command against every role, in each kind of room that has other people in it."""

import pytest
from django.db import transaction

from courtpiece_site.core import limits
from courtpiece_site.core.refusals import Forbidden, Refused
from games.live.editing import editing
from games.live.errors import BadMessage
from games.live.registry import COMMANDS
from games.models import Kind
from tests.access.cast import club_with_everyone, friends_room, people, roles_in
from tests.support.staff import done
from tests.support.tables import dealt, solo, tell

pytestmark = pytest.mark.django_db

# Who may send each command. "may" means that it is not forbidden to them, though the moment may be wrong for it.
# "lent" is a friends' room whose host is the one who dropped in. At the club's table the host is "friend", who is no
# keeper, and only the club's members are there.
TABLE = """
    command          friends   lent      club      ranked    solo      open      event
    move             players   players   members   members   owner     members   members
    salt             players   players   members   members   owner     members   members
    continue         players   players   members   members   owner     members   members
    back             players   players   members   members   owner     members   members
    claim            players   players   members   members   owner     members   members
    finish_1         nobody    nobody    nobody    nobody    owner     nobody    nobody
    speed_fast       owner     dropin    friend    nobody    owner     nobody    nobody
    level_1_easy     owner     dropin    friend    nobody    owner     nobody    nobody
    give-seat_1      players   players   members   nobody    nobody    nobody    nobody
    keep-seat        present   present   members   members   owner     members   members
    say              present   present   members   members   owner     members   members
    phrase_clap      present   present   members   members   owner     members   members
    mute_1           present   present   members   members   owner     members   members
    unmute_1         present   present   members   members   owner     members   members
    seen_1           present   present   members   members   owner     members   members
    no-tips          present   present   members   members   owner     members   members
    hint             nobody    nobody    nobody    nobody    owner     nobody    nobody
    resign           nobody    nobody    nobody    members   nobody    nobody    nobody
    play-on          nobody    nobody    nobody    members   nobody    nobody    nobody
    pause            players   players   members   nobody    nobody    nobody    nobody
    unpause          players   players   members   members   owner     members   members
    ask              present   present   members   members   owner     members   members
    just-watch       present   present   members   members   owner     members   members
    sit_3            nobody    nobody    nobody    nobody    nobody    nobody    nobody
    start            owner     dropin    friend    nobody    owner     members   nobody
    lobby            owner     dropin    friend    nobody    nobody    nobody    nobody
    end              owner     dropin    friend    nobody    nobody    nobody    nobody
    swap_0_1         owner     dropin    friend    nobody    nobody    nobody    nobody
    swap-in_losers   owner     dropin    friend    nobody    nobody    nobody    nobody
    seat_{other}_3   owner     dropin    friend    nobody    nobody    nobody    nobody
    free_{other}     owner     nobody    friend    nobody    nobody    nobody    nobody
    hold_{other}     owner     dropin    friend    nobody    nobody    nobody    nobody
    decline_{other}  owner     dropin    friend    nobody    nobody    nobody    nobody
    remove_{other}   owner     nobody    nobody    nobody    nobody    nobody    nobody
    lock_1           owner     nobody    nobody    nobody    nobody    nobody    nobody
    lock_0           owner     dropin    friend    nobody    nobody    nobody    nobody
    watchers_0       owner     nobody    nobody    nobody    nobody    nobody    nobody
    watchers_1       owner     dropin    friend    nobody    nobody    nobody    nobody
    listed_0         owner     dropin    friend    nobody    nobody    nobody    nobody
    listed_1         owner     nobody    friend    nobody    nobody    nobody    nobody
"""
(_heading, *ROOMS), *ROWS = map(str.split, TABLE.strip().splitlines())
FIELDS = {"move": {"action": "call:S"}, "salt": {"salt": "ab"}, "say": {"text": "Salaam"}}


def room_for(kind, users):
    pair = [users["owner"], users["friend"]]
    if kind == "solo":
        return solo(users["owner"])
    if kind == "ranked":
        return dealt(pair, kind=Kind.RANKED, caller=0)
    if kind == "event":
        return dealt(pair, kind=Kind.EVENT, host=None, caller=0)
    if kind == "open":
        return dealt(pair, kind=Kind.OPEN, host=users["owner"], listed=True)
    if kind == "club":
        return dealt(pair, kind=Kind.CLUB, club=club_with_everyone(users), host=users["friend"], watchers_allowed=True)
    room = friends_room(users, running=True)
    if kind == "lent":
        with editing(room.pk) as table:
            table.room.host = users["dropin"]
    return room


def is_forbidden(room, user, command):
    limits.storage().reset()
    with transaction.atomic():
        try:
            tell(room, user, command, **FIELDS.get(command, {}))
        except BadMessage:
            raise
        except Refused as refusal:
            return isinstance(refusal, Forbidden)
        finally:
            transaction.set_rollback(True)
    return False


def test_every_command_is_listed():
    assert {row[0].split("_")[0] for row in ROWS} == set(COMMANDS)


@pytest.mark.parametrize("kind", ROOMS)
def test_who_may(kind):
    users = people()
    room = room_for(kind, users)
    done(users["moderator"], "ban", users["banned"], length=24)
    other = users["owner" if kind in ("lent", "club") else "friend"].pk
    found, wanted = {}, {}
    for name, *allowed in ROWS:
        command = name.format(other=other).replace("_", " ")
        found[name] = {role for role, user in users.items() if not is_forbidden(room, user, command)}
        wanted[name] = roles_in(allowed[ROOMS.index(kind)])
    assert found == wanted
