"""Whatever is typed into a form or an address, the answer is never a server error."""

from copy import deepcopy
from datetime import timedelta
from urllib.parse import parse_qsl, urlencode

import pytest
from django.contrib.messages import get_messages
from django.core.cache import cache
from django.db import transaction
from django.test import Client
from django.utils import timezone

from courtpiece_site.core import limits
from games.learn.course import LESSONS
from games.puzzles.shipped import all_puzzles
from games.room_base.forms import SetupForm
from games.rooms.setup import Setup
from tests.support.clubs import club_of, pad_of
from tests.support.databases import kept_rows
from tests.support.events import card_of, event_of, link_of, stage_of, tables_of, with_cards
from tests.support.push import Subscriber
from tests.support.tables import account, client_of, from_example, guest, lobby

pytestmark = pytest.mark.django_db
JUNK = ("", "a\0b", "²", "-1", "9" * 30, "//[", "a\r\nb", "x" * 400)
PASSWORD = "seven tricks first"
SETUP = "preset=classic&target_classic=7&level=easy&speed=fast&first_caller=toss"
NAMES = "name0=Alia&name1=Bilal&name2=Chand&name3=Dua"
PLAYERS = "player0={keeper}&player1=new&player2=new&player3=new"
EVENT = "name=Cup&system=swiss&day={soon}&time=21:00&zone=UTC&preset=hokm&deals=2&length=3&round_minutes=9"
LINES = "newest={newest}&form-TOTAL_FORMS=1&form-INITIAL_FORMS=1&form-0-first=Mona&form-0-second=Nadia&form-0-keep=yes"
# Who asks, a request that is sound, and something in the answer which shows that the site accepted it.
# The visitor has no cookie, Alia is a guest, and Esha has an account. `places_of` fills in the braces.
SOUND = [
    ("visitor", "GET /play/?preset=karachi", "200"),
    ("visitor", f"POST /play/?{SETUP}", "302 /t/"),
    ("visitor", "POST /invite/?name=Gul", "302 /t/"),
    ("visitor", "GET /t/?code={lobby}", "302 /t/{lobby}/"),
    ("visitor", "POST /t/{lobby}/join/?name=Gul&as=player&seat=2", "302 /t/{lobby}/"),
    ("Esha", "POST /t/{lobby}/rules/?preset=classic&clock=20", "302 /t/{lobby}/"),
    ("Esha", "POST /report/t/{code}/?player={alia}&kind=abuse&note=Rude", "Report sent"),
    ("Esha", "POST /report/t/{code}/?player={alia}&block=on", "is blocked"),
    ("Alia", "POST /report/scorepad/{pad}/?note=Rude", "Report sent"),
    ("Esha", "GET /matches/?page=1&preset=house&ranked=no&person={alia}", "/matches/{match}/"),
    ("Esha", "GET /matches/?result=won&club={club}", "200"),
    ("Esha", "GET /matches/{match}/rounds/1/?step=5&seat=1&hands=all", 'data-step="5"'),
    ("Esha", "POST /matches/{match}/rounds/1/practice/?step=5&seat=1", "302 /t/"),
    ("Esha", "POST /ranked/do/?do=alone classic", "302 /ranked/"),
    ("Esha", "GET /leaderboard/?queue=classic&period=week", "200"),
    ("visitor", "GET /players/Esha/?page=1", "200"),
    ("visitor", "GET /glossary/?q=turup&card=QH", 'value="turup"'),
    ("visitor", "POST /rules/your-table/?text=We play to ten&place=Multan", "Thank you"),
    ("visitor", "POST /report/phrase/?phrase=patta&better=pattay&page=/rules/", "Thank you"),
    ("visitor", "POST /language/?language=ur&next=/rules/", "302 /rules/"),
    ("Esha", "POST /notices/1/seen/?next=/rules/", "302 /rules/"),
    ("Esha", "POST /accounts/settings/?display_name=Esha Khan&avatar=mango&sound=on", "are saved"),
    ("visitor", "POST /accounts/preferences/?avatar=mango&sound=on", "204"),
    ("Alia", "POST /accounts/block/?handle=Esha&player={esha}", "is blocked"),
    ("Alia", "POST /accounts/block/?handle=Esha&player={esha}&undo=on", "302 /accounts/settings/"),
    ("Esha", "POST /accounts/email/?email=new@example.org&password={password}", "are saved"),
    ("Alia", "POST /accounts/move/?next=/rules/", 'href="/rules/"'),
    ("visitor", "POST /accounts/login/?login=Esha&password={password}&next=/rules/", "302 /rules/"),
    (
        "visitor",
        "POST /accounts/signup/?username=Farid&password1={password}&email=farid@example.org&next=/rules/",
        "302 /rules/",
    ),
    ("visitor", "POST /accounts/password/reset/?email=esha@example.org", "302 /accounts/password/reset/done/"),
    ("visitor", "GET /now/?lang=ur", "200"),
    ("visitor", "POST /clubs/?club_name=Gulshan&name=Gul", "302 /clubs/"),
    ("Esha", "POST /clubs/{club}/sit/?table=new", "302 /t/"),
    ("Esha", "POST /clubs/{club}/people/?name=Gulshan&admits_at_once=on", "are saved"),
    ("Esha", "POST /clubs/{club}/change/?do=rename {relative}&name=Dadi&next=/rules/", "302 /rules/"),
    ("Esha", "POST /clubs/{club}/rules/?preset=classic&clock=20&rules_name=Ours", "302 /clubs/{club}/"),
    ("Esha", "GET /clubs/{club}/ledger/?period=all&player={keeper}&page=1", "200"),
    ("Esha", "GET /clubs/{club}/ledger.csv?period=all&of=results", "real_cards"),
    ("Esha", f"POST /clubs/{{club}}/enter/{{pad}}/?{PLAYERS}", "302 /clubs/{club}/ledger/"),
    ("Esha", "GET /clubs/{club}/daily/?period=week", "200"),
    ("Esha", "POST /clubs/{club}/night/?day={soon}&time=21:00&zone=Asia/Karachi&weekly=on", "is set"),
    ("Esha", "POST /clubs/{club}/night/{night}/?day={soon}&time=22:00", "is changed"),
    ("Esha", "POST /clubs/{club}/night/{night}/answer/?answer=in&next=/rules/", "302 /rules/"),
    ("Esha", "POST /clubs/{club}/people/add/?name=Dada&language=ur&ticket=0-0123456789abcdef", "/iam/"),
    ("Esha", "POST /clubs/{club}/people/{relative}/link/?language=ur&ticket=0-0123456789abcdef", "/iam/"),
    ("Esha", "POST /clubs/{club}/people/{relative}/merge/?kept={keeper}", "one member"),
    ("Alia", "POST /accounts/link/?ticket=0-0123456789abcdef", "/iam/"),
    ("visitor", "POST /iam/?link=0123456789abcdef0123456789abcdef", "302 /iam/"),
    ("Alia", "POST /friends/{esha}/?answer=ask&next=/rules/", "302 /rules/"),
    ("Alia", "POST /friends/at/{code}/?do=ask {esha}", "Request sent"),
    ("visitor", "POST /friends/find/?handle=@ESHA", "302 /players/Esha/"),
    ("visitor", "POST /friends/name/?name=Gul", "302 /friends/"),
    ("Alia", "GET /notices/?here=/rules/", "200"),
    ("Alia", "POST /notifications/?kinds=night&quiet=on&quiet_from=22:00&quiet_until=06:00", "are saved"),
    ("Alia", f"POST /notifications/browser/?{urlencode(Subscriber().form())}", "204"),
    ("visitor", f"POST /scorepad/begun/?key=a1&game=classic 5&rounds=0 round,1 court&{NAMES}", "302 /scorepad/"),
    ("Esha", "GET /scorepad/?club={club}", "200"),
    ("visitor", f"POST /scorepad/?{NAMES}&preset=classic", "302 /scorepad/"),
    ("visitor", "GET /scorepad/{pad}/?since={pad_version}", "204"),
    ("Esha", "POST /scorepad/{pad}/tap/?do=0 round&tap=a1", "302 /scorepad/{pad}/"),
    ("Esha", f"POST /scorepad/{{pad}}/names/?{NAMES}", "302 /scorepad/{pad}/"),
    ("visitor", "GET /events/new/?where=online&people=8&minutes=60", "Suggested"),
    ("Esha", "GET /events/new/?club={club}", "200"),
    ("Esha", f"POST /events/{{online}}/settings/?{EVENT}", "302 /events/{online}/desk/"),
    ("visitor", "GET /events/{event}/?me={event_player}", "against"),
    ("visitor", "GET /events/{event}/log/?page=1", "was paired"),
    ("visitor", "POST /events/{online}/enter/?name=Gul&answer=enter", "302 /events/{online}/"),
    ("visitor", "POST /events/{event}/{card_of_table}?do=score&fixture={fixture}&first=3&second=1", "302 /events/"),
    ("Alia", "POST /events/{event}/{entrant_link}?do=claim&player={event_player}", "302 /events/"),
    ("Esha", "POST /events/{event}/do/?do=undo&stage={stage}", "302 /events/{event}/desk/"),
    ("Esha", "POST /events/{event}/results/{fixture}/?first=3&second=1&was={{}}&what=score", "302 /events/"),
    ("Esha", "POST /events/{event}/names/?text=Mona and Nadia", "Is this right?"),
    ("Esha", f"POST /events/{{event}}/names/?{LINES}", "2 names were added"),
    ("Esha", "POST /events/{event}/people/?do=remove {entrant}", "302 /events/{event}/people/"),
    ("Esha", "POST /events/{event}/people/{event_player}/?name=Zara&same_person=on", "302 /events/{event}/people/"),
    ("visitor", "POST /online/?name=Gul", "302 /t/"),
    ("visitor", "GET /daily/tables/?period=week", "200"),
    ("visitor", "POST /learn/follow/1/?action={answer}", "Right."),
    ("visitor", "GET /learn/family/?trump=sealed&collect=double&points=classic", "Band Rung"),
    ("visitor", "GET /learn/crib/?preset=karachi&trump=called", "Karachi"),
    ("visitor", "POST /puzzles/{puzzle}/?seq=0&action={card}", "can lose the round"),
]
FIELDS = [
    *("name", "as", "next", "do", "handle", "display_name", "email", "password", "login", "username", "password1"),
    *("language", "player", "kind", "note", "text", "place", "code", "q", "card", "page", "queue", "step", "seat"),
    *("club", "club_name", "person", "period", "table", "tap", "since", "lang", "player0", "name0", "rules_name"),
    *("action", "seq", "preset", "trump", "points"),
]
PATHS = """
    /play/ /invite/ /t/ /t/{code}/join/ /report/t/{code}/ /matches/ /matches/{match}/rounds/1/ /ranked/do/
    /leaderboard/ /players/Esha/ /glossary/ /rules/your-table/ /language/ /report/phrase/ /fa/rules/
    /notices/1/seen/ /accounts/settings/
    /accounts/preferences/ /accounts/block/ /accounts/email/ /accounts/move/ /accounts/login/ /accounts/signup/
    /accounts/password/reset/ /now/ /clubs/ /clubs/{club}/sit/ /clubs/{club}/people/ /clubs/{club}/change/
    /clubs/{club}/rules/ /clubs/{club}/ledger/ /clubs/{club}/enter/{pad}/ /scorepad/ /scorepad/{pad}/tap/
    /daily/ /daily/tables/ /daily/2027-13-40/ /daily/0001-01-01/99999999999999999999/ /clubs/{club}/daily/
    /clubs/{club}/ledger/strike/ /online/ /scorepad/{pad}/names/ /accounts/is-this-you/ /friends/
    /learn/follow/1/ /learn/family/ /learn/crib/ /puzzles/ /puzzles/{puzzle}/ /matches/{match}/rounds/1/practice/
"""


@pytest.fixture(scope="module")
def made(django_db_setup, django_db_blocker):
    def make():
        people = {"Alia": guest("Alia"), "Esha": account("Esha", password=PASSWORD, email="esha@example.org")}
        return people, places_of(people) | tournaments_of(people)

    with kept_rows(django_db_blocker, make) as rows:
        yield rows


@pytest.fixture
def people(made):
    return deepcopy(made[0])


@pytest.fixture
def places(made):
    return made[1]


def tournaments_of(people):
    event, online = with_cards(people["Esha"]), event_of(people["Esha"], where="online")
    player = event.players.last()
    return {
        "event": event.pk,
        "online": online.pk,
        "fixture": tables_of(event)[0].pk,
        "event_player": player.pk,
        "newest": player.pk,
        "entrant": player.entrant_id,
        "card_of_table": card_of(event, 1),
        "entrant_link": link_of(event, player.entrant),
        "stage": stage_of(event, people["Esha"]),
    }


def places_of(people):
    """Esha has finished a match with Alia, hosts a lobby, and keeps a club and a scorepad."""
    alia, esha = people.values()
    room, _ = from_example([esha, alia, guest("Chand"), guest("Dua")], "blind-call", stop=99, target=1)
    club, pad, puzzle = club_of(esha), pad_of(esha), all_puzzles()[min(all_puzzles())]
    soon = timezone.localdate() + timedelta(days=2)
    client_of(esha).post(f"/clubs/{club.pk}/night/", {"day": soon, "time": "20:00", "zone": "UTC"})
    return {
        "soon": soon,
        "night": club.nights.get().pk,
        "alia": alia.pk,
        "esha": esha.pk,
        "password": PASSWORD,
        "code": room.code,
        "match": room.match_id,
        "lobby": lobby([esha]).code,
        "club": club.pk,
        "keeper": club.players.get().pk,
        "relative": club.players.create(state="relative", relative_name="Nani").pk,
        "pad": pad.pk,
        "pad_version": pad.version,
        "answer": min(LESSONS["follow"].steps[0].right),
        "puzzle": puzzle.id,
        "card": next(card for card in puzzle.view.legal if card not in puzzle.position["answers"]),
    }


def spoiled(form):
    """Copies of the form, each with one field missing or holding junk."""
    for name, value in form.items():
        yield {other: form[other] for other in form if other != name}
        for junk in JUNK:
            yield form | {name: junk}
            if name == "do":
                # It holds a verb and an argument, and only a known verb has its argument read.
                yield form | {name: f"{value.split()[0]} {junk}"}


def send_and_undo(client, method, path, form):
    """Leaves nothing behind, so that no request is refused because of an earlier one."""
    cookies = deepcopy(client.cookies)
    with transaction.atomic():
        response = getattr(client, method.lower())(path, form)
        transaction.set_rollback(True)
    client.cookies = cookies
    limits.storage().reset()
    cache.clear()
    return response


@pytest.mark.parametrize(("who", "sound", "accepted"), SOUND, ids=[sound.split("?")[0] for _, sound, _ in SOUND])
def test_junk_in_any_one_field_of_a_sound_form(people, places, who, sound, accepted):
    method, address = sound.format(**places).split(" ", 1)
    path, query = address.split("?")
    client, form = client_of(people[who]) if who in people else Client(), dict(parse_qsl(query))

    for each in spoiled(form):
        assert send_and_undo(client, method, path, each).status_code < 500, urlencode(each)

    # The sound form goes last, which also shows that the junk before it was not refused for some other reason.
    response = send_and_undo(client, method, path, form)
    status = f"{response.status_code} {response.get('Location', '')}"
    said = " ".join([response.text, *map(str, get_messages(response.wsgi_request))])
    assert response.status_code < 400
    assert accepted.format(**places) in (status if accepted[:3].isdigit() else said)


@pytest.mark.parametrize("path", PATHS.split())
def test_junk_in_every_field_at_once(people, places, path):
    for client in (Client(), client_of(people["Esha"])):
        for junk in JUNK:
            for send in (client.get, client.post):
                assert send(path.format(**places), dict.fromkeys(FIELDS, junk)).status_code < 500


@pytest.mark.parametrize("junk", ["", "a\0b", "0", "9" * 30, ["2", "2"]], ids=repr)
def test_junk_in_any_one_house_rule(cast, junk):
    room, client = lobby(cast), client_of(cast[0])
    form = SetupForm(None, Setup(), room.kind)
    sound = form.initial | {"preset": "house", "collect": "double", "court": "all_thirteen"}
    assert client.post(f"/t/{room.code}/rules/", sound).status_code == 302
    for name in form.fields:
        assert client.post(f"/t/{room.code}/rules/", sound | {name: junk}).status_code < 500, name
