"""Whatever is typed into a form or an address, the answer is never a server error."""

import pytest

from games.puzzles.shipped import all_puzzles
from games.room_base.forms import SetupForm
from games.rooms.setup import Setup
from tests.support.clubs import club_of, pad_of
from tests.support.tables import account, client_of, from_example, lobby

pytestmark = pytest.mark.django_db
JUNK = ("", "a\0b", "²", "-1", "9" * 30, "//[", "a\r\nb", "x" * 400)
FIELDS = [
    *("name", "as", "next", "do", "handle", "display_name", "email", "password", "login", "username", "password1"),
    *("language", "player", "kind", "note", "text", "place", "code", "q", "card", "page", "queue", "step", "seat"),
    *("club", "club_name", "person", "period", "table", "tap", "since", "lang", "player0", "name0", "rules_name"),
    *("action", "seq", "preset", "trump", "points"),
]
PATHS = """
    /play/ /invite/ /t/ /t/{code}/join/ /report/t/{code}/ /matches/ /matches/{match}/rounds/1/ /ranked/do/
    /leaderboard/ /players/Esha/ /glossary/ /rules/your-table/ /language/ /notices/1/seen/ /accounts/settings/
    /accounts/preferences/ /accounts/block/ /accounts/email/ /accounts/move/ /accounts/login/ /accounts/signup/
    /accounts/password/reset/ /now/ /clubs/ /clubs/{club}/sit/ /clubs/{club}/people/ /clubs/{club}/change/
    /clubs/{club}/rules/ /clubs/{club}/ledger/ /clubs/{club}/enter/{pad}/ /scorepad/ /scorepad/{pad}/tap/
    /daily/ /daily/tables/ /daily/2027-13-40/ /daily/0001-01-01/99999999999999999999/ /clubs/{club}/daily/
    /clubs/{club}/ledger/strike/
    /learn/follow/1/ /learn/family/ /learn/crib/ /puzzles/ /puzzles/{puzzle}/ /matches/{match}/rounds/1/practice/
"""


@pytest.mark.parametrize("path", PATHS.split())
def test_junk_in_every_field(cast, client, settings, path):
    settings.PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
    esha = account("Esha")
    room, _ = from_example([esha, *cast[1:]], "blind-call", stop=99, target=1)
    path = path.format(
        code=room.code, match=room.match_id, club=club_of(esha).pk, pad=pad_of(esha).pk, puzzle=min(all_puzzles())
    )
    for browser in (client, client_of(esha)):
        for junk in JUNK:
            for send in (browser.get, browser.post):
                assert send(path, dict.fromkeys(FIELDS, junk)).status_code < 500


@pytest.mark.parametrize("junk", ["", "a\0b", "0", "9" * 30, ["2", "2"]], ids=repr)
def test_junk_in_any_one_house_rule(cast, junk):
    room, client = lobby(cast), client_of(cast[0])
    form = SetupForm(None, Setup(), room.kind)
    sound = form.initial | {"preset": "house", "collect": "double", "court": "all_thirteen"}
    assert client.post(f"/t/{room.code}/rules/", sound).status_code == 302
    for name in form.fields:
        assert client.post(f"/t/{room.code}/rules/", sound | {name: junk}).status_code < 500, name
