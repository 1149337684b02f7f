"""Web Push, through a transport that the test supplies."""

import json
from base64 import urlsafe_b64decode
from datetime import UTC, datetime, timedelta

import pytest
import requests
from django.utils import timezone
from py_vapid import Vapid

from games.clubs import calls
from games.models import Notice, Push, Subscription
from games.notices import push_service
from games.notices.pushing import send_pushes
from tests.support.clubs import change, club_of
from tests.support.friends import add_member, answer, befriend, new_link, opened
from tests.support.push import TRANSPORT, Subscriber, Transport
from tests.support.staff import admin
from tests.support.tables import account, client_of
from tests.support.words import words

pytestmark = pytest.mark.django_db
ADDRESS = "/notifications/browser/"


@pytest.fixture(autouse=True)
def noon(settings, clock):
    settings.PUSH_TRANSPORT = TRANSPORT
    Transport.sent.clear(), Transport.answers.clear()
    clock.move_to(datetime(2027, 3, 1, 12, tzinfo=UTC), tick=False)


def subscribe(client, host="fcm.googleapis.com", zone="UTC"):
    subscriber = Subscriber(host)
    assert client.post(ADDRESS, subscriber.form(zone)).status_code == 204
    return subscriber


def sent():
    send_pushes()
    requests, Transport.sent[:] = list(Transport.sent), []
    return requests


@pytest.fixture
def invited(cast):
    """Bilal's browser. Alia has just invited him."""
    befriend(*cast[:2])
    subscribe(client := client_of(cast[1]))
    answer(cast[0], cast[1], "invite")
    return client


def test_only_the_subscriber_can_read_it_and_each_has_it_in_their_own_language_and_zone(cast):
    club = club_of(*cast, name="Khan & <Sons>")
    english, urdu = client_of(cast[1]), client_of(cast[2])
    urdu.cookies["django_language"] = "ur"
    readers = [subscribe(english, zone="America/Toronto"), subscribe(urdu, "web.push.apple.com", "Asia/Karachi")]
    client_of(cast[0]).post(f"/clubs/{club.pk}/night/", {"day": "2027-03-06", "time": "16:00", "zone": "Europe/London"})
    by_address = {request.url: request for request in sent()}
    first, second = (reader.read(by_address[reader.endpoint].body) for reader in readers)
    assert first["body"] == "Club night at \u2068Khan & <Sons>\u2069: Saturday 6 March, 11:00 EST. Are you coming?"
    assert (first["url"], first["dir"], second["dir"]) == (club.get_absolute_url(), "ltr", "rtl")
    assert "بیٹھک" in second["body"] and "21:00" in second["body"]
    key = english.post(ADDRESS, {"do": "key"}).text
    for address, request in by_address.items():
        authorization = request.headers["Authorization"]
        claims = json.loads(urlsafe_b64decode(authorization.split(".")[1] + "=="))
        assert Vapid.verify(authorization) and authorization.endswith(f"k={key}")
        assert address.startswith(claims["aud"] + "/") and claims["sub"] == "https://rung.test"
        assert int(request.headers["TTL"]) == timedelta(days=5, hours=5).total_seconds() and request.timeout == 10
        assert len(request.headers["Topic"]) == 32 and len(request.body) < 3000 and b"Khan" not in request.body
    assert sent() == [] and not Push.objects.exists()


@pytest.mark.parametrize(
    ("answer", "subscribed", "again_after"),
    [
        ((201, {}), True, None),
        ((404, {}), False, None),
        ((410, {}), False, None),
        ((400, {}), True, None),
        ((413, {}), True, None),
        ((301, {"Location": "https://fcm.googleapis.com/elsewhere"}), True, None),
        ((401, {}), True, None),
        ((403, {}), True, None),
        ((429, {"Retry-After": "120"}), True, 120),
        ((429, {"Retry-After": "Mon, 01 Mar 2027 12:05:00 GMT"}), True, 300),
        ((429, {"Retry-After": "soon"}), True, 30),
        ((406, {"Retry-After": "90"}), True, 90),
        ((503, {}), True, 30),
        (requests.Timeout(), True, 30),
        (requests.ConnectionError(), True, 30),
    ],
    ids=repr,
)
def test_each_answer_that_a_service_can_give(invited, clock, answer, subscribed, again_after):
    Transport.answers.append(answer)
    assert (len(sent()), Subscription.objects.exists()) == (1, subscribed)
    clock.shift((again_after or 600) - 1)
    assert sent() == []
    clock.shift(1)
    assert len(sent()) == bool(again_after)
    is_our_fault = answer in ((401, {}), (403, {}))
    assert ("refused this site" in words(client_of(admin()).get("/admin/"))) == is_our_fault


def test_a_service_that_stays_down_is_tried_less_and_less_until_the_news_is_old(invited, clock):
    Transport.answers += [(500, {})] * 20
    minutes = []
    for half_minutes in range(80):
        minutes += [half_minutes / 2] * len(sent())
        clock.shift(30)
    assert minutes == [0, 0.5, 1.5, 3.5, 7.5, 15.5] and not Push.objects.exists()


@pytest.mark.parametrize(
    "address",
    [
        "https://fcm.googleapis.com/fcm/send/a:b-c_d",
        "https://FCM.googleapis.com:443/a",
        "https://jmt17.google.com/a",
        "https://updates.push.services.mozilla.com/wpush/v2/a",
        "https://db5p.notify.windows.com/w/?token=a%2b",
        "https://web.push.apple.com/a",
    ],
)
def test_the_address_of_a_push_service(address):
    assert push_service.is_push_service(address)


@pytest.mark.parametrize(
    "address",
    [
        "http://fcm.googleapis.com/a",
        "https://fcm.googleapis.com:8443/a",
        "https://fcm.googleapis.com.example.org/a",
        "https://notfcm.googleapis.com/a",
        "https://a.fcm.googleapis.com/a",
        "https://notpush.apple.com/a",
        "https://push.apple.com/a",
        "https://fcm.googleapis.com@example.org/a",
        "https://user@fcm.googleapis.com/a",
        "https://example.org\\.push.apple.com/a",
        "https://example.org#.push.apple.com/a",
        "https://fcm.googleapis.com/a\\b",
        "https://fcm.googleapis.com/a\n",
        "https://fcm.googleapiſ.com/a",
        "",
    ],
)
def test_any_other_address(address):
    assert not push_service.is_push_service(address)


def test_the_address_is_checked_when_saving_and_again_when_sending(invited, settings):
    assert invited.post(ADDRESS, Subscriber("example.org").form()).status_code == 409
    assert invited.post(ADDRESS, Subscriber().form() | {"p256dh": "B" * 87}).status_code == 409
    settings.PUSH_HOSTS = ["updates.push.services.mozilla.com"]
    assert sent() == []


@pytest.mark.parametrize("change", ["answered", "seen", "expired", "turned off", "kind off", "deleted"])
def test_nothing_is_sent_once_it_is(invited, cast, clock, change):
    notice = Notice.objects.get()
    assert Push.objects.count() == 1
    if change == "expired":
        clock.shift(timedelta(minutes=31))
    else:
        invited.post(
            *{
                "answered": (notice.answer_at, {"answer": "decline"}),
                "seen": (f"/notices/{notice.pk}/seen/", {}),
                "turned off": (ADDRESS, {"do": "off"}),
                "kind off": ("/notifications/", {"kinds": ["night"], "quiet_from": "23:00", "quiet_until": "07:00"}),
                "deleted": ("/accounts/delete/", {}),
            }[change]
        )
    assert sent() == [] and not Push.objects.exists()


def test_quiet_hours_hold_back_what_can_wait_and_drop_what_cannot_but_a_test_goes(cast, clock):
    club, reader = club_of(*cast), subscribe(client := client_of(cast[1]), zone="Asia/Karachi")
    clock.move_to(datetime(2027, 3, 1, 18, 30, tzinfo=UTC), tick=False)
    calls.say_can_play(club.players.first())
    client_of(cast[0]).post(f"/clubs/{club.pk}/night/", {"day": "2027-03-06", "time": "16:00", "zone": "UTC"})
    client.post(ADDRESS, {"do": "test"})
    assert [reader.read(request.body)["tag"] for request in sent()] == ["push_trial"]
    assert Push.objects.get().due_at == datetime(2027, 3, 2, 2, tzinfo=UTC)
    clock.move_to(Push.objects.get().due_at, tick=False)
    assert [reader.read(request.body)["body"][:10] for request in sent()] == ["Club night"]


def test_a_subscription_ends_with_its_session_or_its_link_and_passes_to_the_phones_next_user(cast):
    club = club_of(cast[0])
    nani, link = add_member(club, cast[0], "Nani")
    subscribe(opened(link)), subscribe(phone := client_of(account("esha")))
    new_link(club, cast[0], nani)
    phone.post("/accounts/logout/")
    assert not Subscription.objects.exists()
    shared = subscribe(client_of(cast[1]))
    client_of(cast[2]).post(ADDRESS, shared.form())
    assert Subscription.objects.get().user == cast[2]


def test_a_removed_member_is_sent_nothing_more_about_the_club(cast):
    club = club_of(*cast)
    subscribe(client_of(cast[1]))
    calls.say_can_play(club.players.first())
    assert Push.objects.filter(due_at__lte=timezone.now()).count() == 1
    change(club, cast[0], "remove", cast[1])
    assert sent() == []
