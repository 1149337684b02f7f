"""A small community that has played for a fortnight, made through the real write path. Its people are invented."""

from dataclasses import replace
from datetime import timedelta
from random import Random

from django.utils import timezone

from accounts.models import User
from games import bots
from games.clubs import membership
from games.clubs.entries import enter_match
from games.coach.analysis import review_round
from games.coach.summary import store_figures
from games.live.editing import editing
from games.live.matches import begin_match, create_room, deal_first_round, deal_next_round
from games.live.moves import act
from games.live.table import Table
from games.models import ClubPlayer, Kind, Match, Message, Report, Review, Room
from games.moderation.cases import Occasion, file_report
from games.room_base.setup import Setup
from games.rules import PRESETS, Rules
from games.rules.presets import RANKED

from .daily import play_past_days

ADMIN = "host"
PLAYERS = {
    "sana": "Sana",
    "bilal_k": "Bilal",
    "nani": "نانی اماں",
    "harpreet": "Harpreet",
    "chachu": "Chachu",
    "meena": "मीना",
    "zoya99": "Zoya",
    "imran": "Imran Bhai",
}
RANKED_MATCHES = 36
CHAT = ("Salaam, everyone", "کس کی باری ہے؟", "Chai first, then the rung")


def fill(password: str, rng: Random) -> None:
    User.objects.create_superuser(ADMIN, password=password)
    players = [User.objects.create_user(name, password=password, display_name=shown) for name, shown in PLAYERS.items()]
    User.objects.update(date_joined=timezone.now() - timedelta(days=15))
    for number in range(RANKED_MATCHES):
        queue = "classic" if number % 4 else "double_sir"
        room = _room(rng.sample(players, 4), Kind.RANKED, replace(RANKED[queue], target=2))
        _play(room, rng, ago=timedelta(hours=9 * (RANKED_MATCHES - number)), queue=queue, rated=True)

    family = players[:4]
    for days, preset in enumerate(("double_sir", "hidden_rung", "single_sir"), 1):
        _play(_room(family, Kind.FRIENDS, replace(PRESETS[preset].rules, target=3)), rng, ago=timedelta(days=days))
    _make_a_club(family)
    play_past_days(players, rng)
    _play(_room(players[:1], Kind.SOLO, replace(PRESETS["classic"].rules, target=2)), rng, ago=timedelta(hours=1))

    _room(players[:2], Kind.FRIENDS, PRESETS["double_sir"].rules)
    _play(_room(players[:1], Kind.SOLO, PRESETS["classic"].rules), rng, actions=22)
    _play(running := _room(family, Kind.FRIENDS, PRESETS["double_sir"].rules), rng, actions=75)
    for author, text in zip(family, CHAT, strict=False):
        Message.objects.create(room=running, author=author, text=text)
    rude = Message.objects.create(room=running, author=family[3], text="Only a donkey leads that card")
    file_report(family[0], family[3], Report.Kind.ABUSE, "He says this every round.", Occasion(running, message=rude))


def review_one(rng: Random) -> None:
    """The last game against the computer. Raises ImportError where Master cannot run."""
    bots.load_master()
    match = Match.objects.filter(kind=Kind.SOLO).exclude(ended_at=None).latest("ended_at")
    for row in match.rounds.all():
        row.review = review_round(row, match.rules, rng)
        row.save(update_fields=["review"])
    store_figures(match)
    Review.objects.create(match=match, finished_at=timezone.now())


def _make_a_club(family: list[User]) -> None:
    club = membership.found(family[0], "Nani's table", Setup(PRESETS["double_sir"].rules))
    for user in family[1:]:
        club.players.create(user=user, state=ClubPlayer.State.MEMBER)
    Match.objects.filter(kind=Kind.FRIENDS).update(club=club)
    for match in club.matches.all():
        enter_match(match)


def _room(people: list[User], kind: Kind, rules: Rules) -> Room:
    host = None if kind == Kind.RANKED else people[0]
    return create_room([*people, None, None, None][:4], kind=kind, host=host, **Setup(rules, toss=True).columns())


def _play(room: Room, rng: Random, *, ago: timedelta = timedelta(0), actions: int = 9999, **columns: object) -> None:
    """Play a match to its end, or for so many actions."""
    began = timezone.now() - ago
    with editing(room.pk) as table:
        match = begin_match(table, began_at=began, secret=rng.randbytes(32).hex(), **columns)
        deal_first_round(table)
        while table.running and match.seq < actions:
            _step(table, rng)
        if match.ended_at:
            match.ended_at = began + timedelta(seconds=3 * match.seq)
            room_is_done = not table.mode.has_host
            table.room.closed_at = match.ended_at if room_is_done else None
    match.participants.update(began_at=began)
    match.rating_changes.update(at=match.ended_at)


def _step(table: Table, rng: Random) -> None:
    if (seat := table.turn) is None:
        deal_next_round(table)
        return
    assert table.round
    # Some people are better than others, so that the leaderboard has an order and a review something to say.
    level = "easy" if seat.user_id and (seat.user_id % 3 == 0 or table.mode.has_hints) else "smart"
    act(table, seat, bots.choose(level, table.round.view(seat.number), rng), by_computer=not seat.user_id)
