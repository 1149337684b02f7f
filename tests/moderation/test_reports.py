from datetime import timedelta

import pytest
from django.utils import timezone

from courtpiece_site.core.limits import REPORTS_BY_ADDRESS
from games.models import Case, LogLine, Message, Report
from games.room_base.tidying import tidy
from tests.support.ranked import accounts, finish, in_seat_order, ranked_room
from tests.support.staff import do, done, moderator, report, said
from tests.support.tables import account, client_of, dealt, guest, lobby

pytestmark = pytest.mark.django_db


def case_page(staff, case):
    return client_of(staff).get(f"/admin/games/case/{case.pk}/change/")


def test_reports_from_all_four_places_merge_into_one_case_with_the_players_record(client):
    staff, room = moderator(), ranked_room(accounts(4))
    rude, reporter, partner, _other = in_seat_order(room)
    finish(room, 0)
    message, browser = said(room, rude, "fools"), client_of(reporter)
    for place, kind in zip(
        (f"t/{room.code}", f"messages/{message.pk}", f"players/{rude.username}", f"matches/{room.match_id}/rounds/1"),
        Report.Kind.values,
        strict=True,
    ):
        assert client.get(f"/report/{place}/").status_code == 403
        assert "Send the report" in browser.get(f"/report/{place}/").text
        for _twice in range(2):
            assert "Report sent" in browser.post(f"/report/{place}/", {"player": rude.pk, "kind": kind}).text
    case = Case.objects.get()
    assert case.reports.count() == 4 and case.reports.filter(match=room.match).count() == 3
    done(staff, "mute", rude, "An earlier mute", length=1)
    page = case_page(staff, case)
    assert "An earlier mute" in page.text and "0/1" in page.text
    assert [each["handle"] for each in page.context["partners"]] == [partner.username]
    assert len(page.context["opponents"]) == 2
    done(staff, "resolve", case)
    assert do(staff, "dismiss", case).status_code == 409
    report(reporter, message)
    assert Case.objects.count() == 2


def test_a_report_keeps_the_talk_around_it_after_the_purge(cast, clock):
    room = lobby(cast)
    messages = [said(room, user, f"line {number}") for number, user in enumerate(cast)]
    report(cast[0], messages[1])
    clock.shift(timedelta(days=15))
    tidy(timezone.now())
    assert not Message.objects.exists()
    page = case_page(moderator(), Case.objects.get()).text
    assert all(message.text in page for message in messages)


def test_the_form_quotes_no_message_that_its_reader_could_not_see(cast):
    room = dealt(cast[:2], watchers_allowed=True)
    room.members.create(user=cast[2])
    aside, open_talk = said(room, cast[2], "lead a heart"), said(room, cast[0], "salaam")
    for reader, message in ((cast[1], aside), (cast[3], open_talk)):
        assert client_of(reader).get(f"/report/messages/{message.pk}/").status_code == 403
    assert client_of(cast[3]).get(f"/report/t/{room.code}/").status_code == 403
    assert report(cast[0], open_talk).status_code == 409
    for wrong in ({"player": cast[3].pk}, {"kind": "odd"}, {"note": "x" * 301}):
        assert "errorlist" in report(cast[1], open_talk, **wrong).text
    assert not Case.objects.exists()


def test_a_player_can_make_ten_reports_an_hour(cast):
    message = said(lobby(cast), cast[0], "fools")
    assert [report(cast[1], message, note=n).status_code for n in range(11)] == [200] * 10 + [429]


def test_an_address_makes_sixty_reports_an_hour(cast):
    message = said(lobby(cast), cast[0], "fools")
    for _report in range(59):
        REPORTS_BY_ADDRESS.spend("127.0.0.1")
    assert [report(reporter, message).status_code for reporter in cast[1:3]] == [200, 429]


def test_the_reported_never_learns_who_reported_even_as_a_moderator():
    staff, reporter = moderator(), guest("Whistleblower")
    report(reporter, said(lobby([staff, reporter]), staff, "fools"), note="my secret note")
    case, own = Case.objects.get(), client_of(staff)
    assert case_page(staff, case).status_code == 404
    assert f"/case/{case.pk}/" not in own.get("/admin/games/case/").text
    assert "my secret note" not in own.post("/accounts/download/").text
    do(staff, "dismiss", case)
    assert Case.objects.get().state == "open"


def test_a_guests_case_stays_apart_from_that_of_the_account_that_signs_in(cast):
    rude = account("rude", password="a long pass phrase")
    room = lobby([cast[0], cast[1], rude])
    for author in (cast[1], rude):
        report(cast[0], said(room, author, "fools"))
    client_of(cast[1]).post("/accounts/login/", {"login": "rude", "password": "a long pass phrase"})
    assert [Case.objects.get(user=user).reports.count() for user in (cast[1], rude)] == [1, 1]


def test_cases_and_the_log_outlast_everyone_in_them(cast):
    staff = moderator(password="a long pass phrase")
    report(cast[0], said(lobby(cast), cast[1], "fools"))
    done(staff, "ban", cast[1], "Insults", length=0)
    for user in (cast[0], cast[1], staff):
        assert client_of(user).post("/accounts/delete/", {"password": "a long pass phrase"}).status_code == 302
    successor, case = moderator("successor"), Case.objects.get()
    assert "fools" in case_page(successor, case).text
    log = client_of(successor).get("/admin/games/logline/").text
    assert all(words in log for words in ("meher", "Bilal", "Insults"))
    done(successor, "dismiss", case)
    assert LogLine.objects.count() == 2


def test_a_first_case_has_no_log_until_something_is_done(cast):
    staff = moderator()
    report(cast[1], said(lobby(cast), cast[0], "fools"))
    case = Case.objects.get()
    assert "<h2>Log</h2>" not in case_page(staff, case).text
    done(staff, "dismiss", case)
    assert "<h2>Log</h2>" in case_page(staff, case).text


@pytest.mark.parametrize("path", ["/admin/", "/admin/accounts/user/"])
def test_the_admin_calls_people_players(path):
    assert "Users" not in client_of(moderator()).get(path).text
