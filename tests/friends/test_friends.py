"""Becoming friends, and what a block, a refusal or a hidden presence changes."""

import json
import re
from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from games.friends import access, friendships
from games.models import Friendship, Notice
from games.notices import whereabouts
from tests.support.clubs import club_of
from tests.support.friends import answer, befriend, who
from tests.support.ranked import accounts, in_seat_order, ranked_room
from tests.support.staff import done, moderator
from tests.support.tables import account, client_of, come_online, from_example, guest, lobby, page_of
from tests.support.words import words

pytestmark = pytest.mark.django_db
PASSWORD = "seven tricks first"


def friends(user):
    return sorted(each.name for each in friendships.friends_of(user.pk))


def page(user):
    return words(client_of(user).get("/friends/"))


def test_it_takes_both_and_can_begin_from_a_table_a_result_a_profile_or_a_link(cast):
    alia, bilal, chand, _dua = cast
    room, esha = from_example(cast, "blind-call", stop=99, target=1)[0], account("esha")
    client_of(alia).post(f"/friends/at/{room.code}/", {"do": f"ask {bilal.pk}"})
    for address, other in ((room.match.get_absolute_url(), chand), (esha.get_absolute_url(), esha)):
        assert f'action="/friends/{other.pk}/"' in client_of(alia).get(address).text
        answer(alia, other, "ask")
    visitor = Client()
    assert "Be friends with Alia?" in words(visitor.get(access.link_of(alia))) and who(visitor) is None
    visitor.post(access.link_of(alia) + "words", {"name": "Gul"})
    assert friends(alia) == []
    for other in (bilal, chand, esha):
        answer(other, alia, "accept")
    answer(alia, who(visitor), "accept")
    assert friends(alia) == ["Bilal", "Chand", "Gul", "esha"] and friends(bilal) == ["Alia"]
    assert not Notice.objects.filter(event="friend_asked").exists()


def test_a_guest_whom_one_has_not_met_cannot_be_found_by_counting(cast):
    assert answer(cast[0], cast[1], "ask").status_code == 403
    assert Client().get(f"/friends/with/{cast[1].pk}-{'0' * 16}/").status_code == 404
    assert answer(cast[0], account("esha"), "accept").status_code == 409


def test_a_block_and_a_refusal_both_look_like_no_answer(cast):
    def seen_by_asker(name, act):
        asker, other = guest("Asker"), account(name, display_name="Esha")
        act(asker, other)
        return page(asker), Notice.objects.filter(user=other).count()

    def silence(asker, other):
        answer(asker, other, "ask")

    def refusal(asker, other):
        silence(asker, other), answer(other, asker, "decline"), answer(asker, other, "end"), silence(asker, other)

    def block_before(asker, other):
        other.blocked.add(asker), silence(asker, other)

    def block_after(asker, other):
        silence(asker, other), other.blocked.add(asker)

    seen = [seen_by_asker(act.__name__, act) for act in (silence, refusal, block_before, block_after)]
    assert len({text for text, _told in seen}) == 1 and "Request sent" in seen[0][0]
    assert [told for _text, told in seen] == [1, 0, 0, 0]


def test_a_block_ends_a_friendship_and_the_blocked_cannot_accept_an_earlier_request(cast):
    esha, farid = account("esha"), account("farid")
    befriend(esha, cast[0])
    answer(esha, farid, "ask")
    esha.blocked.add(cast[0], farid)
    answer(farid, esha, "accept"), answer(farid, esha, "ask")
    assert friends(esha) == [] and answer(cast[0], esha, "invite").status_code == 403


def test_somebody_who_declined_can_be_asked_after_a_month_and_can_change_their_mind(cast, clock):
    esha = account("esha")
    for asker in cast[:2]:
        answer(asker, esha, "ask"), answer(esha, asker, "decline")
    answer(esha, cast[1], "ask")
    clock.shift(timedelta(days=31))
    friendships.forget_old_requests(timezone.now())
    answer(cast[0], esha, "ask")
    assert friends(esha) == ["Bilal"] and "Alia wants to be your friend" in page(esha)


def test_requests_are_limited(cast):
    assert [answer(cast[0], other, "ask").status_code for other in accounts(41)][-2:] == [302, 429]


def test_friends_and_fellow_members_see_who_is_about_unless_it_is_hidden(cast, clock):
    alia, bilal, chand, dua = cast
    befriend(alia, bilal, chand, dua)
    club = club_of(alia, dua)
    whereabouts.arrive(dua.pk)
    come_online(lobby([chand]), chand)
    assert re.search("DuaOnline.*ChandAt a table.*Bilal Invite", page(alia))
    assert "Online: Dua" in words(client_of(alia).get(club.get_absolute_url()))
    for user in (chand, dua):
        client_of(user).post("/friends/presence/", {"hide": ""})
    assert re.search("Bilal Invite.*Chand Invite.*Dua Invite", page(alia))
    assert "Online" not in words(client_of(alia).get(club.get_absolute_url()))
    whereabouts.arrive(bilal.pk)
    clock.shift(80)
    assert "Online" not in page(alia)


def test_signing_up_keeps_friends_and_links_that_were_sent(cast):
    befriend(cast[0], cast[1])
    link, phone = access.link_of(cast[0]), client_of(cast[0])
    phone.post("/accounts/signup/", {"username": "alia_k", "password1": PASSWORD})
    client_of(cast[2]).post(link)
    assert friends(who(phone)) == ["Bilal"] and "Chand wants to be your friend" in page(who(phone))


def test_a_borrowed_phone_passes_friends_on_only_when_asked_and_never_past_a_block(cast):
    esha, phone = account("esha", password=PASSWORD), client_of(cast[0])
    befriend(cast[0], esha, *cast[1:])
    befriend(esha, cast[1])
    cast[3].blocked.add(esha)
    phone.post("/accounts/login/", {"login": "esha", "password": PASSWORD})
    assert friends(esha) == ["Alia", "Bilal"]
    phone.post("/accounts/is-this-you/")
    assert friends(esha) == ["Bilal", "Chand"]


def test_they_are_in_the_download_and_go_with_the_account(cast):
    befriend(cast[0], cast[1])
    answer(cast[0], cast[1], "invite"), answer(cast[0], account("esha"), "ask")
    data = json.loads(b"".join(client_of(cast[0]).post("/accounts/download/")))
    assert (data["friends"], data["friend_requests"]["sent"]) == (["Bilal"], ["esha"])
    assert [each["to"] for each in data["invitations"]] == ["Bilal"]
    client_of(cast[0]).post("/accounts/delete/")
    assert not Friendship.objects.exists() and not Notice.objects.exists()


def test_a_guests_request_can_be_reported_and_a_banned_friend_is_not_listed(cast):
    esha = account("esha")
    befriend(esha, cast[1])
    answer(cast[0], esha, "ask")
    client_of(esha).post(f"/report/friends/{cast[0].pk}/", {"player": cast[0].pk, "kind": "name"})
    done(moderator(), "ban", cast[1], length=24)
    assert cast[0].cases.count() == 1 and "Bilal" not in page(esha)


def test_friends_who_meet_as_ranked_opponents_are_marked_for_the_table_and_the_moderators():
    people = accounts(4)
    befriend(people[0], *people[1:])
    room = ranked_room(people)
    seated = in_seat_order(room)
    own = seated.index(people[0])
    marked = {each.seat: each.friends_against for each in room.match.participants.all()}
    opponents = sorted([(own + 1) % 4, (own + 3) % 4])
    assert marked == {own: opponents, (own + 2) % 4: None} | {seat: [own] for seat in opponents}
    table = page_of(room, seated[(own + 2) % 4])
    assert table.count("are friends, on opposite sides") == 2 and "Friends are on opposite sides" in table
    staff = client_of(moderator())
    assert staff.get(f"/admin/games/match/{room.match_id}/change/").text.count("Friend of an opponent") == 3
    assert "Ranked matches against a friend1" in words(staff.get(f"/admin/accounts/user/{people[0].pk}/change/"))
