"""One small site, with somebody in every role."""

from types import SimpleNamespace

from django.test import Client
from django.utils import timezone

from games.models import Message, Notice, Room, Ticket
from games.puzzles.shipped import all_puzzles
from tests.accounts.test_move_links import link_for
from tests.support.clubs import change, club_of, enter, pad_of
from tests.support.daily import entry_with, made_day
from tests.support.staff import done, moderator
from tests.support.tables import account, client_of, dealt, from_example, guest, join, solo, tell

ROLES = {
    "visitor": "has never been here",
    "stranger": "an account that has nothing to do with the others",
    "owner": "an account: the room's host, the club's keeper and the scorepad's scorer",
    "friend": "a guest who plays in the room, and is a member of the club",
    "watcher": "a guest who watches in the room, and has asked to join the club",
    "dropin": "a guest who took a seat when the room was open to anyone, and keeps a club of their own",
    "removed": "an account that was removed from the room and from the club",
    "banned": "an account that was in both, and is banned",
    "moderator": "staff, with no place in either",
}
# Shorthands for the tables. A banned user is in none of them but the first.
GROUPS = {
    "anyone": set(ROLES),
    "unbanned": set(ROLES) - {"banned"},
    "users": set(ROLES) - {"banned", "visitor"},
    "accounts": {"stranger", "owner", "removed", "moderator"},
    "guests": {"friend", "watcher", "dropin"},
    "players": {"owner", "friend", "dropin"},
    "present": {"owner", "friend", "dropin", "watcher"},
    "members": {"owner", "friend"},
    "nobody": set(),
}


def roles_in(names):
    return {role for name in names.split() for role in GROUPS.get(name, {name})}


def people():
    kinds = {role: account if role in ("stranger", "owner", "removed", "banned") else guest for role in ROLES}
    return {role: make(role.title()) for role, make in (kinds | {"moderator": moderator}).items() if role != "visitor"}


def friends_room(users, *, running):
    owner, friend = users["owner"], users["friend"]
    sitters = [owner, friend, users["removed"], users["banned"]]
    columns = {"watchers_allowed": True}
    room = dealt(sitters, **columns) if running else from_example(sitters, "blind-call", 99, target=1, **columns)[0]
    join(room, users["watcher"], "watcher")
    Message.objects.create(room=room, author=users["removed"], text="Before the table was opened")
    tell(room, owner, f"remove {users['removed'].pk}"), tell(room, owner, "listed 1")
    join(room, users["dropin"])
    return room


def club_with_everyone(users):
    club = club_of(*(users[role] for role in ("owner", "friend", "removed", "banned")))
    change(club, users["owner"], "remove", users["removed"])
    client_of(users["watcher"]).post(club.invitation)
    return club


def whole_site():
    users, day = people(), made_day(deals=1)
    owner = users["owner"]
    room, running, club = (
        friends_room(users, running=False),
        friends_room(users, running=True),
        club_with_everyone(users),
    )
    entered = pad_of(users["friend"], "0 court")
    enter(club, entered, users["friend"], [owner, users["friend"], "new", "new"])
    entry_with(owner, [101], day)
    Ticket.objects.create(user=account("partner"), queue="classic", party="abc")
    addresses = {
        "room": room.code,
        "running": running.code,
        "solo": solo(owner).code,
        "club_table": Room.objects.get(code=client_of(owner).post(f"/clubs/{club.pk}/sit/").url.split("/")[2]).code,
        "match": room.match_id,
        "running_match": running.match_id,
        "message": room.messages.get().pk,
        "club": club.pk,
        "link": club.link,
        "other_club": club_of(users["dropin"]).pk,
        "pad": pad_of(owner, "1 round").pk,
        "entered": entered.pk,
        "day": timezone.localdate(),
        "puzzle": min(all_puzzles()),
        "notice": Notice.objects.first().pk,
        "move": link_for(client_of(guest("Mover")), "/").split("/")[3],
    }
    clients = {role: client_of(user) for role, user in users.items()} | {"visitor": Client()}
    done(users["moderator"], "ban", users["banned"], length=24)
    return SimpleNamespace(users=users, clients=clients, addresses=addresses, club=club)
