"""Tournaments in a known state, made through their pages."""

import re
from datetime import timedelta

from django.contrib.messages import get_messages
from django.test import Client
from django.utils import timezone

from games.events import access, running
from games.events.sheet import Sheet
from games.live import pace
from games.models import Event, Room
from tests.support.tables import client_of, come_online, guest, keep_alive, play_out, wait

NAMES = [
    "Alia",
    "Bilal",
    "Chand",
    "Dua",
    "Eman",
    "Faiz",
    "Gul",
    "Hina",
    "Isra",
    "Jamal",
    "Kiran",
    "Lubna",
    "Mona",
    "Nadia",
    "Omar",
    "Pari",
]
PAIRS = [f"{one} and {other}" for one, other in zip(NAMES[::2], NAMES[1::2], strict=True)]


def event_of(organiser, system="swiss", where="cards", club=None, **answers):
    query = f"where={where}&people=16&minutes=120" + (f"&club={club.pk}" if club else "")
    response = client_of(organiser).post(f"/events/new/?{query}", {"name": "Eid Cup", "system": system} | answers)
    assert response.status_code == 302, response.context["form"].errors
    return Event.objects.get(pk=response.url.split("/")[2])


def sheet_of(event):
    event.refresh_from_db()
    return Sheet(event)


def get(event, user, rest=""):
    return (client_of(user) if user else Client()).get(f"/events/{event.pk}/{rest}")


def post(event, user, rest, **form):
    return (client_of(user) if user else Client()).post(f"/events/{event.pk}/{rest}", form)


def as_read(event, organiser, text):
    """The form that the page which shows a pasted list would send."""
    context = post(event, organiser, "names/", text=text).context
    fields = (field for form in (context["lines"].management_form, *context["lines"]) for field in form)
    return {field.html_name: field.value() or "" for field in fields} | {"newest": context["newest"]}


def paste(event, organiser, *lines):
    assert post(event, organiser, "names/", **as_read(event, organiser, "\n".join(lines))).status_code == 302


def stage_of(event, organiser):
    return re.search(r'name="stage" value="([^"]*)"', get(event, organiser, "desk/").text)[1]


def step(event, organiser, do):
    return post(event, organiser, "do/", do=do, stage=stage_of(event, organiser))


def refusal_of(event, organiser, do):
    """What the desk says of a step that it does not take."""
    return " ".join(map(str, get_messages(step(event, organiser, do).wsgi_request)))


def with_cards(organiser, pairs=4, system="swiss", **answers):
    """Its first round has been paired."""
    event = event_of(organiser, system, **answers)
    paste(event, organiser, *PAIRS[:pairs])
    assert step(event, organiser, "begin").status_code == 302
    return sheet_of(event).event


def tables_of(event):
    sheet = sheet_of(event)
    return [fixture for fixture in sheet.fixtures_of(sheet.latest) if not fixture.is_bye]


def give(event, organiser, fixture, result):
    """`result` is a score, or the value of one of the other buttons."""
    form = {"what": result} if isinstance(result, str) else {"first": result[0], "second": result[1]}
    was = get(event, organiser, f"results/{fixture.pk}/").context.get("was", "")
    return post(event, organiser, f"results/{fixture.pk}/", was=was, **form)


def score_round(event, organiser, score=(3, 1)):
    for fixture in tables_of(event):
        if fixture.is_open:
            assert give(event, organiser, fixture, score).status_code == 302


def card_of(event, number):
    return f"tables/{number}/{access.table_key(event, number)}/"


def link_of(event, entrant, kind="entrants"):
    return f"{kind}/{entrant.pk}/{access.entrant_key(sheet_of(event), entrant)}/"


def enter(event, user, answer="enter", partner=None):
    assert post(event, user, "enter/", answer=answer).status_code == 302
    if partner:
        entrant = event.players.get(user=user).entrant
        assert post(event, partner, link_of(event, entrant, "partner")).status_code == 302


def online(organiser, people=8, system="league", begin=True, **answers):
    """Returns it, and its players. They enter two by two, except in a drive."""
    event = event_of(organiser, system, "online", **{"deals": 1} | answers)
    players = [guest(name) for name in NAMES[:people]] if isinstance(people, int) else people
    size = 1 if system == "drive" else 2
    for first in range(0, len(players), size):
        enter(event, players[first], partner=next(iter(players[first + 1 : first + size]), None))
    if begin:
        assert step(event, organiser, "begin").status_code == 302
        sweep()
    return sheet_of(event).event, players


def sweep():
    running.remind(timezone.now())
    running.run_events(timezone.now())


def pause_ends(event, clock):
    clock.move_to(sheet_of(event).event.next_at + timedelta(seconds=1), tick=False)
    keep_alive()
    sweep()


def room_of(fixture):
    return Room.objects.get(match=fixture.match_id)


def seated(fixture):
    return [seat.user for seat in room_of(fixture).seats.order_by("number")]


def sit_down(fixture, clock):
    room = room_of(fixture)
    come_online(room, *filter(None, seated(fixture)))
    wait(room, clock, pace.SALT_WAIT.total_seconds())
    return room


def play_table(fixture, clock):
    match = play_out(sit_down(fixture, clock), clock)
    sweep()
    return match


def told(user):
    return list(user.notices.order_by("pk").values_list("event", flat=True))
