"""One small site, with somebody in every role."""

from datetime import timedelta
from types import SimpleNamespace

from django.test import Client
from django.utils import timezone

from games.events.access import organiser_key
from games.friends import access
from games.models import Message, Notice, Room, Ticket
from games.puzzles.shipped import all_puzzles
from tests.accounts.test_move_links import link_for
from tests.support.clubs import change, club_of, enter, pad_of
from tests.support.daily import entry_with, made_day
from tests.support.events import card_of, event_of, link_of, tables_of, with_cards
from tests.support.events import enter as enter_event
from tests.support.events import online as online_event
from tests.support.friends import add_member, answer, befriend, new_link, opened, own_link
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
    "replaced": "a browser that came in as a member of the club, by a personal link that has since been replaced",
    "borrower": "a guest who opened their own link on the phone of the guest called friend, and has no other place",
    "blocked": "an account that was the owner's friend and had their invitation, until the owner blocked it",
    "moderator": "staff, with no place in either",
}
# Shorthands for the tables. A banned user is in none of them but the first.
GROUPS = {
    "anyone": set(ROLES),
    "unbanned": set(ROLES) - {"banned"},
    "users": set(ROLES) - {"banned", "visitor", "replaced"},
    "accounts": {"stranger", "owner", "removed", "moderator", "blocked"},
    "guests": {"friend", "watcher", "dropin", "borrower"},
    "outsiders": {"visitor", "stranger", "moderator", "replaced", "borrower"},
    "players": {"owner", "friend", "dropin"},
    "present": {"owner", "friend", "dropin", "watcher"},
    "members": {"owner", "friend"},
    "nobody": set(),
}


def roles_in(names):
    return {role for name in names.split() for role in GROUPS.get(name, {name})}


def people():
    kinds = {role: account if role in (*GROUPS["accounts"], "banned") else guest for role in ROLES}
    del kinds["visitor"], kinds["replaced"]
    return {role: make(role.title()) for role, make in (kinds | {"moderator": moderator}).items()}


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


def gathering(users, club):
    """Adds friends, a club night and personal links. Returns the addresses, and the browsers that came by a link."""
    owner, (added, old_link) = users["owner"], add_member(club, users["owner"], "Nani")
    browsers = {"replaced": opened(old_link)}
    browsers["borrower"] = opened(own_link(client_of(users["borrower"])), client_of(users["friend"]))
    befriend(owner, users["friend"], users["blocked"])
    answer(owner, users["friend"], "invite"), answer(owner, users["blocked"], "invite")
    owner.blocked.add(users["blocked"])
    when = {"day": timezone.localdate() + timedelta(days=2), "time": "20:00", "zone": "UTC"}
    client_of(owner).post(f"/clubs/{club.pk}/night/", when)
    addresses = {f"{role}_id": user.pk for role, user in users.items()} | {
        "personal_link": new_link(club, owner, added),
        "old_link": old_link,
        "added": added.pk,
        "member": club.players.get(user=users["friend"]).pk,
        "asker": club.players.get(user=users["watcher"]).pk,
        "night": club.nights.get().pk,
        "friend_link": access.link_of(guest("Cousin")),
        "invitation": users["friend"].invitations.get().pk,
        "blocked_invitation": users["blocked"].invitations.get().pk,
    }
    return addresses, browsers


def tournaments(users, club):
    """The club's, which the member called friend organises: one with real cards, and one online that has not begun."""
    organiser = users["friend"]
    cards, online = with_cards(organiser, club=club), event_of(organiser, where="online", club=club, shared_deals="on")
    enter_event(online, guest("Waiting"))
    return {
        "event": cards.pk,
        "online": online.pk,
        "fixture": tables_of(cards)[0].pk,
        "event_player": cards.players.first().pk,
        "table_card": card_of(cards, 1),
        "entrant_link": link_of(cards, cards.entrants.first()),
        "partner_link": link_of(online, online.entrants.get(), "partner"),
        "organiser_key": organiser_key(online),
        "shared": online_event(users["stranger"], 8, shared_deals="on")[0].pk,
    }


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
    more, browsers = gathering(users, club)
    addresses |= more | tournaments(users, club)
    clients = {role: client_of(user) for role, user in users.items()} | {"visitor": Client()} | browsers
    done(users["moderator"], "ban", users["banned"], length=24)
    return SimpleNamespace(users=users, clients=clients, addresses=addresses, club=club)
