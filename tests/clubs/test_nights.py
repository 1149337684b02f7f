"""Club night: its times, its answers, its tables, and the calls to come and play."""

from datetime import UTC, datetime, timedelta
from urllib.parse import unquote
from zoneinfo import ZoneInfo

import pytest
from django.utils import timezone
from icalendar import Calendar

from courtpiece_site.core.zones import known_zone, zone_choices
from games.clubs import calls, nights
from games.models import Night, Notice
from games.notices.consumer import page_opened
from tests.support.clubs import change, club_of
from tests.support.tables import client_of, come_online, guest, look
from tests.support.words import words

pytestmark = pytest.mark.django_db


def at(text):
    return datetime.fromisoformat(text).replace(tzinfo=UTC)


@pytest.fixture
def club(cast, clock):
    clock.move_to(at("2027-03-01 12:00"), tick=False)
    return club_of(*cast)


def plan(club, day="2027-03-06", time="20:00", zone="Europe/London", weekly=True):
    form = {"day": day, "time": time, "zone": zone} | ({"weekly": "on"} if weekly else {})
    response = client_of(club.players.first().user).post(f"/clubs/{club.pk}/night/", form)
    return nights.coming(club).first() if response.status_code == 302 else response


def say(night, user, answer):
    return client_of(user).post(f"/clubs/{night.club_id}/night/{night.pk}/answer/", {"answer": answer})


def alter(night, keeper, **form):
    return client_of(keeper).post(f"/clubs/{night.club_id}/night/{night.pk}/", form)


def told(event):
    return sorted(Notice.objects.filter(event=event).values_list("user__display_name", flat=True))


def clocks(club):
    zones = ("Europe/London", "America/Toronto", "Asia/Karachi")
    return [
        " ".join(f"{night.starts_at.astimezone(ZoneInfo(zone)):%H}" for zone in zones) for night in nights.coming(club)
    ]


@pytest.mark.parametrize(
    ("now", "first", "zone", "hours"),
    [
        # Toronto's clocks go forward on 14 March, and London's on the 28th.
        ("2027-03-01", "2027-03-07", "Europe/London", ["20 15 01", "20 16 01", "20 16 01", "20 15 00"]),
        ("2027-03-01", "2027-03-07", "America/Toronto", ["01 20 06", "00 20 05", "00 20 05", "01 20 05"]),
        # London's go back on 31 October, and Toronto's on 7 November.
        ("2027-10-20", "2027-10-24", "Europe/London", ["20 15 00", "20 16 01", "20 15 01", "20 15 01"]),
        ("2027-10-20", "2027-10-24", "Asia/Karachi", ["16 11 20", "15 11 20", "15 10 20", "15 10 20"]),
    ],
)
def test_it_keeps_to_the_clubs_own_clocks_when_others_change(club, clock, now, first, zone, hours):
    clock.move_to(at(now), tick=False)
    plan(club, first, zone=zone)
    assert clocks(club) == hours


def test_weekly_nights_go_on_and_a_single_one_does_not(club, clock, cast):
    plan(club)
    plan(once := club_of(cast[1]), weekly=False)
    clock.move_to(at("2027-06-01"), tick=False)
    nights.keep_nights_ahead(timezone.now())
    assert [night.starts_at for night in club.nights.all()] == [
        at(f"2027-06-{day:02} 19:00") for day in (5, 12, 19, 26)
    ]
    assert not once.nights.exists()


def test_a_time_that_has_passed_is_refused_on_the_form(club):
    assert "still to come" in plan(club, "2027-02-28").text and "still to come" in plan(club, "9999-12-31").text
    assert "still to come" in plan(club, "0001-01-01", "00:00", "Asia/Karachi").text


def test_everybody_sees_who_is_in(club, cast):
    night = plan(club)
    assert told("night_set") == ["Bilal", "Chand", "Dua"]
    for user, answer in zip([*cast, cast[3]], ["in", "in", "in", "in", "maybe"], strict=True):
        say(night, user, answer)
    page = words(client_of(cast[3]).get(club.get_absolute_url()))
    assert "3 in, we need one more" in page and "Coming: Alia, Bilal, Chand" in page and "Maybe: Dua" in page
    change(club, cast[0], "remove", cast[1])
    assert "2 in, we need 2 more" in client_of(cast[3]).get(club.get_absolute_url()).text and told("night_set") == []


def test_those_who_answered_are_told_when_one_night_moves_or_is_called_off(club, cast):
    night = plan(club)
    say(night, cast[1], "in"), say(night, cast[2], "out")
    for _twice in range(2):
        alter(night, cast[0], day="2027-03-07", time="21:30")
    assert told("night_moved") == ["Bilal", "Chand"] and told("night_set") == []
    assert "moved to Sunday 7 March, 21:30" in words(client_of(cast[1]).get("/me/"))
    alter(night, cast[0], off="")
    assert (told("night_moved"), told("night_off")) == ([], ["Bilal", "Chand"])
    assert say(night, cast[3], "in").status_code == 409
    page = words(client_of(cast[3]).get(club.get_absolute_url()))
    assert "Sunday 7 March, 21:30 UTC is called off" in page and "Saturday 13 March, 20:00" in page


def test_saving_the_same_plan_keeps_the_answers_and_tells_nobody(club, cast):
    say(night := plan(club), cast[1], "in")
    Notice.objects.all().delete()
    assert plan(club) == night and night.answers.count() == 1 and not Notice.objects.exists()
    assert plan(club, time="21:00").answers.count() == 0 and told("night_set") == ["Bilal", "Chand", "Dua"]


def test_the_message_gives_the_time_in_each_members_zone(club, cast):
    plan(club, "2027-03-20")
    for user, zone in zip(cast, ["Europe/Dublin", "America/Toronto", "Asia/Karachi", "Asia/Karachi"], strict=True):
        page_opened.send(None, user_id=user.pk, zone=zone)
    share = client_of(cast[1]).get(club.get_absolute_url()).context["night_share"]
    assert unquote(share.whatsapp).splitlines()[1:] == [
        "Saturday 20 March, 20:00 · London, Dublin",
        "Saturday 20 March, 16:00 · Toronto",
        "Sunday 21 March, 01:00 · Karachi",
        "Nobody is in yet",
        f"Say if you are coming: http://testserver{club.invitation}",
    ]


def test_the_calendar_file_is_read_back_with_its_changes(cast, club):
    club.name = "Khan; Manzil,\\ کھیل"
    club.save()
    plan(club)
    first, second, *_rest = club.nights.all()
    alter(first, cast[0], off=""), alter(second, cast[0], day="2027-03-14", time="18:00")
    file = Calendar.from_ical(client_of(cast[1]).get(f"/clubs/{club.pk}/night.ics").content)
    series, moved = file.events
    assert (series.start, series["dtstart"].params["TZID"]) == (at("2027-03-06 20:00"), "Europe/London")
    assert series["rrule"] == {"FREQ": ["WEEKLY"]} and club.name in series["summary"]
    assert [each.dt for each in series["exdate"].dts] == [at("2027-03-06 20:00")]
    assert (moved["recurrence-id"].dt, moved.start) == (at("2027-03-13 20:00"), at("2027-03-14 18:00"))
    assert moved["uid"] == series["uid"] and moved["sequence"] == 3
    [zone] = file.timezones
    summer = datetime(2027, 4, 3, 20, tzinfo=zone.to_tz(lookup_tzid=False))
    assert summer == at("2027-04-03 19:00")


def test_home_leads_with_it_on_the_readers_day_and_seats_them_at_the_hour(club, cast, clock):
    def home(user):
        return words(client_of(user).get("/")).split("Play vs computer")[0]

    plan(club)
    page_opened.send(None, user_id=cast[1].pk, zone="Asia/Karachi")
    Notice.objects.all().delete()
    clock.move_to(at("2027-03-06 08:00"), tick=False)
    assert "Club night at Khan Manzil" in home(cast[0]) and "Take my seat" not in home(cast[0])
    assert "Club night" not in home(cast[1])
    clock.move_to(at("2027-03-06 19:45"), tick=False)
    assert "Club night at Khan Manzil" in home(cast[1]) and "Take my seat" in home(cast[1])


@pytest.mark.parametrize(("time", "tables"), [("19:55", [4, 4, 1]), ("12:00", [4])])
def test_at_the_hour_everybody_is_seated_and_otherwise_a_fifth_waits(club, cast, clock, time, tables):
    plan(club)
    people = [*cast, *(club.players.create(user=guest(name), state="member").user for name in "EFGHI")]
    clock.move_to(at(f"2027-03-06 {time}"), tick=False)
    for user in [*people, people[5]]:
        client_of(user).post(f"/clubs/{club.pk}/sit/")
    assert [len(look(room).player_seats) for room in club.rooms.order_by("pk")] == tables


def test_all_but_those_who_said_no_are_reminded_once(club, cast, clock):
    say(plan(club), cast[1], "out")
    for time, reminded in (("19:29", []), ("19:31", ["Alia", "Chand", "Dua"])):
        clock.move_to(at(f"2027-03-06 {time}"), tick=False)
        nights.remind(timezone.now())
        assert told("night_soon") == reminded
    client_of(cast[2]).post(f"/clubs/{club.pk}/sit/")
    nights.remind(timezone.now())
    assert told("night_soon") == ["Alia", "Dua"]


def test_ending_club_nights_tells_those_who_answered(club, cast):
    say(plan(club), cast[1], "maybe")
    client_of(cast[0]).post(f"/clubs/{club.pk}/night/", {"end": ""})
    assert (told("night_off"), told("night_set"), Night.objects.count()) == (["Bilal"], [], 0)


def test_i_can_play_now_tells_the_club_for_half_an_hour(club, cast, clock):
    def shown(user):
        return "Can play now: Alia" in words(client_of(user).get("/"))

    cast[3].blocked.add(cast[0])
    client_of(cast[0]).post(f"/clubs/{club.pk}/can-play/")
    first = list(Notice.objects.all())
    client_of(cast[0]).post(f"/clubs/{club.pk}/can-play/")
    assert told("club_can_play") == ["Bilal", "Chand"] and list(Notice.objects.all()) == first
    assert [*map(shown, cast)] == [False, True, True, False]
    clock.shift(timedelta(minutes=31))
    assert not shown(cast[1]) and "can play now at" not in client_of(cast[1]).get("/").text
    client_of(cast[0]).post(f"/clubs/{club.pk}/can-play/")
    client_of(cast[0]).post(f"/clubs/{club.pk}/can-play/", {"no": ""})
    assert told("club_can_play") == [] and not shown(cast[1])


def test_a_table_of_three_calls_for_a_fourth_until_one_comes(club, cast, clock):
    def sit(user):
        client_of(user).post(f"/clubs/{club.pk}/sit/")
        come_online(club.rooms.get(), user)

    def called_after(seconds):
        clock.shift(seconds)
        calls.call_for_a_fourth(timezone.now())
        return told("club_needs_one")

    club.players.create(user=guest("Esha"), state="member")
    sit(cast[0]), sit(cast[1])
    assert called_after(60) == []
    sit(cast[2])
    assert (called_after(5), called_after(30)) == ([], ["Dua", "Esha"])
    sit(cast[3])
    assert called_after(5) == []
    client_of(cast[3]).post(f"/t/{club.rooms.get().code}/leave/")
    assert called_after(60) == []


def test_a_night_that_moves_into_the_next_half_hour_still_says_that_it_moved(club, cast):
    say(night := plan(club), cast[1], "in")
    alter(night, cast[0], day="2027-03-01", time="12:09")
    nights.remind(timezone.now())
    assert (told("night_moved"), told("night_soon")) == (["Bilal"], ["Alia", "Chand", "Dua"])
    for address in ("/", club.get_absolute_url()):
        assert "has moved to" in words(client_of(cast[1]).get(address))


def test_a_later_night_that_is_called_off_is_shown(club, cast):
    plan(club)
    alter(nights.coming(club)[2], cast[0], off="")
    assert "is called off" in words(client_of(cast[3]).get(club.get_absolute_url()))


def test_a_keeper_can_tell_the_chat_group_that_a_night_is_off(club, cast):
    club.players.filter(user=cast[1]).update(zone="Asia/Karachi")
    alter(plan(club), cast[0], off="")
    keepers, members = (unquote(client_of(user).get(club.get_absolute_url()).text) for user in cast[:2])
    said = "is called off.\nSaturday 6 March, 20:00 · London\nSunday 7 March, 01:00 · Karachi\n"
    assert said in keepers and said not in members


def test_each_city_is_offered_once_and_a_browser_may_use_any_of_its_names():
    zones, cities = zip(*zone_choices(), strict=True)
    assert len(set(cities)) == len(cities)
    for reported, offered in (
        ("America/Buenos_Aires", "America/Argentina/Buenos_Aires"),
        ("Asia/Istanbul", "Europe/Istanbul"),
        ("Asia/Calcutta", "Asia/Kolkata"),
        ("UTC", "UTC"),
    ):
        assert known_zone(reported) == offered and offered in zones
    assert {known_zone(each) for each in ("Asia/Nowhere", "Nowhere/London", "London", "Brazil/West", "")} == {""}
