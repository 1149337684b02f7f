"""Every address against every role. The admin's own addresses are in tests/moderation/test_access.py."""

from copy import deepcopy
from urllib.parse import parse_qsl

import pytest
from django.db import connection, transaction
from django.test.utils import CaptureQueriesContext
from django.urls import URLResolver, get_resolver, resolve

from courtpiece_site.core import limits
from tests.access.cast import ROLES, roles_in, whole_site
from tests.support.databases import kept_rows
from tests.support.words import has_word

pytestmark = pytest.mark.django_db
NEW = "&".join(f"player{seat}=new" for seat in range(4))
NAMES = "&".join(f"name{seat}=Nani" for seat in range(4))

# Each line has a method, an address, a form or "-", and who may. Everybody else must be refused, or sent to sign in.
# The roles, and the names for groups of them, are in cast.py. An address that takes both methods has two lines.
TABLE = {
    "the site": """
        GET  /                                     -                  unbanned
        GET  /today/                               -                  unbanned
        GET  /me/                                  -                  unbanned
        GET  /friends/                             -                  unbanned
        POST /friends/                             club_name=A&name=B unbanned
        GET  /now/                                 -                  unbanned
        GET  /about/                               -                  anyone
        GET  /privacy/                             -                  anyone
        GET  /terms/                               -                  anyone
        GET  /manifest.webmanifest                 -                  anyone
        GET  /sitemap.xml                          -                  unbanned
        GET  /robots.txt                           -                  unbanned
        POST /language/                            language=ur        anyone
        GET  /language/offer/                      -                  anyone
        GET  /report/phrase/                       -                  unbanned
        POST /report/phrase/                       phrase=A           unbanned
        POST /notices/{notice}/seen/               -                  unbanned
        GET  /leaderboard/                         -                  unbanned
        GET  /players/Owner/                       -                  unbanned
    """,
    "accounts": """
        GET  /accounts/signup/                     -                  anyone
        POST /accounts/signup/                     -                  anyone
        GET  /accounts/login/                      -                  anyone
        POST /accounts/login/                      -                  anyone
        GET  /accounts/logout/                     -                  anyone
        POST /accounts/logout/                     -                  anyone
        GET  /accounts/is-this-you/                -                  accounts
        POST /accounts/is-this-you/                -                  accounts
        GET  /accounts/inactive/                   -                  unbanned
        GET  /accounts/password/change/            -                  accounts banned
        POST /accounts/password/change/            -                  accounts banned
        GET  /accounts/password/set/               -                  accounts banned
        POST /accounts/password/set/               -                  accounts banned
        GET  /accounts/password/reset/             -                  anyone
        POST /accounts/password/reset/             -                  anyone
        GET  /accounts/password/reset/done/        -                  anyone
        GET  /accounts/password/reset/key/done/    -                  anyone
        GET  /accounts/password/reset/key/1-x/     -                  anyone
        POST /accounts/password/reset/key/1-x/     -                  anyone
        GET  /accounts/settings/                   -                  unbanned
        POST /accounts/settings/                   -                  unbanned
        POST /accounts/preferences/                -                  unbanned
        GET  /accounts/email/                      -                  accounts
        POST /accounts/email/                      -                  accounts
        POST /accounts/download/                   -                  users banned
        GET  /accounts/delete/                     -                  users banned
        POST /accounts/delete/                     -                  users banned
        POST /accounts/move/                       -                  guests
        GET  /accounts/move/{move}/                -                  unbanned
        POST /accounts/move/{move}/                -                  unbanned
        POST /accounts/block/                      handle=partner     users
    """,
    "rooms": """
        GET  /play/                                -                  unbanned
        POST /play/                                -                  unbanned
        POST /online/                              -                  unbanned
        GET  /invite/                              -                  unbanned
        POST /invite/                              name=Gul           unbanned
        GET  /t/?code={room}                       -                  unbanned
        GET  /t/{room}/                            -                  present outsiders
        GET  /t/{room}/words                       -                  unbanned
        GET  /t/{solo}/                            -                  owner
        GET  /t/{club_table}/                      -                  members
        POST /t/{room}/join/                       name=Gul           present outsiders
        POST /t/{solo}/join/                       name=Gul           owner
        POST /t/{club_table}/join/                 name=Gul           members
        POST /t/{club_table}/join/                 name=G&as=watcher  members
        GET  /t/{room}/asking/                     -                  unbanned
        POST /t/{room}/leave/                      -                  present removed
        GET  /t/{room}/rules/                      -                  owner
        POST /t/{room}/rules/                      preset=classic     owner
        GET  /t/{room}/scores/                     -                  present
    """,
    "clubs": """
        GET  /clubs/                               -                  unbanned
        POST /clubs/                               club_name=A&name=B unbanned
        POST /clubs/from/{room}/                   -                  members
        POST /clubs/from/{running}/                -                  nobody
        GET  /clubs/join/{link}/                   -                  unbanned
        POST /clubs/join/{link}/                   name=Gul           present outsiders blocked
        GET  /clubs/join/{link}/words              -                  unbanned
        POST /clubs/join/{link}/words              name=Gul           present outsiders blocked
        GET  /clubs/asking/{link}/                 -                  unbanned
        GET  /clubs/{club}/                        -                  members
        GET  /clubs/{club}/tables/                 -                  members
        POST /clubs/{club}/sit/                    -                  members
        GET  /clubs/{club}/people/                 -                  members
        POST /clubs/{club}/people/                 name=Another       owner
        POST /clubs/{club}/change/                 do=new-link        owner
        POST /clubs/{club}/leave/                  -                  members
        GET  /clubs/{club}/rules/                  -                  owner
        POST /clubs/{club}/rules/                  preset=classic     owner
        GET  /clubs/{club}/ledger/                 -                  members
        POST /clubs/{club}/ledger/strike/          do=put-back+a      owner
        GET  /clubs/{club}/ledger.csv              -                  members
        GET  /clubs/{club}/daily/                  -                  members
    """,
    "club nights and personal links": """
        GET  /clubs/{club}/night/                  -                  owner
        POST /clubs/{club}/night/                  end=1              owner
        GET  /clubs/{club}/night.ics               -                  members
        GET  /clubs/{club}/night/{night}/          -                  owner
        POST /clubs/{club}/night/{night}/          off=1              owner
        POST /clubs/{club}/night/{night}/answer/   answer=in          members
        POST /clubs/{other_club}/night/{night}/answer/ answer=in      nobody
        POST /clubs/{club}/can-play/               -                  members
        POST /clubs/{club}/people/add/             name=Dada&language=en&ticket=0-0123456789abcdef owner
        GET  /clubs/{club}/people/{added}/link/    -                  owner
        POST /clubs/{club}/people/{added}/link/    language=en&ticket=2-0123456789abcdef owner
        POST /clubs/{club}/people/{member}/link/   language=en&ticket=0-0123456789abcdef nobody
        GET  /clubs/{club}/people/{added}/merge/   -                  owner
        POST /clubs/{club}/people/{added}/merge/   kept={member}      owner
        POST /clubs/{club}/people/{asker}/answer/  answer=admit       owner
        GET  /iam/                                 -                  anyone
        POST /iam/                                 link=a             anyone
        GET  {personal_link}                       -                  anyone
        POST {personal_link}                       -                  anyone
        GET  {old_link}                            -                  nobody
        POST {old_link}                            -                  nobody
        GET  /accounts/link/                       -                  guests
        POST /accounts/link/                       off=1              guests
        POST /accounts/switch/                     guest={friend_id}  borrower
    """,
    "friends and notifications": """
        POST /friends/{owner_id}/                  answer=invite      friend
        POST /friends/{blocked_id}/                answer=invite      nobody
        POST /friends/{dropin_id}/                 answer=ask         members watcher removed
        POST /friends/find/                        handle=Owner       unbanned
        POST /friends/name/                        name=Gul           unbanned
        POST /friends/presence/                    hide=1             users
        GET  {friend_link}                         -                  unbanned
        POST {friend_link}                         name=Gul           unbanned
        POST /friends/invitations/{invitation}/    answer=accept      friend
        POST /friends/invitations/{blocked_invitation}/ answer=accept nobody
        GET  /friends/at/{room}/                   -                  present
        POST /friends/at/{room}/                   -                  present
        GET  /report/friends/{dropin_id}/          -                  members watcher removed
        POST /report/friends/{dropin_id}/          -                  members watcher removed
        GET  /notices/                             -                  unbanned
        GET  /notifications/                       -                  unbanned
        POST /notifications/                       -                  unbanned
        POST /notifications/browser/               do=off             users
        GET  /sw.js                                -                  anyone
        GET  /offline/                             -                  anyone
        GET  /offline/scorepad/                    -                  anyone
        POST /scorepad/begun/                      key=a&game=hokm+7  unbanned
    """,
    "scorepads": f"""
        GET  /scorepad/                            -                  unbanned
        POST /scorepad/                            preset=classic&{NAMES} unbanned
        GET  /scorepad/{{pad}}/                    -                  unbanned
        POST /scorepad/{{pad}}/tap/                do=undo&tap=a      owner
        POST /scorepad/{{entered}}/tap/            do=undo&tap=a      members
        GET  /scorepad/{{pad}}/names/              -                  owner
        POST /scorepad/{{pad}}/names/              {NAMES}            owner
        POST /scorepad/{{entered}}/names/          {NAMES}            members
        GET  /clubs/{{club}}/enter/{{pad}}/        -                  owner
        POST /clubs/{{club}}/enter/{{pad}}/        {NEW}              owner
        POST /clubs/{{club}}/enter/{{entered}}/    withdraw=1         members
        POST /clubs/{{other_club}}/enter/{{pad}}/  {NEW}              nobody
        POST /clubs/{{other_club}}/enter/{{entered}}/ {NEW}           nobody
    """,
    "tournaments": """
        GET  /events/                              -                  unbanned
        GET  /events/new/                          -                  unbanned
        POST /events/new/?where=cards&people=8&minutes=60 name=A&system=league unbanned
        GET  /events/new/?club={club}              -                  members
        GET  /events/{event}/                      -                  unbanned
        GET  /events/{event}/version/              -                  unbanned
        GET  /events/{event}/screen/               -                  unbanned
        GET  /events/{event}/log/                  -                  unbanned
        GET  /events/{event}/rounds/1/             -                  unbanned
        GET  /events/{shared}/rounds/1/deals/1/    -                  nobody
        GET  /events/{event}/standings.csv         -                  unbanned
        GET  /events/{event}/record.json           -                  unbanned
        POST /events/{event}/enter/                name=Gul           nobody
        POST /events/{online}/enter/               name=Gul           present outsiders blocked
        GET  /events/{online}/{partner_link}       -                  unbanned
        POST /events/{online}/{partner_link}       name=Gul           present outsiders blocked
        GET  /events/{event}/{table_card}          -                  unbanned
        POST /events/{event}/{table_card}          fixture={fixture}&first=1&second=2 unbanned
        POST /events/{event}/tables/1/wrong/       fixture={fixture}&first=1&second=2 nobody
        GET  /events/{event}/{entrant_link}        -                  unbanned
        POST /events/{event}/{entrant_link}        do=claim           unbanned
        GET  /events/{online}/organise/{organiser_key}/ -             unbanned
        POST /events/{online}/organise/{organiser_key}/ name=Gul      present outsiders blocked
        POST /events/{event}/organise/{organiser_key}/ name=Gul       members
        GET  /events/{event}/desk/                 -                  members
        POST /events/{event}/do/                   do=undo            members
        GET  /events/{event}/results/{fixture}/    -                  members
        POST /events/{event}/results/{fixture}/    what=void          members
        GET  /events/{event}/print/                -                  members
        GET  /events/{event}/names/                -                  members
        POST /events/{event}/names/                text=Gul           members
        GET  /events/{event}/people/               -                  members
        POST /events/{event}/people/               do=remove+0        members
        GET  /events/{event}/people/{event_player}/ -                 members
        POST /events/{event}/people/{event_player}/ name=Gul          members
        GET  /events/{event}/settings/             -                  members
        POST /events/{event}/settings/             name=Gul           members
        GET  /report/events/{event}/               -                  accounts watcher dropin borrower
        POST /report/events/{event}/               -                  accounts watcher dropin borrower
    """,
    "ranked and history": """
        GET  /ranked/                              -                  unbanned
        POST /ranked/news/                         -                  accounts
        POST /ranked/call/                         -                  accounts
        POST /ranked/do/                           do=alone+classic   accounts
        GET  /ranked/with/abc/                     -                  accounts
        POST /ranked/with/abc/                     -                  accounts
        GET  /matches/                             -                  unbanned
        GET  /matches/{match}/                     -                  unbanned
        GET  /matches/{match}/record.json          -                  unbanned
        GET  /matches/{running_match}/record.json  -                  nobody
        GET  /matches/{match}/rounds/1/            -                  unbanned
        GET  /matches/{running_match}/rounds/1/    -                  nobody
        GET  /matches/{match}/review/              -                  unbanned
        POST /matches/{match}/review/              -                  unbanned
        POST /matches/{running_match}/review/      -                  nobody
        POST /matches/{match}/rounds/1/practice/   -                  unbanned
        POST /matches/{running_match}/rounds/1/practice/ -            nobody
    """,
    "daily deals and learning": """
        GET  /daily/                               -                  unbanned
        POST /daily/play/                          -                  unbanned
        GET  /daily/preparing/                     -                  unbanned
        GET  /daily/tables/                        -                  unbanned
        GET  /daily/{day}/                         -                  unbanned
        GET  /daily/{day}/1/                       -                  owner
        GET  /puzzles/                             -                  unbanned
        GET  /daily/{day}/1/record.json            -                  nobody
        GET  /puzzles/tried/                       -                  unbanned
        GET  /puzzles/today/                       -                  unbanned
        GET  /puzzles/{puzzle}/                    -                  unbanned
        POST /puzzles/{puzzle}/                    -                  unbanned
        GET  /learn/                               -                  unbanned
        GET  /learn/family/                        -                  unbanned
        POST /learn/family/                        -                  unbanned
        GET  /learn/crib/                          -                  unbanned
        GET  /learn/round/                         -                  unbanned
        POST /learn/round/                         -                  unbanned
        GET  /learn/follow/                        -                  unbanned
        POST /learn/follow/                        -                  unbanned
        GET  /learn/follow/1/                      -                  unbanned
        POST /learn/follow/1/                      -                  unbanned
        GET  /rules/                               -                  anyone
        GET  /rules/karachi/                       -                  anyone
        GET  /rules/your-table/                    -                  anyone
        POST /rules/your-table/                    text=Ours          unbanned
        GET  /glossary/                            -                  anyone
    """,
    "reports": """
        GET  /report/t/{room}/                     -                  present removed
        POST /report/t/{room}/                     -                  present removed
        GET  /report/messages/{message}/           -                  owner friend watcher
        POST /report/messages/{message}/           -                  owner friend watcher
        GET  /report/players/partner/              -                  users
        POST /report/players/partner/              -                  users
        GET  /report/matches/{match}/rounds/1/     -                  users
        POST /report/matches/{match}/rounds/1/     -                  users
        GET  /report/clubs/{link}/                 -                  guests stranger removed moderator blocked
        POST /report/clubs/{link}/                 -                  guests stranger removed moderator blocked
        GET  /report/scorepad/{pad}/               -                  guests stranger removed moderator blocked
        POST /report/scorepad/{pad}/               -                  guests stranger removed moderator blocked
    """,
}
# It answers without asking who is there, and needs real workers. tests/site/test_production.py has it.
ELSEWHERE = {"healthz"}


def rows(text, addresses):
    for line in text.strip().splitlines():
        method, address, form, allowed = line.split(maxsplit=3)
        yield method, address.format(**addresses), dict(parse_qsl(form.format(**addresses))), roles_in(allowed)


def views(patterns):
    for each in patterns:
        if not isinstance(each, URLResolver):
            yield each
        elif each.app_name != "admin":
            yield from views(each.url_patterns)


def send(client, method, address, form):
    """The answer, and what was written. Afterwards the site and the browser are as they were."""
    cookies = deepcopy(client.cookies)
    with transaction.atomic(), CaptureQueriesContext(connection) as queries:
        response = client.post(address, form) if method == "POST" else client.get(address)
        transaction.set_rollback(True)
    client.cookies = cookies
    limits.storage().reset()
    sql = [query["sql"] for query in queries if "django_session" not in query["sql"]]
    return response, [each for each in sql if each.startswith(("INSERT", "UPDATE", "DELETE"))]


def is_refusal(response):
    return response.status_code in (403, 409, 410) or response.get("Location", "").startswith("/accounts/login/?")


@pytest.fixture(scope="module")
def everything(django_db_setup, django_db_blocker):
    """Made once, since `send` leaves the site and the browser as they were."""
    with kept_rows(django_db_blocker, whole_site) as site:
        yield site


def test_every_address_is_listed_with_each_method_that_it_takes(everything):
    site, listed = everything, {}
    for method, address, _form, _allowed in rows("\n".join(map(str.strip, TABLE.values())), site.addresses):
        listed.setdefault(resolve(address.split("?")[0]).route, (address, set()))[1].add(method)
    routes = {(each.name, str(each.pattern).removeprefix("^")) for each in views(get_resolver().url_patterns)}
    assert len(listed) == len(routes) - len(ELSEWHERE), [
        route for name, route in routes if name not in ELSEWHERE and not any(each.endswith(route) for each in listed)
    ]
    for address, methods in listed.values():
        for method in {"GET", "POST"} - methods:
            assert send(site.clients["owner"], method, address, {})[0].status_code == 405, (
                f"list {method} {address} above, or have its view refuse that method"
            )


@pytest.mark.parametrize("part", TABLE)
def test_who_may(everything, part):
    site, wrong = everything, []
    for method, address, form, allowed in rows(TABLE[part], site.addresses):
        for role in ROLES:
            response, written = send(site.clients[role], method, address, form)
            if not (
                response.status_code < 400 and not is_refusal(response) if role in allowed else is_refusal(response)
            ):
                wrong.append(f"{role} got {response.status_code} for {method} {address}")
            if written and (method == "GET" or role not in allowed):
                wrong.append(f"{role} changed something by {method} {address}: {written[0]}")
            tells_too_much = site.club.link in response.text or (role != "friend" and has_word("Friend", response.text))
            if role not in allowed and tells_too_much and site.club.link not in address:
                wrong.append(f"{role} was told too much by {method} {address}")
    assert wrong == []


@pytest.mark.parametrize("role", ["visitor", "stranger", "watcher", "removed", "friend", "owner"])
def test_a_clubs_link_shows_others_only_its_name(everything, role):
    site = everything
    page, _written = send(site.clients[role], "GET", site.club.invitation, {})
    if role in roles_in("members"):
        assert page.url == site.club.get_absolute_url()
    else:
        assert "Khan Manzil" in page.text and not has_word("Friend", page.text)
