"""Getting around: four places, and one next thing."""

import re
from html import unescape
from urllib.parse import urljoin, urlsplit

import pytest
from django.test import Client
from django.urls import resolve

from games.models import Club
from games.room_base import lengths
from games.rules import PRESETS
from tests.access.cast import whole_site
from tests.access.test_addresses import TABLE, rows
from tests.support.clubs import club_of
from tests.support.daily import entry_with, made_day
from tests.support.tables import client_of, come_online, dealt, go_offline, lobby, look, solo
from tests.support.words import words

pytestmark = pytest.mark.django_db

NOT_PAGES = """
    now asking scores club_asking club_tables daily_preparing manifest sitemap robots
    record daily_record ledger_csv review
    event_version event_standings event_record
    night_calendar friends_at_table notices service_worker language_offer
"""
# These are reached by a link that somebody sends, as the answer to a form, or from what they are about.
REACHED_OTHERWISE = """
    crib_sheet move_accept partner find_room club_link invite is_this_you account_inactive
    account_logout account_set_password
    account_reset_password_done account_reset_password_from_key account_reset_password_from_key_done
    report_message report_profile report_replay report_club report_scorepad report_phrase
    personal_link friend_link offline offline_scorepad night_change club_member_link club_merge
    report_event event_partner event_table event_entrant event_organise event_round event_deal
    event_result event_print event_names event_people event_replace event_settings
"""
# These have a second address for the same page.
ALIASES = "clubs daily_day todays_puzzle"


def name_of(address):
    return resolve(urlsplit(address).path).url_name


def walk(client, taps):
    """By the name of each address that links lead to from home, its page. One of each kind is opened at each depth."""
    pages, addresses = {}, ["/"]
    for _tap in range(taps + 1):
        opened = {address: client.get(address, follow=True) for address in addresses}
        pages |= {name_of(address): page for address, page in opened.items() if page.status_code == 200}
        links = [
            urljoin(address, unescape(link))
            for address, page in opened.items()
            for link in re.findall(r'<(?:a [^>]*href|form [^>]*method="get"[^>]*action)="([/?][^"]*)"', page.text)
        ]
        addresses = [*{name_of(link): link for link in reversed(links) if name_of(link) not in pages}.values()]
    return pages


def test_every_page_is_within_three_taps_of_home_and_in_one_of_the_four_places():
    site = whole_site()
    listed = rows("\n".join(map(str.strip, TABLE.values())), site.addresses)
    every = {name_of(address) for method, address, _form, _allowed in listed if method == "GET"} - {None}
    lobby([site.users["stranger"]])
    pages = (
        walk(Client(), 3)
        | walk(site.clients["stranger"], 2)
        | walk(site.clients["friend"], 2)
        | walk(site.clients["owner"], 3)
    )
    unreached = every - set(pages) - set(f"{NOT_PAGES} {REACHED_OTHERWISE} {ALIASES}".split())
    assert not unreached, "link to these from one of the four places, or list them at the top of this file"
    for name, page in pages.items():
        if navigation := re.search(r'<nav class="places".*?</header>', page.text, re.DOTALL):
            assert navigation[0].count("aria-current") == 1, f"give {name} a place in games/templatetags/places.py"
            assert '"/rules/"' in navigation[0] and '"/glossary/"' in navigation[0]


def next_thing(user):
    return words(client_of(user).get("/")).split(f"Welcome back, {user.name}")[1].split("Play vs computer")[0].strip()


def test_home_leads_with_the_one_thing_most_worth_doing(cast):
    club, (alia, bilal, chand, _dua) = club_of(*cast), cast
    assert next_thing(alia) == ""
    entry_with(alia, [101], made_day(deals=2))
    assert next_thing(alia) == "Daily deals1 of 6 deals played Resume"
    solo(alia)
    assert next_thing(alia).startswith("Against the computer")
    client_of(bilal).post(f"/clubs/{club.pk}/sit/")
    come_online(Club.objects.get().rooms.get(), bilal)
    assert next_thing(alia) == "Khan Manzil Bilal Take my seat"
    come_online(room := dealt([alia, bilal, chand]), chand)
    assert next_thing(alia) == "With Chand, BilalUs 0, them 0 · Classic Rung, to 5 Resume"
    go_offline(room, chand)
    assert next_thing(alia).startswith("Khan Manzil")


def test_rooms_that_nobody_is_in_are_folded_away(cast):
    empty, busy = [lobby(cast[:2]) for _room in range(4)], lobby([cast[0], cast[2]])
    come_online(busy, cast[2])
    shown, folded = client_of(cast[0]).get("/").text.split("Rooms where nobody is now (4)")
    assert busy.code in shown and all(room.code in folded and room.code not in shown for room in empty)


def test_the_set_up_shows_three_sets_of_rules_and_unfolds_for_any_other(client):
    for query, is_open in (("", False), ("?preset=hokm", True)):
        shown, folded = client.get(f"/play/{query}").text.split('<details class="more"', 1)
        assert re.findall('name="preset" value="(\\w+)"', shown) == ["classic", "double_sir", "band_rung"]
        assert folded.startswith(" open") == is_open


@pytest.mark.parametrize("preset", PRESETS.values(), ids=lambda preset: preset.id)
def test_every_game_has_one_round_a_short_match_and_the_full_one_each_with_its_minutes(cast, preset):
    offered, short = lengths.lengths_of(preset), "four"
    assert [rules.deals for rules in offered.values()][:3] == [1, 4, 0] and preset.rules in offered.values()
    client = client_of(cast[0])
    client.post("/play/", {"preset": preset.id, f"target_{preset.id}": short})
    assert look(cast[0].seats.get().room).rules.deals == 4
    form = client.get("/play/").context["form"]
    assert (form.initial["preset"], form.initial[f"target_{preset.id}"]) == (preset.id, short)
    minutes = [
        int(re.search(r"about (\d+) min", label)[1]) for _target, label in form.fields[f"target_{preset.id}"].choices
    ]
    assert minutes[2:] == sorted(minutes[2:]) and minutes[0] == 2 and minutes[1] in (8, 9)
