"""Friends, and members who came in by a personal link."""

import re

from django.test import Client

from games.models import Friendship
from tests.support.tables import client_of


def befriend(user, *others):
    for other in others:
        Friendship.objects.create(asker=user, asked=other, state="friends")


def answer(user, other, what):
    return client_of(user).post(f"/friends/{other.lasting_id}/", {"answer": what})


def ticket_on(page):
    return re.search(r'name="ticket" value="([^"]+)"', page.text)[1]


def link_on(page):
    return re.search(r'value="http://testserver(/iam/\w+/)"', page.text)[1]


def add_member(club, keeper, name, language="en"):
    """Their place in the club, and their link."""
    client = client_of(keeper)
    form = {"name": name, "language": language, "ticket": ticket_on(client.get(f"/clubs/{club.pk}/people/"))}
    link = link_on(client.post(f"/clubs/{club.pk}/people/add/", form))
    return club.players.latest("pk"), link


def new_link(club, keeper, player):
    client, address = client_of(keeper), f"/clubs/{club.pk}/people/{player.pk}/link/"
    return link_on(client.post(address, {"language": "en", "ticket": ticket_on(client.get(address))}))


def own_link(client):
    return link_on(client.post("/accounts/link/", {"ticket": ticket_on(client.get("/accounts/link/"))}))


def opened(link, client=None):
    """A browser that has tapped "I am …"."""
    client = client or Client()
    assert client.post(link).status_code == 302
    return client


def who(client):
    user = client.get("/me/").wsgi_request.user
    return user if user.is_authenticated else None
