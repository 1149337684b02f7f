"""Credits the rounds of stored club matches to whoever played them, by the rule in games/clubs/credit.py."""

from collections import Counter, defaultdict
from typing import Any

from django.db import migrations
from django.db.migrations.state import StateApps

COURTS = ("bayasi", "court", "goon_court")
SEATS = range(4)


def main_player(cards: list[dict[str, Any]], seat: int) -> int | None:
    last = max((place for place, card in enumerate(cards) if card["by"] == "person"), default=-1)
    own = [card for card in cards[: last + 1] if card["seat"] == seat]
    counts = Counter(card["participant"] for card in own if card["by"] == "person")
    return next((pk for pk, count in counts.items() if 2 * count >= len(own)), None)


def holder(participants: list[Any], seat: int, seq: int) -> int | None:
    held = (each for each in participants if each.from_seq <= seq and (each.to_seq is None or seq < each.to_seq))
    return max((each.pk for each in held if each.seat == seat), default=None)


def side(team: int, players: tuple[int | None, ...], rounds: list[Any]) -> dict[str, Any]:
    won, lost = ([row for row in rounds if row.winner == winner] for winner in (team, 1 - team))
    courts = [row.number for row in won if row.outcome in COURTS]
    return {
        "first_id": players[team],
        "second_id": players[team + 2],
        "first_opponent_id": players[1 - team],
        "second_opponent_id": players[3 - team],
        "rounds_won": len(won),
        "rounds_lost": len(lost),
        "courts_given": len(courts),
        "courts_taken": sum(row.outcome in COURTS for row in lost),
        "last_court": max(courts, default=None),
    }


def club_players(apps: StateApps, line: Any, credited: tuple[int | None, ...], people: list[Any]) -> dict[int, int]:
    """By participant id. Somebody whose account is gone is the nameless player of their seat, or else a new one."""
    players, found = apps.get_model("games", "ClubPlayer").objects.filter(club=line.club_id), {}
    for person in people:
        known = players.filter(user=person.user_id).first() if person.user_id else None
        known = known or players.filter(pk=credited[person.seat], user=None).first()
        left = {"club_id": line.club_id, "user_id": person.user_id, "state": "left", "named_at": line.at}
        found[person.pk] = (known or players.create(**left)).pk
    return found


def credit_match(apps: StateApps, line: Any) -> None:
    """`line` is that of the first team."""
    lines, parts, participants, rounds, tricks = (
        apps.get_model("games", name).objects for name in ("LedgerLine", "LedgerPart", "Participant", "Round", "Trick")
    )
    everyone = list(participants.filter(match=line.match_id))
    plays: dict[int, list[dict[str, Any]]] = defaultdict(list)
    for round_id, cards in tricks.filter(round__match=line.match_id).order_by("number").values_list("round", "plays"):
        plays[round_id] += cards
    rows = list(rounds.filter(match=line.match_id).exclude(winner=None).defer("decks", "review"))
    played = [
        [main_player(plays[row.pk], s) if plays[row.pk] else holder(everyone, s, row.opening_seq) for s in SEATS]
        for row in rows
    ]
    credited = (line.first_id, line.first_opponent_id, line.second_id, line.second_opponent_id)
    people = [each for each in everyone if not each.is_computer and any(each.pk in sitters for sitters in played)]
    player_of = club_players(apps, line, credited, people)
    by_sitters = defaultdict(list)
    for sitters, row in zip(played, rows, strict=True):
        by_sitters[tuple(player_of.get(pk or 0) for pk in sitters)].append(row)

    among_people = all(2 * sum(sitters[seat] in player_of for sitters in played) >= len(played) for seat in SEATS)
    in_parts, both = any(sitters != credited for sitters in by_sitters), lines.filter(match=line.match_id)
    both.update(among_people=among_people, in_parts=in_parts)
    parts.filter(line__in=both).delete()
    if in_parts:
        parts.bulk_create(
            parts.model(line=each, **side(each.team, *part)) for each in both for part in by_sitters.items()
        )


def credit_rounds(apps: StateApps, schema_editor: object) -> None:
    for line in list(apps.get_model("games", "LedgerLine").objects.filter(team=0).exclude(match=None)):
        credit_match(apps, line)


class Migration(migrations.Migration):
    dependencies = [("games", "0016_fair_ledger_and_ranked_hour")]

    operations = [migrations.RunPython(credit_rounds, migrations.RunPython.noop)]
