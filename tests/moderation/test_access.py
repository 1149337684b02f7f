"""Every staff address and action, as each kind of person."""

from types import SimpleNamespace

import pytest
from django.contrib import admin as django_admin
from django.db import transaction
from django.test import Client
from django.urls import reverse

from accounts.models import Sanction
from games.models import Case, LogLine, Match, Notice, Rating, RatingChange, Room, Trick
from games.moderation.staff.actions import ACTIONS
from tests.support.clubs import club_of, pad_of
from tests.support.daily import entry_with, made_day
from tests.support.databases import kept_rows
from tests.support.events import with_cards
from tests.support.ranked import accounts, finish, ranked_room
from tests.support.sockets import CARD
from tests.support.staff import admin, done, moderator, report, said
from tests.support.tables import SECRET, account, client_of, come_online, dealt, guest, lobby, look, play_one

pytestmark = pytest.mark.django_db
MARKUP = '<i id="x">{{7}}</i>'
ROLES = {
    "visitor": lambda: None,
    "guest": lambda: guest("Gul"),
    "player": lambda: account("parveen"),
    "staff without rights": lambda: account("sana", is_staff=True),
    "moderator": moderator,
    "admin": admin,
}


def one_of_everything():
    """With markup wherever people type."""
    cast = [guest(name) for name in ("Alia", "Bilal", "Chand", "Dua")]
    chief, rude = admin("chief"), account("rude", display_name=MARKUP)
    room = dealt([rude, *cast[:3]], rounds=[(None, ["call:S"])])
    come_online(room, rude)
    for _card in range(5):
        play_one(room)
    message = said(room, rude, MARKUP)
    report(cast[0], message, note=MARKUP)
    ranked, locked = ranked_room(accounts(4)), lobby([cast[3]])
    finish(ranked, 0)
    done(chief, "mute", rude, MARKUP, length=1)
    done(chief, "lock", locked, MARKUP)
    struck = entry_with(account("player9"), [101], made_day(deals=1))
    done(chief, "strike", struck, MARKUP)
    rows = {
        "dailyentry": entry_with(rude, [101], struck.day),
        "club": club_of(rude, name=MARKUP),
        "event": with_cards(rude, 2, name=MARKUP),
        "scorepad": pad_of(rude, names=[MARKUP] * 4),
        "room": room,
        "user": rude,
        "message": message,
        "member": room.members.get(user=rude),
        "case": Case.objects.get(),
        "sanction": Sanction.objects.get(),
        "notice": Notice.objects.get(room=locked),
        "logline": LogLine.objects.first(),
        "match": room.match,
        "round": room.match.current_round,
        "trick": Trick.objects.get(),
        "rating": Rating.objects.first(),
        "ratingchange": RatingChange.objects.first(),
    }
    return SimpleNamespace(rows=rows, room=room, others={"void": ranked.match, "unlock": locked, "reinstate": struck})


@pytest.fixture(scope="module")
def world(django_db_setup, django_db_blocker):
    with kept_rows(django_db_blocker, one_of_everything) as made:
        yield made


def pages(world):
    """Each address, and whether any staff may open it."""
    yield f"/admin/games/room/{world.room.pk}/table/", True
    for model in django_admin.site._registry:
        if row := world.rows.get(model._meta.model_name):
            base = f"/admin/{model._meta.app_label}/{model._meta.model_name}/"
            yield from ((base + rest, True) for rest in ("", "?q=rude", f"{row.pk}/change/", f"{row.pk}/history/"))
            yield from ((base + rest, False) for rest in ("add/", f"{row.pk}/delete/"))


def browser_of(role):
    user = ROLES[role]()
    return client_of(user) if user else Client()


def outcome(client, response):
    if response.status_code == 302 and response.url.startswith("/admin/login/"):
        onward = client.get(response.url)
        return "sign in" if onward.status_code == 302 and onward.url.startswith("/accounts/login/") else "refused"
    return {200: "shown", 302: "done", 403: "refused"}[response.status_code]


@pytest.mark.parametrize("role", ROLES)
def test_who_may_open_each_page(world, role):
    client = browser_of(role)
    outside = "sign in" if role in ("visitor", "guest") else "refused"
    for address, readable in pages(world):
        wanted = "shown" if readable and role in ("moderator", "admin") else outside
        assert outcome(client, client.get(address)) == wanted, address
    is_staff = role not in ("visitor", "guest", "player")
    assert outcome(client, client.get("/admin/")) == ("shown" if is_staff else outside)


@pytest.mark.parametrize("name", ACTIONS)
def test_who_may_do_each_action(world, name):
    model = ACTIONS[name].target
    target = model and world.others.get(name, world.rows[model._meta.model_name])
    address = reverse("admin:act", args=[name, target.pk] if target else [name])
    admins_own = ("appoint", "stand-down", "reset-link", "site-details", "ranked-hour", "weekly-event")
    allowed = ("admin",) if name in admins_own else ("moderator", "admin")
    form, lines = {"reason": "Because", "length": "1"}, LogLine.objects.count()
    form |= {"name": "Open", "weekday": 5, "preset": "classic"} if name == "weekly-event" else {}
    for role in ROLES:
        client = browser_of(role)
        if role not in allowed:
            wanted = "sign in" if role in ("visitor", "guest") else "refused"
            assert outcome(client, client.get(address)) == outcome(client, client.post(address, form)) == wanted
            assert LogLine.objects.count() == lines
            continue
        assert client.get(address, form).status_code == 200
        assert "errorlist" in client.post(address, form | {"reason": " \u202e"}).text
        assert LogLine.objects.count() == lines
        # Undone afterwards, so that the next role finds the same world.
        with transaction.atomic():
            assert outcome(client, client.post(address, form)) == "done"
            line = LogLine.objects.latest("pk")
            assert (line.action, line.reason, line.actor.is_superuser) == (name, "Because", role == "admin")
            transaction.set_rollback(True)


def test_not_even_an_admin_edits_a_row_or_the_log(world):
    client, lines = client_of(admin()), list(LogLine.objects.values())
    for address, _readable in pages(world):
        if address.endswith(("/add/", "/delete/", "/change/")):
            response = client.post(address, {"post": "yes", "reason": "edited", "is_superuser": "on"})
            assert response.status_code == 403, address
    assert list(LogLine.objects.values()) == lines


def test_no_page_shows_a_secret_or_a_card_in_hand_and_markup_stays_text(world):
    client, table = client_of(admin()), look(world.room)
    held = {card for seat in range(4) for card in table.round.hand(seat)}
    deck = table.match.current_round.decks[0]
    forms = [
        f"/admin/do/{name}/{world.rows[row].pk}/" for name, row in (("ban", "user"), ("remove-message", "message"))
    ]
    escaped = 0
    for address in [*(address for address, _readable in pages(world)), *forms]:
        page = client.get(address).text
        assert SECRET not in page and deck[:14] not in page and not held & set(CARD.findall(page)), address
        assert "<i id" not in page and "&amp;lt;" not in page and "<style" not in page, address
        escaped += "&lt;i id=" in page
    assert escaped > 15
    assert CARD.search(client.get(f"/admin/games/room/{world.room.pk}/table/").text)


@pytest.mark.parametrize(
    "address",
    [
        "match/?secret__startswith=5e",
        "round/?decks__icontains=AS",
        "room/?match__secret__gt=5",
        "trick/?round__decks=1",
    ],
)
def test_a_list_cannot_be_filtered_by_a_secret(address):
    assert client_of(admin()).get(f"/admin/games/{address}").status_code == 400


def test_a_search_does_not_look_in_secrets_and_odd_addresses_are_no_server_error(world):
    client = client_of(admin())
    assert world.room.match_id not in client.get("/admin/games/match/", {"q": SECRET}).text
    assert world.room.match_id in client.get("/admin/games/match/", {"q": "@Rude"}).text
    assert world.room.code in client.get("/admin/games/room/", {"q": "alia"}).text
    assert world.room.code not in client.get("/admin/games/room/", {"q": "dua"}).text
    for rest in ("do/ban/x/", "do/ban/", "do/announce/1/", "do/nothing/", "games/room/x/change/", "password_change/"):
        assert client.get(f"/admin/{rest}").status_code == 404, rest
    for rest in (f"do/ban/{10**30}/", "games/match/?p=x&o=9", "games/case/?state=odd", "accounts/user/?is_staff=7"):
        assert client.get(f"/admin/{rest}").status_code in (200, 302), rest
    assert Match.objects.count() == 2 and Room.objects.count() == 3
