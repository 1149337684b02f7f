"""A personal link makes any browser its guest, and is treated as a key."""

import logging

import pytest
from django.contrib.sessions.models import Session
from django.core import serializers
from django.test import Client
from django.urls import reverse

from accounts.models import LinkUse, PersonalLink, User
from courtpiece_site.config.logs import HideSecrets
from games.live import presence
from games.models import ClubPlayer
from tests.support.clubs import change, club_of, enter, pad_of, totals
from tests.support.friends import add_member, link_on, new_link, opened, own_link, ticket_on, who
from tests.support.sockets import CARD
from tests.support.staff import done, moderator
from tests.support.tables import account, client_of, dealt, guest, page_of
from tests.support.words import words

pytestmark = pytest.mark.django_db
PASSWORD = "seven tricks first"


@pytest.fixture
def club(cast):
    return club_of(*cast[:2])


@pytest.fixture
def nani(club, cast):
    player, player.link = add_member(club, cast[0], "Nani")
    return player


def test_any_number_of_browsers_become_the_one_person_in_their_language(club, cast):
    player, link = add_member(club, cast[0], "نانی", "ur")
    assert 'lang="ur"' in (page := Client().get(link)).text and "نانی" in page.text
    assert not LinkUse.objects.exists() and who(page.client) is None
    for typed in (link, link.upper().replace("IAM", "iam"), link + "آئیں"):
        browser = Client()
        assert browser.post(typed).url == club.get_absolute_url()
        assert who(browser) == player.user and 'lang="ur"' in browser.get("/").text
    assert club.players.count() == 3


def test_it_is_stored_nowhere_and_cut_from_logs(nani):
    key = nani.link.split("/")[2]
    opened(nani.link)
    rows = [*PersonalLink.objects.all(), *LinkUse.objects.all(), *User.objects.all()]
    sessions = [session.get_decoded() for session in Session.objects.all()]
    assert key not in serializers.serialize("json", rows) + str(sessions)
    line = logging.makeLogRecord({"name": "django.request", "msg": "Gone: %s", "args": (nani.link,)})
    HideSecrets().filter(line)
    assert line.getMessage() == "Gone: /iam/.../"


def test_a_form_that_is_sent_twice_adds_one_person_and_shows_one_link(club, cast):
    client = client_of(cast[0])
    form = {"name": "Nani", "language": "en", "ticket": ticket_on(client.get(f"/clubs/{club.pk}/people/"))}
    first, second = (link_on(client.post(f"/clubs/{club.pk}/people/add/", form)) for _time in range(2))
    assert first == second and club.players.count() == 3
    new_link(club, cast[0], club.players.last())
    assert client.post(f"/clubs/{club.pk}/people/add/", form).status_code == 409
    assert Client().get(first).status_code == 410


def test_a_relative_who_is_given_one_keeps_their_results(club, cast):
    enter(
        club,
        pad_of(cast[0], *["0 court"] * 3, names=("Nani", "B", "Alia", "D")),
        cast[0],
        ["new", "new", cast[0], "new"],
    )
    before, relative = totals(club), club.players.get(relative_name="Nani")
    browser = opened(new_link(club, cast[0], relative))
    assert totals(club) == before and before["Nani"].startswith("1–0")
    assert who(browser).club_players.get(state="member") == relative


def test_replacing_signs_out_the_browsers_that_used_it_but_for_the_one_that_asks(cast):
    home = client_of(cast[0])
    first = own_link(home)
    asking, other = opened(first), opened(first)
    second = own_link(asking)
    assert "no longer works" in other.get("/").text
    assert [who(each) for each in (home, asking, other)] == [cast[0], cast[0], None]
    assert Client().post(first).status_code == 410 and who(opened(second)) == cast[0]


def test_a_browser_cannot_outlast_a_replacement_by_signing_in_to_an_account(club, cast, nani):
    browser = opened(nani.link)
    account("thief", password=PASSWORD)
    browser.post("/accounts/login/", {"login": "thief", "password": PASSWORD})
    new_link(club, cast[0], nani)
    browser.post("/accounts/is-this-you/")
    browser.post("/accounts/logout/")
    assert who(browser) is None and ClubPlayer.objects.get(pk=nani.pk).user == nani.user


def test_a_browser_that_came_by_a_link_is_offered_no_way_to_move_its_guest(nani):
    assert opened(nani.link).post("/accounts/move/").url == "/accounts/link/"


def test_it_stops_working_when_its_guest_signs_up(club, cast, nani):
    own, other = opened(nani.link), opened(nani.link)
    own.post("/accounts/signup/", {"username": "nani", "password1": PASSWORD})
    assert who(own).username == "nani" and who(other) is None
    assert Client().get(nani.link).status_code == 410
    assert client_of(cast[0]).get(f"/clubs/{club.pk}/people/{nani.pk}/link/").status_code == 403


def test_whoever_was_in_the_browser_is_asked_and_loses_nothing(club, cast, nani):
    phone, (dada, dadas_link) = client_of(cast[1]), add_member(club, cast[0], "Dada")
    assert "this browser plays as Bilal" in words(phone.get(nani.link)) and who(phone) == cast[1]
    assert who(opened(dadas_link, opened(nani.link, phone))) == dada.user
    assert phone.post("/accounts/switch/", {"guest": cast[0].pk}).status_code == 409
    phone.post("/accounts/switch/", {"guest": cast[1].pk})
    assert who(phone) == cast[1]
    assert who(opened(nani.link, phone)) == nani.user and nani.user.link_uses.count() == 1
    new_link(club, cast[0], nani)
    assert who(phone) == cast[1]


def test_a_keeper_makes_links_only_for_those_whom_that_club_added(club, cast, nani):
    def may(keeper, at, player):
        return client_of(keeper).get(f"/clubs/{at.pk}/people/{player.pk}/link/").status_code

    own_link(client_of(cast[1]))
    assert (may(cast[0], club, nani), may(cast[0], club, club.players.get(user=cast[1]))) == (200, 403)
    assert may(cast[2], club_of(cast[2]), nani) == 404
    change(club, cast[0], "remove", nani.user)
    assert may(cast[0], club, nani) == 403
    assert opened(nani.link).get(club.get_absolute_url()).status_code == 403


@pytest.mark.parametrize("how", ["turns it off", "makes their own", "joins another club", "starts a club"])
def test_the_keepers_power_ends_when_the_person(club, cast, nani, how):
    assert "could use it to play as you" in Client().get(nani.link).text
    own, keepers = opened(nani.link), opened(nani.link)
    if how == "makes their own":
        own_link(own)
    else:
        own.post(
            *{
                "turns it off": ("/accounts/link/", {"off": ""}),
                "joins another club": (club_of(cast[2]).invitation, {}),
                "starts a club": ("/clubs/", {"club_name": "Mine"}),
            }[how]
        )
    assert (who(own), who(keepers), Client().get(nani.link).status_code) == (nani.user, None, 410)
    assert client_of(cast[0]).get(f"/clubs/{club.pk}/people/{nani.pk}/link/").status_code == 403


def test_one_browser_cannot_hide_from_another_that_it_used_the_link(nani):
    own = opened(nani.link)
    assert "Another browser" not in own.get("/").text
    opened(nani.link).post("/accounts/link/")
    assert "Another browser opened your personal link" in own.get("/").text
    own.post("/accounts/link/")
    assert "Another browser" not in own.get("/").text and len(own.get("/accounts/link/").context["uses"]) == 2


def test_a_player_cannot_become_another_player_of_their_match(cast, nani):
    phone = opened(nani.link, client_of(cast[0]))
    dealt([cast[0], nani.user])
    assert phone.post("/accounts/switch/", {"guest": cast[0].pk}).status_code == 409
    keepers = client_of(cast[0])
    assert keepers.post(nani.link).status_code == 409 and who(keepers) == cast[0]


def test_a_second_browser_sees_no_card_until_the_table_is_shown_that_it_is_there(cast, nani):
    room = dealt([nani.user, cast[1]], caller=0)
    presence.arrive(room.pk, nani.user_id, "own", "en", browser="first")
    second = opened(nani.link)
    assert not CARD.findall(second.get(room.get_absolute_url()).text)
    assert "On two devices" not in page_of(room, cast[1])
    name = second.get("/me/").context["browser_name"]()
    presence.arrive(room.pk, nani.user_id, "other", "en", browser=name)
    assert len(set(CARD.findall(second.get(room.get_absolute_url()).text))) == 5
    presence.depart("other")
    assert "On two devices" in page_of(room, cast[1])


def test_a_pasted_message_is_searched_for_the_link(client, nani):
    assert client.post("/iam/", {"link": f" Nani, yours: https://x.example{nani.link} "}).url == nani.link
    assert "no personal link in that" in client.post("/iam/", {"link": "Nani"}).text


def test_somebody_who_never_came_does_not_inherit_the_club(club, cast):
    add_member(club, cast[0], "Nani")
    ClubPlayer.objects.filter(user=cast[1]).delete()
    club.players.create(user=(late := guest("Late")), state="member")
    client_of(cast[0]).post(f"/clubs/{club.pk}/leave/")
    assert club.players.get(is_keeper=True).user == late


def test_a_moderator_can_reset_the_names_that_a_keeper_gave(club, nani):
    done(moderator(), "reset-club", club, relatives_too="on")
    assert User.objects.get(pk=nani.user_id).name == "Player 1"


def test_a_shared_phone_goes_back_to_each_persons_language(club, cast):
    nani, link = add_member(club, cast[0], "نانی", "ur")
    (browser := client_of(cast[2])).post(link)
    for user, language in ((cast[2], "en"), (nani.user, "ur")):
        page = browser.post(reverse("switch_guest"), {"guest": user.pk}, follow=True)
        assert who(browser) == user and f'<html lang="{language}"' in page.text


def test_the_sign_up_form_says_that_the_link_will_stop(nani, cast):
    warning = "Your personal link will stop working"
    assert warning in opened(nani.link).get(reverse("account_signup")).text
    assert warning not in client_of(cast[0]).get(reverse("account_signup")).text
