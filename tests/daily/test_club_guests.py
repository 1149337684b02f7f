import pytest

from games.daily.standings import standings
from tests.support.clubs import club_of
from tests.support.daily import entry_with, made_day
from tests.support.staff import done, moderator
from tests.support.tables import account, client_of, guest

pytestmark = pytest.mark.django_db


def test_a_clubs_guests_are_in_its_table_and_the_same_play_scores_the_same():
    day, esha, sanas, outsider = made_day(), account("esha"), [guest("Sana"), guest("Sana")], guest("Gul")
    club = club_of(esha, *sanas)
    entries = [entry_with(user, [101] * 6, day) for user in (esha, *sanas, outsider)]

    def rows():
        return client_of(esha).get(f"/clubs/{club.pk}/daily/").context["table"].rows

    assert [(row.place, row.name) for row in rows()] == [(1, "esha"), (1, "Sana"), (1, "Sana 2")]
    assert [row.user for row in standings("day", day.date, None, 9).rows] == [esha]
    done(moderator(), "strike", entries[0])
    assert [row.name for row in rows()] == ["Sana", "Sana 2"]
