import pytest

from games.clubs import membership
from games.models import Club, Match, Notice, Report
from tests.support.clubs import change, club_of, enter, pad_of
from tests.support.staff import done, moderator
from tests.support.tables import account, client_of, come_online, from_example, guest, look, play_out, tell, wait
from tests.support.words import has_word, words

pytestmark = pytest.mark.django_db


def states(club):
    return {each.name: "keeper" if each.is_keeper else each.state for each in club.players.all()}


def test_a_visitor_starts_a_club_once_however_often_the_form_is_sent(client):
    for _tap in range(2):
        page = client.post("/clubs/", {"club_name": "  خان   منزل ", "name": "Nani"}, follow=True)
    assert "خان منزل" in page.text
    assert states(Club.objects.get()) == {"Nani": "keeper"}


def test_a_guest_asks_by_the_link_and_both_sides_are_told(cast, client):
    club = club_of(cast[0])
    assert "Waiting for a keeper" in client.post(club.invitation, {"name": "Gul"}, follow=True).text
    assert "asks to join the club" in words(client_of(cast[0]).get("/"))
    change(club, cast[0], "admit", club.players.last().user)
    assert "admitted to the club" in words(client.get(club.invitation, follow=True))
    assert states(club) == {"Alia": "keeper", "Gul": "member"}
    assert "asks to join" not in words(client_of(cast[0]).get("/"))


def test_a_replaced_link_is_dead_and_a_removed_member_cannot_use_an_open_one(cast):
    club = club_of(*cast[:2])
    Club.objects.update(admits_at_once=True)
    change(club, cast[0], "remove", cast[1])
    change(club, cast[0], "new-link")
    link = Club.objects.get().invitation
    assert client_of(cast[2]).post(club.invitation).status_code == 404
    assert client_of(cast[1]).post(link).status_code == 403
    client_of(cast[2]).post(link.upper().replace("/CLUBS/JOIN/", "/clubs/join/"))
    assert states(club) == {"Alia": "keeper", "Bilal": "removed", "Chand": "member"}


def test_a_club_outlives_its_founder_and_ends_with_its_last_member(cast):
    club = club_of(*cast[:3])
    assert "needs a keeper" in change(club, cast[0], "unmake-keeper", cast[0]).text
    client_of(cast[0]).post("/accounts/delete/")
    assert states(club) == {"Deleted player": "left", "Bilal": "keeper", "Chand": "member"}
    assert Notice.objects.get(user=cast[1]).event == "club_keeper"
    for user in cast[1:3]:
        client_of(user).post(f"/clubs/{club.pk}/leave/")
    assert not Club.objects.exists()


def test_a_full_club_says_so(cast, monkeypatch):
    monkeypatch.setattr(membership, "MOST_MEMBERS", 2)
    club = club_of(*cast[:2])
    client_of(cast[2]).post(club.invitation)
    assert "up to 2 members" in change(club, cast[0], "admit", cast[2]).text


def test_one_tap_makes_one_club_and_invites_those_who_played_and_do_not_block_the_founder(cast):
    room, _ = from_example(cast, "karachi-court", stop=99, target=1)
    cast[3].blocked.add(cast[1])
    assert client_of(guest("Gul")).post(f"/clubs/from/{room.code}/").status_code == 403
    urls = {client_of(user).post(f"/clubs/from/{room.code}/").url for user in (cast[1], cast[0])}
    club = Club.objects.get()
    assert urls == {club.get_absolute_url()}
    assert set(club.players.filter(state="member").values_list("user", flat=True)) == {cast[1].pk}
    for user, answer in ((cast[0], {}), (cast[2], {"decline": ""})):
        page = client_of(user).get(club.get_absolute_url(), follow=True).text
        assert "You are invited to join" in page and "Ledger" not in page
        client_of(user).post(club.invitation, answer)
        assert not user.notices.exists()
    assert states(club) == {"Bilal": "keeper", "Alia": "keeper", "Chand": "left", "Dua": "left"}
    assert Match.objects.get().club == club


def test_a_fifth_member_watches_or_opens_another_table_and_removal_unseats(cast):
    fifth = guest("Esha")
    club = club_of(*cast, fifth)
    first = {client_of(user).post(f"/clubs/{club.pk}/sit/").url for user in (*cast, fifth)}
    room = club.rooms.get()
    assert first == {room.get_absolute_url()}
    assert [member.user for member in look(room).watchers] == [fifth]
    assert client_of(fifth).post(f"/clubs/{club.pk}/sit/", {"table": "new"}).url not in first
    change(club, cast[0], "remove", cast[1])
    assert [seat.user for seat in look(room).seats].count(None) == 1
    assert not look(room).admits(cast[1].pk)


def test_history_names_the_clubs_rules_and_filters_by_club_and_person(cast, clock):
    club, keeper = club_of(*cast[:2]), client_of(cast[0])
    form = keeper.get(f"/clubs/{club.pk}/rules/").context["form"].initial
    keeper.post(
        f"/clubs/{club.pk}/rules/", form | {"preset": "house", "target": 1, "redeal": "on", "rules_name": "Dadi's way"}
    )
    keeper.post(f"/clubs/{club.pk}/sit/")
    room = club.rooms.get()
    come_online(room, cast[0])
    tell(room, cast[0], "start")
    wait(room, clock, 30)
    at_the_club, elsewhere = play_out(room, clock).pk, from_example(cast, "blind-call", 99, target=1)[0].match_id

    def listed(query):
        page = keeper.get(f"/matches/?{query}").text
        return {pk for pk in (at_the_club, elsewhere) if pk in page}

    assert "Dadi&#x27;s way" in keeper.get("/matches/").text
    assert (listed(f"club={club.pk}"), listed(f"person={cast[3].pk}")) == ({at_the_club}, {elsewhere})


def test_a_name_is_reported_reset_and_the_club_closed_with_everybody_told(cast):
    club, staff = club_of(*cast[:2], name="Rude name"), moderator()
    pad = pad_of(cast[0], "0 round", names=("Rude pad", "B", "C", "D"))
    enter(club, pad, cast[0], [cast[0], cast[1], "new", "new"])
    stranger = client_of(account("esha"))
    for address in (f"/report/clubs/{club.link}/", f"/report/scorepad/{pad.pk}/"):
        assert stranger.post(address, {"note": "Look"}).status_code == 200
    case = client_of(staff).get(f"/admin/games/case/{Report.objects.first().case_id}/change/").text
    assert all(each in case for each in ("Rude name", "Rude pad", "/do/close-club/", "/do/reset-scorepad/"))

    done(staff, "reset-club", club)
    done(staff, "reset-scorepad", pad)
    assert not has_word("Rude", stranger.get(club.invitation).text + stranger.get(pad.get_absolute_url()).text)
    done(staff, "close-club", club)
    assert stranger.get(club.invitation).status_code == 404
    assert "A moderator closed the club" in words(client_of(cast[1]).get("/"))
