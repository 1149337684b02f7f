"""Nobody gains a say over what is not theirs. Who may ask for what is in tests/access/."""

from datetime import timedelta
from functools import partial

import pytest
from django.utils import timezone

from games.clubs.keepers import replace_absent_keepers
from games.live import recent_tables
from games.models import Club, Connection, Kind, Match, Member
from tests.support.clubs import change, club_of
from tests.support.races import race
from tests.support.staff import done, moderator, said
from tests.support.tables import (
    ONE_ROUND,
    client_of,
    come_online,
    dealt,
    from_example,
    guest,
    join,
    leave,
    lobby,
    look,
    page_of,
    play_out,
    tell,
)

pytestmark = pytest.mark.django_db


def keepers(club):
    return [each.user for each in club.players.filter(is_keeper=True, state="member")]


@pytest.mark.parametrize("closed_again", [False, True])
def test_somebody_who_drops_in_reads_only_what_is_said_from_then_on(cast, clock, closed_again):
    room = lobby(cast[:2])
    said(room, cast[1], "our address is")
    tell(room, cast[0], "listed 1")
    if closed_again:
        tell(room, cast[0], "listed 0")
    clock.shift(1)
    join(room, cast[2])
    said(room, cast[1], "welcome")
    assert "welcome" in page_of(room, cast[2]) and "our address" not in page_of(room, cast[2])
    assert "our address" in page_of(room, cast[1])
    assert ("for friends only again" if closed_again else "now open to anyone") in page_of(room, cast[1])


def test_somebody_who_drops_in_is_neither_offered_a_club_nor_invited_to_it(cast, clock):
    room = dealt(cast[:2], ONE_ROUND, listed=True)
    join(room, cast[2])
    come_online(room, *cast[:3])
    play_out(room, clock)
    assert "Make us a club" in page_of(room, cast[1]) and "Make us a club" not in page_of(room, cast[2])
    assert client_of(cast[2]).post(f"/clubs/from/{room.code}/").status_code == 403
    client_of(cast[0]).post(f"/clubs/from/{room.code}/")
    assert cast[2].club_players.get().state == "left"


def test_the_room_becomes_a_visitors_only_when_its_own_people_have_gone(cast):
    room = lobby(cast[:2], listed=True)
    join(room, cast[2]), join(room, cast[3])
    leave(room, cast[0]), leave(room, cast[1])
    tell(room, cast[2], f"remove {cast[3].pk}")
    assert not look(room).admits(cast[3].pk)


def test_a_host_who_is_no_keeper_is_not_offered_what_they_may_not_do(cast):
    club = club_of(*cast)
    room = lobby([cast[1], cast[0]], kind=Kind.CLUB, club=club, watchers_allowed=True)
    offers = ("Remove from the room", "Stop watchers", "Lock the room")
    assert not any(each in page_of(room, cast[1]) for each in offers)
    change(club, cast[0], "make-keeper", cast[1])
    assert all(each in page_of(room, cast[1]) for each in offers)


def test_what_a_host_decides_ends_with_the_evening_and_what_a_moderator_decides_does_not(cast, clock):
    club = club_of(*cast)
    room = lobby(cast, kind=Kind.CLUB, club=club, watchers_allowed=True)
    for command in (f"remove {cast[1].pk}", "watchers 0", "lock 1"):
        tell(room, cast[0], command)
    done(moderator(), "remove-player", Member.objects.get(user=cast[2]))
    clock.shift(timedelta(hours=20))
    urls = [client_of(user).post(f"/clubs/{club.pk}/sit/").url for user in cast[1:3]]
    assert [url == room.get_absolute_url() for url in urls] == [True, False]
    assert (look(room).room.watchers_allowed, look(room).room.locked) == (True, False)


def test_a_club_whose_only_keeper_is_banned_gets_another(cast):
    club, staff = club_of(*cast), moderator()
    done(staff, "ban", cast[1], length=24), done(staff, "ban", cast[0], length=24)
    assert keepers(club) == [cast[0], cast[2]]
    assert "You are now a keeper" in client_of(cast[2]).get("/").text
    assert "A club needs a keeper" in change(club, cast[2], "unmake-keeper", cast[2]).text
    client_of(cast[2]).post(f"/clubs/{club.pk}/leave/")
    assert keepers(club) == [cast[0], cast[3]]


def test_if_all_were_banned_the_first_to_be_back_becomes_a_keeper(cast, clock):
    club, staff = club_of(*cast[:2]), moderator()
    done(staff, "ban", cast[1], length=1), done(staff, "ban", cast[0], length=24)
    clock.shift(timedelta(hours=2))
    replace_absent_keepers(timezone.now())
    assert keepers(club) == cast[:2]


@pytest.mark.django_db(transaction=True)
def test_two_forms_at_once_make_one_club():
    for _time in range(8):
        founder = guest("Gul")
        race(*(partial(client_of(founder).post, "/clubs/", {"club_name": "Ours"}) for _tap in range(3)))
        assert founder.club_players.count() == 1


@pytest.mark.django_db(transaction=True)
def test_a_table_that_is_remembered_does_not_write_back_a_name_that_was_reset(cast):
    club = club_of(*cast)
    room, last = from_example(cast, "blind-call", stop=-2, target=1, kind=Kind.CLUB, club=club)
    Match.objects.update(rules_name="Rude rules"), Club.objects.update(rules_name="Rude rules")
    come_online(room, *cast)
    # With nobody connected, the notices redraw nothing.
    Connection.objects.all().delete()
    tell(room, cast[look(room).turn.number], action=last[0])
    assert recent_tables._kept[room.pk].table.match.rules_name == "Rude rules"
    go = look(room).turn.number
    done(moderator(), "reset-club", club)
    tell(room, cast[go], action=last[1])
    assert Match.objects.values_list("ending", "rules_name").get() == ("finished", "")
    assert all("reset the names in your club" in client_of(user).get("/").text for user in cast)
