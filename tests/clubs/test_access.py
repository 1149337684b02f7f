"""Every address of a club, as each kind of person."""

import pytest
from django.test import Client

from games.clubs import urls
from games.models import Club, ClubPlayer, LedgerLine
from tests.support.clubs import change, club_of, enter, pad_of
from tests.support.tables import client_of, guest
from tests.support.words import has_word

pytestmark = pytest.mark.django_db
ROLES = ("visitor", "outsider", "asking", "removed", "member", "keeper")
MEMBERS, KEEPERS = ("member", "keeper"), ("keeper",)
ADDRESSES = [
    ("club", "get", "", {}, MEMBERS),
    ("club_tables", "get", "tables/", {}, MEMBERS),
    ("club_sit", "post", "sit/", {}, MEMBERS),
    ("club_people", "get", "people/", {}, MEMBERS),
    ("club_people", "post", "people/", {"name": "Another name"}, KEEPERS),
    ("club_change", "post", "change/", {"do": "new-link"}, KEEPERS),
    ("club_leave", "post", "leave/", {}, MEMBERS),
    ("club_rules", "get", "rules/", {}, KEEPERS),
    ("club_rules", "post", "rules/", {}, KEEPERS),
    ("ledger", "get", "ledger/", {}, MEMBERS),
    ("ledger_csv", "get", "ledger.csv", {}, MEMBERS),
    ("enter_scorepad", "get", "enter/{pad}/", {}, MEMBERS),
    ("enter_scorepad", "post", "enter/{pad}/", {f"player{seat}": "new" for seat in range(4)}, MEMBERS),
]


@pytest.fixture
def club(cast):
    club = club_of(*cast)
    enter(club, pad_of(cast[0], "0 court"), cast[0], cast)
    change(club, cast[0], "remove", cast[2])
    return club


def browser_of(role, club, cast):
    if role == "visitor":
        return Client()
    client = client_of({"keeper": cast[0], "member": cast[1], "removed": cast[2]}.get(role) or guest("Gul"))
    if role == "asking":
        client.post(club.invitation)
    return client


def stored():
    return [list(model.objects.values()) for model in (Club, ClubPlayer, LedgerLine)]


def test_the_table_below_has_every_address_of_a_club():
    assert {each.name for each in urls.urlpatterns if "club_id" in str(each.pattern)} == {row[0] for row in ADDRESSES}


@pytest.mark.parametrize("role", ROLES)
@pytest.mark.parametrize(("_name", "method", "path", "form", "allowed"), ADDRESSES)
def test_who_may(club, cast, role, _name, method, path, form, allowed):
    client, pad = browser_of(role, club, cast), pad_of(cast[3], "1 round")
    before = stored()
    response = getattr(client, method)(f"/clubs/{club.pk}/{path.format(pad=pad.pk)}", form)
    assert response.status_code in ((200, 302) if role in allowed else (403,))
    if role not in allowed:
        assert club.link not in response.text and not has_word("Dua", response.text)
    if role not in allowed or method == "get":
        assert stored() == before


@pytest.mark.parametrize("role", ROLES)
def test_the_link_shows_others_only_the_name_and_the_table_is_shut_to_them(club, cast, role):
    client = browser_of(role, club, cast)
    room = client_of(cast[0]).post(f"/clubs/{club.pk}/sit/").url
    before, page = stored(), client.get(club.invitation)
    assert stored() == before
    if role in MEMBERS:
        assert page.url == club.get_absolute_url()
    else:
        assert "Khan Manzil" in page.text and not has_word("Dua", page.text)
    client.post(f"{room}join/", {"name": "Gul", "as": "watcher"})
    assert ('id="table"' in client.get(room).text) == (role in MEMBERS)
