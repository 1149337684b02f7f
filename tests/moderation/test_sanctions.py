from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from accounts.models import Sanction, User
from courtpiece_site.core.refusals import Forbidden
from games.live.publishing import draw_for
from games.live.tasks import attend
from games.models import Ending, LogLine, Notice, Rating, RatingChange, Ticket
from games.ranked import queueing
from games.room_base.tidying import tidy
from tests.support.ranked import accounts, finish, in_seat_order, ranked_room, shown
from tests.support.staff import do, done, moderator, said
from tests.support.tables import account, client_of, come_online, dealt, keep_alive, lobby, look, tell

pytestmark = pytest.mark.django_db


@pytest.fixture
def staff():
    return moderator()


def word(room, user):
    table = look(room)
    return draw_for(table, table.members[user.pk])["word"]


def test_a_mute_is_explained_and_ends_by_itself_or_when_lifted(staff, cast, clock):
    room = lobby(cast)
    done(staff, "mute", cast[0], "No insults", length=1)
    assert "muted you until" in word(room, cast[0]) and "No insults" in word(room, cast[0])
    assert word(room, cast[1]) == ""
    with pytest.raises(Forbidden, match=r"until .* Reason: No insults"):
        tell(room, cast[0], "phrase wow")
    clock.shift(3601)
    assert said(room, cast[0], "back") and word(room, cast[0]) == ""
    done(staff, "mute", cast[0], length=24)
    done(staff, "lift", Sanction.objects.latest("pk"))
    assert said(room, cast[0], "again") and "muted you until" not in word(room, cast[0])
    assert do(staff, "lift", Sanction.objects.latest("pk")).status_code == 409


def test_a_banned_guest_loses_their_seat_and_every_page_but_their_own_data(staff, cast, clock):
    room, client = dealt(cast), client_of(cast[1])
    done(staff, "ban", cast[1], "Threats", length=24)
    assert look(room).seats[1].user_id is None and look(room).running
    for response in (
        client.get("/"),
        client.post("/play/"),
        client.post("/rules/your-table/"),
        client.post(f"/t/{room.code}/join/", {"name": "New"}),
    ):
        assert response.status_code == 403 and "banned you until" in response.text and "Threats" in response.text
    assert client.get("/rules/").status_code == client.get("/accounts/delete/").status_code == 200
    assert client.post("/accounts/download/").json()["sanctions"][0]["reason"] == "Threats"
    clock.shift(24 * 3600 + 1)
    assert client.get("/").status_code == 200


def test_a_double_tap_on_ban_makes_one_ban_which_lift_ends(staff, cast):
    for _tap in range(2):
        done(staff, "ban", cast[0], length=24)
    assert LogLine.objects.count() == 1
    done(staff, "lift", Sanction.objects.get())
    assert client_of(cast[0]).get("/").status_code == 200


@pytest.mark.parametrize("kind", ["ban", "mute"])
def test_a_new_sanction_replaces_the_one_in_force_and_says_so(staff, cast, clock, kind):
    done(staff, kind, cast[0], "At first", length=720)
    client, address = client_of(staff), f"/admin/do/{kind}/{cast[0].pk}/"
    assert "will replace the one in force" in client.get(address).text
    assert "It replaces the one" in client.post(address, {"reason": "Less", "length": 1}, follow=True).text
    assert "Lift that instead" in do(staff, "lift", Sanction.objects.earliest("pk")).text
    assert "At first" not in client_of(cast[0]).get("/").text
    clock.shift(3601)
    assert client_of(cast[0]).get("/").status_code == 200 and said(lobby(cast), cast[0], "back")


def test_lifting_ends_all_the_bans_that_an_earlier_release_let_pile_up(staff, cast):
    done(staff, "ban", cast[0], length=0)
    done(staff, "lift", Sanction.objects.create(user=cast[0], kind="ban"))
    assert client_of(cast[0]).get("/").status_code == 200


def test_a_visitor_puts_a_notice_away_without_becoming_a_guest(staff, client):
    done(staff, "announce", None, "Restart at ten", length=1)
    address = f"/notices/{Notice.objects.get().pk}/seen/"
    assert address in client.get("/").text
    assert "Restart at ten" not in client.post(address, follow=True).text
    assert User.objects.count() == 1


def test_a_ban_for_good_outlasts_the_tidying_of_guests(staff, cast, clock):
    done(staff, "ban", cast[0], length=0)
    clock.shift(timedelta(days=90))
    tidy(timezone.now())
    assert "for good" in client_of(User.objects.get(pk=cast[0].pk)).get("/").text
    done(staff, "lift", Sanction.objects.earliest("pk"))
    assert "lifted your ban" in client_of(cast[0]).get("/").text


def test_a_ban_follows_a_guest_who_signs_up_or_moves_browser(staff, cast):
    signing, moving, elsewhere = client_of(cast[0]), client_of(cast[1]), Client()
    link = moving.post("/accounts/move/").context["share"].url
    for user in cast[:2]:
        done(staff, "ban", user, "Threats", length=24)
    signing.post("/accounts/signup/", {"username": "fresh", "password1": "a long pass phrase"})
    elsewhere.post(link[link.index("/accounts/") :])
    assert not User.objects.filter(pk__in=[user.pk for user in cast[:2]]).exists()
    assert "Threats" in signing.get("/").text and "Threats" in elsewhere.get("/").text
    assert User.objects.get(username="fresh").log_lines.count() == 1


def test_a_banned_account_leaves_the_queue_and_the_leaderboard_and_can_sign_out(staff, client):
    cheat = account("cheat")
    Rating.objects.create(user=cheat, queue="classic", matches=20)
    queueing.join(cheat, "classic")
    assert "cheat" in client.get("/leaderboard/").text
    done(staff, "ban", cheat, length=1)
    assert not Ticket.objects.exists() and "cheat" not in client.get("/leaderboard/").text
    own = client_of(cheat)
    own.post("/accounts/logout/")
    assert own.get("/").status_code == 200


def test_a_reset_name_is_gone_and_its_owner_is_told_how_to_sign_in(staff):
    rude = account("rudeword", display_name="Rude word")
    done(staff, "reset-name", rude, handle_too="on")
    rude.refresh_from_db()
    assert rude.name == rude.username != "rudeword"
    assert f"sign in as <bdi>{rude.username}</bdi>" in client_of(rude).get("/").text
    assert LogLine.objects.get().subject == "Rude word (@rudeword)"


def test_a_notice_reaches_its_audience_until_each_puts_it_away(staff, cast, client):
    room, other = lobby(cast[:2]), lobby(cast[2:])
    done(staff, "notice", room, "Keep it friendly")
    assert "Keep it friendly" in word(room, cast[0]) and word(other, cast[2]) == ""
    tell(room, cast[0], f"seen {Notice.objects.get().pk}")
    assert word(room, cast[0]) == "" and word(room, cast[1])
    done(staff, "announce", None, "Restart at ten", length=1)
    everyones, reader = Notice.objects.latest("pk"), client_of(cast[3])
    assert "Restart at ten" in word(other, cast[2]) and "Restart at ten" in reader.get("/").text
    assert reader.post(f"/notices/{everyones.pk}/seen/", {"next": "//elsewhere.test/"}).url == "/"
    assert "Restart at ten" not in reader.get("/").text and "Restart at ten" in client.get("/").text
    done(staff, "withdraw", everyones)
    assert word(other, cast[2]) == ""


def test_the_host_cannot_open_a_moderators_lock(staff, cast):
    room, comer = lobby(cast[:1]), client_of(cast[1])
    done(staff, "lock", room)
    tell(room, cast[0], "lock 0")
    assert "A moderator has locked" in comer.post(f"/t/{room.code}/join/", {"name": "Bilal"}).text
    done(staff, "unlock", room)
    comer.post(f"/t/{room.code}/join/", {"name": "Bilal"})
    assert look(room).seat_of(cast[1].pk)


@pytest.mark.parametrize("caller", [0, 1], ids=["timeout", "computer"])
def test_a_closed_rooms_pending_task_does_nothing(staff, cast, clock, caller):
    room = dealt(cast[:1], caller=caller, clock=20)
    come_online(room, cast[0])
    due, seq = look(room).room.due_at, look(room).match.seq
    done(staff, "close", room, "Spam")
    clock.move_to(due + timedelta(seconds=1), tick=False)
    keep_alive()
    attend(room.pk)
    table = look(room)
    assert (table.match.seq, table.match.ending, table.room.due_at) == (seq, Ending.CLOSED, None)
    assert "Spam" in client_of(cast[0]).get(room.get_absolute_url()).text


def test_a_closed_ranked_match_changes_no_rating(staff):
    room = ranked_room(accounts(4))
    done(staff, "close", room)
    assert not RatingChange.objects.exists() and not Rating.objects.filter(matches__gt=0).exists()
    assert look(room).match.ending == Ending.CLOSED


@pytest.mark.parametrize("action", ["remove-player", "ban"])
@pytest.mark.parametrize("winner", [0, 1])
def test_a_player_sent_out_of_a_ranked_match_is_rated_as_a_leaver(staff, action, winner):
    room = ranked_room(accounts(4))
    out, opponent, partner, _other = in_seat_order(room)
    done(staff, action, out if action == "ban" else room.members.get(user=out), "Stalling", length=1)
    assert look(room).seats[0].user_id is None and not look(room).admits(out.pk)
    assert "Stalling" in client_of(out).get(room.get_absolute_url()).text
    finish(room, winner)
    assert shown(out) < 1500 <= shown(partner) and (shown(opponent) > 1500) == (winner == 1)
    assert RatingChange.objects.count() == 4 and not out.participations.get().won


def test_voiding_gives_back_what_one_match_moved_once_and_keeps_later_results(staff, client):
    players = accounts(4)
    first = ranked_room(players)
    assert do(staff, "void", first.match).status_code == 409
    finish(first, 0)
    second = ranked_room(players)
    finish(second, 1)
    later = {change.rating_id: change.mu_after - change.mu_before for change in second.match.rating_changes.all()}
    done(staff, "void", first.match, "Collusion")
    assert do(staff, "void", first.match).status_code == 409
    for rating in Rating.objects.all():
        change = rating.changes.get()
        assert (change.mu_before, change.mu_after) == pytest.approx((1500, 1500 + later[rating.pk]))
        assert (rating.mu, rating.matches, rating.wins) == (pytest.approx(change.mu_after), 1, change.won)
    assert "voided this match" in client.get(first.match.get_absolute_url()).text
    assert "Collusion" in client_of(players[0]).get("/").text
