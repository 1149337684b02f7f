import pytest

from accounts.guest_transfer import absorb
from courtpiece_site.core.refusals import Refused, TooFast
from games.live.publishing import draw_for
from games.models import Message
from tests.support.tables import account, client_of, come_online, dealt, guest, lobby, look, tell

pytestmark = pytest.mark.django_db
MARKUP = '<i id="x">%s{{7}}</i>'


def log_of(room, user):
    table = look(room)
    return draw_for(table, table.members[user.pk])["talk"]


def test_a_message_has_at_most_140_characters_and_five_come_in_ten_seconds(cast):
    room = lobby(cast)
    for text in ("x" * 141, " \u202e\0 "):
        with pytest.raises(Refused):
            tell(room, cast[0], "say", text=text)
    for _message in range(4):
        tell(room, cast[0], "say", text="ش" * 140)
    tell(room, cast[0], "phrase good_game")
    with pytest.raises(TooFast):
        tell(room, cast[0], "say", text="one more")
    assert Message.objects.count() == 5
    assert "Good game" in log_of(room, cast[1])


def test_muting_is_for_oneself_alone(cast):
    room = lobby(cast)
    tell(room, cast[0], "say", text="too loud")
    tell(room, cast[1], f"mute {cast[0].pk}")
    assert "too loud" not in log_of(room, cast[1])
    assert "too loud" in log_of(room, cast[2])
    tell(room, cast[1], f"unmute {cast[0].pk}")
    assert "too loud" in log_of(room, cast[1])


def test_a_muted_guest_stays_muted_after_signing_up(cast):
    room, esha = lobby(cast), account("Esha")
    tell(room, cast[1], f"mute {cast[0].pk}")
    absorb(cast[0].pk, esha, same_person=True)
    tell(room, esha, "say", text="too loud")
    assert "too loud" not in log_of(room, cast[1])
    assert "too loud" in log_of(room, cast[2])


def test_a_watchers_talk_does_not_reach_the_players(cast):
    room = dealt(cast[:2], watchers_allowed=True)
    for watcher in cast[2:]:
        room.members.create(user=watcher)
    tell(room, cast[2], "say", text="lead a heart")
    tell(room, cast[0], "say", text="salaam")
    assert "lead a heart" not in log_of(room, cast[0])
    assert all(text in log_of(room, cast[3]) for text in ("lead a heart", "salaam"))


def test_markup_in_a_name_or_message_stays_text_everywhere(cast, client):
    host, asker = guest(MARKUP), guest(MARKUP)
    for room in (lobby([host, cast[1]]), dealt([host, cast[1]], rounds=[(None, ["call:S"])])):
        room.members.create(user=asker, wants_seat=True)
        come_online(room, host, cast[1])
        tell(room, host, "say", text=MARKUP)
        pages = [viewer.get(room.get_absolute_url()).text for viewer in (client, client_of(host), client_of(cast[1]))]
        if room.match:
            tell(room, host, "end")
            pages += [
                client_of(cast[1]).get(url).text for url in (room.get_absolute_url(), room.match.get_absolute_url())
            ]
        for page in pages:
            assert "<i id" not in page
            assert "&lt;i id=&quot;x&quot;&gt;%s{{7}}&lt;/i&gt;" in page
            assert "&amp;lt;" not in page
