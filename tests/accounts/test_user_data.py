"""Every feature answers for what it keeps about a person."""

from datetime import timedelta

import pytest
from django.contrib import admin
from django.utils import timezone

from accounts.models import User
from accounts.user_data import features
from games.models import Match, Message, Scorepad
from games.room_base.tidying import tidy
from tests.support.clubs import club_of, enter, pad_of
from tests.support.daily import made_day
from tests.support.tables import client_of, from_example, guest, lobby
from tests.support.words import words

pytestmark = pytest.mark.django_db


def relations_to_a_user():
    """A many-to-many field stands for the two keys of its own table."""
    return {
        f"{field.model._meta.label}.{field.name}"
        for field in (each.field for each in User._meta.get_fields(include_hidden=True) if not each.concrete)
        if not field.model._meta.auto_created
    } | {f"accounts.User.{field.name}" for field in User._meta.many_to_many}


def test_every_relation_to_a_user_is_claimed_by_one_feature():
    claimed = [relation for feature in features() for relation in feature.relations]
    assert sorted(claimed) == sorted(relations_to_a_user()), "see 'A feature' in docs/extending.md"


def test_no_two_features_use_one_name_in_the_download(cast):
    names = [name for feature in features() for name in feature.export(cast[0])]
    assert len(names) == len(set(names))


def test_the_privacy_page_speaks_of_every_list_in_the_admin(client):
    listed = [model for feature in features() for model in feature.moderated_models]
    assert sorted(listed) == sorted(model._meta.label for model in admin.site._registry)
    page = words(client.get("/privacy/")).replace("&#x27;", "'")
    for feature in features():
        assert not feature.moderated_models or (feature.moderators_see and str(feature.moderators_see) in page)
        assert all(entry.words in page for entry in feature.kept())


@pytest.mark.parametrize(
    "what", ["Every match, a private one too", "Every scorepad", "Every club", "daily deals, a guest"]
)
def test_the_privacy_page_says_what_moderators_see(client, what):
    assert what in client.get("/privacy/").text


def test_practice_goes_with_the_account_and_a_shared_match_stays(cast):
    played, client = from_example(cast, "blind-call", stop=99, target=1)[0].match, client_of(cast[0])
    for user in cast[:2]:
        client_of(user).post(f"/matches/{played.pk}/rounds/1/practice/", {"step": 3})
    client.post("/learn/round/")
    assert Match.objects.count() == 4
    client.post("/accounts/delete/")
    assert sorted(Match.objects.values_list("kind", flat=True)) == ["friends", "practice"]
    assert cast[1].participations.count() == 2


def test_the_scorepad_of_a_clubs_last_member_goes_with_them(cast):
    club = club_of(cast[0])
    enter(club, pad_of(cast[0], "0 round"), cast[0], [cast[0], "new", "new", "new"])
    client_of(cast[0]).post("/accounts/delete/")
    assert not Scorepad.objects.exists()


NEEDS = {
    "a club": club_of,
    "a scorepad": pad_of,
    "a day of deals": lambda user: user.daily_entries.create(day=made_day(deals=0), counts=False),
    "a puzzle": lambda user: user.puzzle_attempts.create(puzzle="12345678"),
    "a lesson": lambda user: user.remember("lessons", {"finished": ["follow"]}),
    "a line of chat": lambda user: Message.objects.create(author=user, text="Salaam"),
    "a room": lambda user: lobby([user]),
}


@pytest.mark.parametrize("need", NEEDS)
def test_tidying_leaves_a_guest_whom_any_feature_needs(need):
    needed, _idle = guest("Nani"), guest("Passer-by")
    User.objects.update(date_joined=timezone.now() - timedelta(days=31))
    NEEDS[need](needed)
    tidy(timezone.now())
    assert User.objects.get() == needed
