"""The limits in docs/running.md. Those on sockets, chat, codes and reports are tested beside their features."""

import pytest
from django.test import Client

from accounts.models import User
from courtpiece_site.core import limits
from courtpiece_site.core.refusals import TooFast
from games.coach import views as review_views
from games.models import Review, Room
from games.moderation.blocking import MOST_BLOCKS
from games.room_base.seating import MOST_WATCHERS
from tests.support.tables import account, client_of, come_online, from_example, guest, lobby, look, solo, tell

pytestmark = pytest.mark.django_db
HOME, ELSEWHERE = "127.0.0.1", "192.0.2.1"


def use(limit, who, times):
    for _use in range(times):
        limit.spend(who)


def is_refused(response, words="too many in a short time"):
    return response.status_code == 429 and words in response.text


def test_an_address_makes_600_guests_an_hour():
    use(limits.GUESTS_BY_ADDRESS, HOME, 599)
    assert Client().post("/accounts/preferences/").status_code == 204
    assert is_refused(Client().post("/play/"))
    assert Client().post("/accounts/preferences/", REMOTE_ADDR=ELSEWHERE).status_code == 204
    assert User.objects.count() == 2


def test_an_address_signs_up_60_times_a_minute_however_it_disguises_itself(client, clock):
    def sign_up(number, network="2001:db8:0:1"):
        disguise = {"REMOTE_ADDR": f"{network}::{number}", "HTTP_X_FORWARDED_FOR": f"192.0.2.{number}"}
        return client.post("/accounts/signup/", **disguise)

    assert {sign_up(number).status_code for number in range(60)} == {200}
    assert is_refused(sign_up(60))
    assert sign_up(61, "2001:db8:0:2").status_code == 200


@pytest.mark.parametrize(("path", "times"), [("/accounts/login/", 120), ("/accounts/password/reset/", 20)])
def test_an_address_signs_in_and_resets_passwords_only_so_often(client, clock, settings, path, times):
    settings.MAIL_IS_CONFIGURED = True

    def ask(number, address=HOME):
        return client.post(path, {"email": f"player{number}@example.org"}, REMOTE_ADDR=address, follow=True)

    assert {ask(number).status_code for number in range(times)} == {200}
    assert is_refused(ask(times))
    assert ask(times + 1, ELSEWHERE).status_code == 200


def test_an_account_tries_to_change_its_password_ten_times_a_minute(clock):
    client = client_of(account("Esha", password="seven tricks first"))
    assert [client.post("/accounts/password/change/").status_code for _try in range(11)] == [200] * 10 + [429]


def test_a_user_blocks_500_players():
    esha = account("Esha")
    *earlier, last, one_more = User.objects.bulk_create(User(username=f"p{n}") for n in range(MOST_BLOCKS + 1))
    esha.blocked.add(*earlier)
    for other, words in ((last, "is blocked"), (one_more, "block list is full")):
        assert words in client_of(esha).post("/accounts/block/", {"handle": other.username}, follow=True).text
    assert esha.blocked.count() == 500


@pytest.mark.parametrize(
    ("one", "other", "same"),
    [("2001:db8::1", "2001:db8::2", True), ("2001:db8::1", "2001:db8:0:1::1", False), (f"::ffff:{HOME}", HOME, True)],
)
def test_a_household_is_one_address(rf, one, other, same):
    first, second = (limits.address_of(rf.get("/", REMOTE_ADDR=address)) for address in (one, other))
    assert (first == second) == same


def test_a_user_opens_60_rooms_an_hour(cast):
    client = client_of(cast[0])
    use(limits.ROOMS_BY_USER, cast[0].pk, 59)
    assert client.post("/invite/").status_code == 302
    assert is_refused(client.post("/invite/"))
    assert client_of(cast[1]).post("/invite/").status_code == 302


def test_a_user_has_ten_matches_running(cast):
    client, rooms = client_of(cast[0]), [solo(cast[0]) for _room in range(9)]
    assert client.post("/play/").status_code == 302
    assert is_refused(client.post("/invite/"), "give one up")
    client.post(f"/t/{rooms[0].code}/leave/")
    assert client.post("/invite/").status_code == 302


def test_a_match_begun_in_an_old_room_counts_as_one_of_the_ten(cast):
    waiting, rooms = lobby(cast), [solo(cast[0]) for _room in range(10)]
    with pytest.raises(TooFast):
        tell(waiting, cast[0], "start")
    client_of(cast[0]).post(f"/t/{rooms[0].code}/leave/")
    tell(waiting, cast[0], "start")
    assert look(waiting).running


def test_a_room_holds_twenty_watchers(cast):
    room = lobby(cast[:1], watchers_allowed=True)
    come_online(room, *(room.members.create(user=guest("Fan")).user for _fan in range(MOST_WATCHERS)))
    answer = client_of(cast[1]).post(f"/t/{room.code}/join/", {"name": "Bilal", "as": "watcher"})
    assert answer.status_code == 409 and "as many watchers" in answer.text
    assert Room.objects.get().members.count() == 21


def test_an_address_asks_for_60_reviews_an_hour_and_only_so_many_wait(cast, client, monkeypatch):
    first, second = (
        f"/matches/{from_example(cast, 'blind-call', stop=99, target=1)[0].match_id}/review/" for _match in range(2)
    )
    use(limits.REVIEWS_BY_ADDRESS, HOME, 59)
    assert client.post(first).status_code == 302
    assert is_refused(client.post(second))
    monkeypatch.setattr(review_views, "MOST_WAITING", 1)
    assert is_refused(client.post(second, REMOTE_ADDR=ELSEWHERE), "Many reviews are waiting")
    assert Review.objects.count() == 1


def test_a_user_downloads_their_data_six_times_an_hour(cast):
    client = client_of(cast[0])
    assert [client.post("/accounts/download/").status_code for _try in range(7)] == [200] * 6 + [429]


def test_an_account_joins_a_queue_30_times_a_minute():
    esha = account("Esha")
    use(limits.QUEUE_JOINS_BY_USER, esha.pk, 29)
    assert client_of(esha).post("/ranked/do/", {"do": "alone classic"}).status_code == 302
    assert is_refused(client_of(esha).post("/ranked/do/", {"do": "alone classic"}))


def test_somebody_at_an_unlocked_phone_gets_ten_guesses_at_its_password(settings):
    settings.PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
    client = client_of(account("Esha", password="seven tricks first"))
    answers = [client.post("/accounts/delete/", {"password": "a guess"}).status_code for _guess in range(11)]
    assert answers == [200] * 10 + [429]
