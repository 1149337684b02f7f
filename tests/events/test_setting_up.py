"""Setting a tournament up, and pasting its names."""

from datetime import timedelta

import pytest
from django.utils import timezone

from courtpiece_site.core import limits
from games.events.pasted import read_names
from games.events.planning import plans
from games.models import Event
from games.rules import PRESETS, Rules
from tests.support.clubs import change, club_of
from tests.support.events import (
    PAIRS,
    as_read,
    event_of,
    get,
    paste,
    post,
    refusal_of,
    sheet_of,
    step,
    told,
    with_cards,
)
from tests.support.tables import client_of, guest
from tests.support.words import words

pytestmark = pytest.mark.django_db


def read(text, known=(), in_pairs=True):
    return [(*line.names, *filter(None, [line.doubt])) for line in read_names(text, [*known], in_pairs=in_pairs)]


@pytest.mark.parametrize(
    "line",
    [
        *(
            f"Alia Khan{joint}Bilal"
            for joint in (" and ", " AND ", " n ", " & ", "&", "/", " اور ", ",", "، ", "\t", " + ")
        ),
        *(f"{number}Alia Khan & Bilal" for number in ("1. ", "12) ", "۳۔ ", "३. ", "4 ", "5\t", "- ", "• ", "1️⃣ ")),
        '7,"Alia Khan","Bilal",03001234567',
        "\ufeff\u200e*Alia\u00a0Khan* ✅ & _Bilal_ 👍🏽",
        "[29/12/2026, 9:41:07 PM] Hina: Alia Khan and Bilal",
        "29/12/2026, 21:41 - Hina: Alia Khan and Bilal",
    ],
)
def test_a_pair_as_people_write_it(line):
    assert read(f"{line}\r\n\r\n{line.replace('Alia Khan', 'Sandy').replace('Bilal', 'Anand')}\r\n")[0] == (
        "Alia Khan",
        "Bilal",
    )


def test_names_with_and_inside_them_stay_whole():
    assert read("Sandy and Anand\nChand / Aurangzeb") == [("Sandy", "Anand"), ("Chand", "Aurangzeb")]


@pytest.mark.parametrize("title", ["*Eid night*", "Rung tournament 2027", "Who is in:", "Player\tPartner", "ٹورنامنٹ"])
def test_a_title_is_noticed(title):
    assert [line[-1] for line in read(f"{title}\n\nAlia & Bilal\nChand & Dua")] == ["title", "Bilal", "Dua"]


def test_unclear_lines_are_marked():
    assert read("Alia & Bilal\nChand\nDua, Eman, Faiz\nalia & Gul\nHina & Isra", known=["Isra"]) == [
        ("Alia", "Bilal"),
        ("Chand", "alone"),
        ("Dua", "Eman", "many"),
        ("Faiz", "many"),
        ("alia", "Gul", "twice"),
        ("Hina", "Isra", "twice"),
    ]
    assert read("Alia\nBilal") == read("Alia and Bilal", in_pairs=False) == [("Alia",), ("Bilal",)]


def test_an_unclear_line_must_be_answered_and_a_list_sent_twice_counts_once(cast):
    event = event_of(cast[0])
    form = as_read(event, cast[0], "Rung Cup\n1. Alia & Bilal\n2. Chand\n3. " + "x" * 30 + " & Dua")
    assert not event.players.exists()
    refused = words(post(event, cast[0], "names/", **form))
    assert "Choose whether to keep this line" in refused and "up to 24 characters" in refused
    form |= {"form-2-keep": "yes", "form-2-second": "Eman", "form-3-first": "Faiz"}
    assert post(event, cast[0], "names/", **form).status_code == 302
    assert "Names were added meanwhile" in words(post(event, cast[0], "names/", **form))
    sheet = sheet_of(event)
    assert [*map(sheet.name_of, sheet.undrawn)] == ["Alia & Bilal", "Chand & Eman", "Faiz & Dua"]


def test_too_many_names_are_refused_and_kept_on_the_page(cast):
    event = event_of(cast[0], "league")
    form = as_read(event, cast[0], "\n".join(f"A{number}x & B{number}x" for number in range(13)))
    page = post(event, cast[0], "names/", **form).text
    assert "room for 24 people" in page and 'value="B12x"' in page and not event.players.exists()


def test_those_listed_alone_are_paired_and_one_left_over_stops_the_draw(cast):
    paste(event := event_of(cast[0]), cast[0], "Alia", "Bilal", "Chand", "Dua", "Eman")
    assert "Eman has no partner" in refusal_of(event, cast[0], "begin")
    paste(event, cast[0], "Faiz")
    step(event, cast[0], "begin")
    sheet = sheet_of(event)
    assert [len(sheet.people_of(each)) for each in sheet.drawn] == [2, 2, 2] and event.system == "league"


@pytest.mark.parametrize(
    ("people", "minutes", "online", "suggested"),
    [
        (5, 120, False, ("drive", 4, 4, 116)),
        (8, 120, False, ("league", 3, 4, 87)),
        (14, 120, False, ("league", 7, 2, 119)),
        (32, 120, False, ("swiss", 4, 4, 116)),
        (128, 60, True, ("swiss", 4, 4, 52)),
    ],
)
def test_the_suggestion_fits_the_time(people, minutes, online, suggested):
    plan = plans(people, minutes, Rules(), online=online)[0]
    assert (plan.system, plan.rounds, plan.deals, plan.minutes) == suggested


def test_a_visitor_sets_one_up_with_the_defaults_and_a_second_tap_makes_no_other(client):
    address = "/events/new/?where=cards&people=۳۲&minutes=120"
    assert "4 rounds · 4 deals a match · about 115 minutes" in client.get(address).text
    first, second = (client.post(address, {"name": "Eid Cup", "system": "swiss"}).url for _tap in range(2))
    event = Event.objects.get()
    assert first == second == f"/events/{event.pk}/names/" and (event.length, event.rules.deals) == (4, 4)
    assert event.organisers.get().user.is_guest


@pytest.mark.parametrize(
    ("answers", "error"),
    [
        ({"system": "knockout", "shared_deals": "on"}, "Shared deals need a set number"),
        ({"deals": 0, "shared_deals": "on"}, "Shared deals need a set number"),
        ({"day": "2020-01-01", "time": "20:00"}, "still to come"),
        ({"day": "2040-01-01"}, "Give a time as well"),
    ],
)
def test_settings_that_cannot_work_are_refused(client, answers, error):
    form = {"name": "Cup", "system": "swiss"} | answers
    assert error in client.post("/events/new/?where=online&people=16&minutes=60", form).text


def test_the_start_is_by_the_organisers_clocks(cast):
    day = timezone.localdate() + timedelta(days=3)
    event = event_of(cast[0], where="online", day=day, time="21:00", zone="Asia/Karachi")
    assert f"{event.starts_at:%H:%M}" == "16:00" and event.next_at == event.starts_at


def test_changing_to_a_drive_splits_the_pairs_and_the_draw_fixes_the_system(cast):
    paste(event := event_of(cast[0]), cast[0], *PAIRS[:2])
    post(event, cast[0], "settings/", name="Cup", system="drive", length=3, deals=2)
    step(event, cast[0], "begin")
    post(event, cast[0], "settings/", name="Cup", system="league", length=5, deals=4)
    assert (len(sheet_of(event).drawn), event.system, event.length, event.rules.deals) == (4, "drive", 5, 2)


def test_a_clubs_event_has_its_rules_tells_its_members_and_is_run_by_its_keepers_too(cast):
    club = club_of(*cast[:3], rules=PRESETS["hokm"].rules)
    event = event_of(cast[1], club=club)
    assert event.rules.points == PRESETS["hokm"].rules.points and told(cast[2]) == ["event_set"]
    assert event.get_absolute_url() in client_of(cast[2]).get(club.get_absolute_url()).text
    assert [get(event, user, "desk/").status_code for user in cast] == [200, 200, 403, 403]
    change(club, cast[0], "remove", cast[1])
    assert get(event, cast[1], "desk/").status_code == 403
    assert client_of(cast[3]).get(f"/events/new/?club={club.pk}").status_code == 403


def test_a_link_makes_one_more_organiser_who_cannot_remove_the_first(cast):
    event = with_cards(cast[0])
    link = get(event, cast[0], "people/").context["share"].url.split(f"{event.pk}/")[1]
    assert [post(event, user, link).status_code for user in cast[1:3]] == [302, 403]
    first, second = event.organisers.all()
    assert post(event, cast[1], "people/", do=f"dismiss {first.pk}").status_code == 403
    post(event, cast[0], "people/", do=f"dismiss {second.pk}")
    assert get(event, cast[1], "desk/").status_code == 403 and told(cast[1]) == ["event_not_organiser"]
    assert post(event, cast[1], link).status_code == 403
    assert post(event, cast[0], "people/", do=f"dismiss {first.pk}").status_code == 403


def test_one_person_organises_ten_at_once():
    organiser = guest("Alia")
    for number in range(10):
        event_of(organiser, name=f"Cup {number}")
    limits.storage().reset()
    form = {"name": "One more", "system": "swiss"}
    assert (
        "10 tournaments at once"
        in client_of(organiser).post("/events/new/?where=cards&people=16&minutes=60", form).text
    )


def test_a_lone_name_needs_no_answer_once_its_partner_is_typed(cast):
    event = event_of(cast[0])
    form = as_read(event, cast[0], "Alia and Bilal\nChand")
    assert post(event, cast[0], "names/", **form).status_code == 200
    assert post(event, cast[0], "names/", **form | {"form-1-second": "Dua"}).status_code == 302
    assert sorted(sheet_of(event).names.values()) == ["Alia", "Bilal", "Chand", "Dua"]
