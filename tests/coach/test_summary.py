"""A review's summary, and trying a moment again."""

import re
from datetime import timedelta

import pytest

from games.coach.summary import is_real_choice, real_choices, store_figures
from games.display.lineup import Lineup
from games.learn.positions import Position
from games.models import Ending, Match, Room
from games.rules import check_record
from tests.support.daily import made_day, play_deals
from tests.support.staff import admin
from tests.support.tables import account, client_of, dealt, from_example, look, page_of, play_out, tell, wait

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize(
    ("actions", "spades", "is_real"),
    [
        ("call:H 9S", "4S", False),
        ("call:H 9S", "4S 3S", False),
        ("call:H 9S", "4S 2S", True),
        ("call:H 9S", "TS 8S", True),
    ],
)
def test_a_real_choice_is_between_cards_that_differ(actions, spades, is_real):
    rest = ["AH", "KH", "QH", "JH", "TH", "9H", "8H", "7H", "6H", "5H", "4H", "3H"][: 13 - len(spades.split())]
    view = Position(actions, caller=3, holds={0: " ".join([spades, *rest])}).round.view(0)
    assert is_real_choice(view) == is_real


@pytest.fixture
def reviewed(cast):
    """Four of Esha's choices are marked, the later the worse, and one of Bilal's, which is worst of all."""
    esha = account("esha")
    match = from_example([esha, *cast[1:]], "match-classic", stop=99)[0].match
    match.rounds.update(review={"chances": [[[1, 0.62]], [[2, 0.7]]], "lessons": []})
    choices = real_choices(Lineup.of(match))
    own = [choice for choice in choices if choice.by.user == esha]
    marked = [*own[::7][:4], next(choice for choice in choices if choice.by.user == cast[1])]
    for points, choice in enumerate(marked, 1):
        row, played = match.rounds.get(pk=choice.row.pk), choice.row.actions.split()[choice.step]
        better = next(action for action in choice.view.legal if action != played)
        lesson = {"step": choice.step, "seat": choice.by.seat, "played": played, "better": better, "points": points}
        row.review["lessons"].append(lesson)
        row.save()
    addresses = [f"/matches/{match.pk}/rounds/{c.row.number}/?step={c.step}&amp;seat={c.by.seat}" for c in marked]
    return match, esha, len(own), addresses


def links_in(page):
    return re.findall(r'<li><a href="([^"]*step[^"]*)"', page)


def test_the_summary_has_the_readers_share_and_three_costliest_plays_worst_first(reviewed, client):
    match, esha, choices, addresses = reviewed
    page = client_of(esha).get(match.get_absolute_url()).text
    assert "played-well" not in page, "a review from before there were scores opens without one"
    assert links_in(page) == addresses[3:0:-1]
    assert links_in(client.get(match.get_absolute_url()).text) == addresses[4:1:-1]

    store_figures(match)
    assert (esha.participations.get().choices_well, esha.participations.get().choices) == (choices - 4, choices)
    assert "played-well" not in client_of(esha).get("/players/esha/").text

    for row in match.rounds.all():
        row.review["stakes"] = [[step, 0.5, 0.1] for step in range(len(row.actions.split()))]
        row.save()
    store_figures(match)
    page = client_of(esha).get(match.get_absolute_url()).text
    assert ">80<" in page and f"<b>Strong</b> · from your {choices} choices that mattered" in page
    assert ">80<" in client_of(esha).get("/players/esha/").text
    assert "played-well" not in client.get("/players/esha/").text


def test_the_replay_has_one_line_and_tells_own_plays_from_others(reviewed):
    _match, esha, _choices, addresses = reviewed
    page = client_of(esha).get(addresses[0].replace("&amp;", "&")).text
    assert "Your team: 62% to win the round" in page and "70%" not in re.sub("<[^>]*>", "", page)
    assert 'class="lesson own"' in page and '<circle class="own"' in page
    others = client_of(esha).get(addresses[4].replace("&amp;seat=1", "")).text
    assert 'class="lesson"' in others and "Master to <bdi>Bilal</bdi>" in others


def practise(user, match, step, seat, number=1):
    return client_of(user).post(f"/matches/{match.pk}/rounds/{number}/practice/", {"step": step, "seat": seat})


@pytest.mark.parametrize(
    ("name", "step", "seat"), [("blind-call", 9, 2), ("blind-call", 0, 1), ("match-double-sir", 30, 3)]
)
def test_practice_goes_on_from_the_moment_and_counts_nowhere(cast, clock, name, step, seat):
    match, esha = from_example(cast, name, stop=99)[0].match, account("esha")
    room = Room.objects.get(code=practise(esha, match, step, seat).url.split("/")[2])
    moment = match.rounds.first().replay(match.rules, step)
    assert (look(room).round, look(room).seat_of(esha.pk).number) == (moment, seat)
    practice = play_out(room, clock)
    taken = match.rounds.first().taken
    assert f"this seat's team took {taken[seat % 2]} and the others {taken[1 - seat % 2]}" in page_of(room, esha)
    assert "You have no matches yet" in client_of(esha).get("/matches/").text
    assert ">0/0<" in client_of(esha).get("/players/esha/").text
    assert check_record(client_of(esha).get(f"/matches/{practice.pk}/record.json").json()).rounds[0]
    tell(room, esha, "start")
    assert look(room).round == moment


def test_practice_needs_a_round_that_the_reader_may_see_and_shows_it_to_nobody_else(cast, clock):
    assert practise(cast[0], dealt(cast).match, 0, 1).status_code == 403
    made_day(deals=1)
    daily = play_deals(cast[0], clock)
    assert practise(cast[1], daily, 0, 0).status_code == 403
    assert "over at that moment" in practise(cast[0], daily, 99, 0).text
    practice = play_out(Room.objects.get(code=practise(cast[0], daily, 5, 0).url.split("/")[2]), clock)
    for reader in (cast[1], admin()):
        assert client_of(reader).get(f"/matches/{practice.pk}/rounds/1/").status_code == 403
    assert len(cast[0].daily_entries.get().results) == 1


def test_one_practice_replaces_the_last_and_is_closed_after_a_day(cast, clock):
    match = from_example(cast, "blind-call", stop=99, target=1)[0].match
    practise(cast[0], match, 3, 0), practise(cast[0], match, 4, 0)
    running = Match.objects.get(ended_at=None)
    wait(running.room, clock, timedelta(days=1).total_seconds())
    assert list(Match.objects.filter(kind="practice").values_list("ending", flat=True)) == [Ending.ABANDONED] * 2
