"""Results: typed, disputed, or read from a match or a scorepad. Each function takes an event that is being changed."""

from collections.abc import Sequence
from typing import Any

from django.db.models import Q
from django.utils.translation import gettext as _

from accounts.models import User
from courtpiece_site.core.refusals import Refused
from games.models import Ending, EventPlayer, Fixture, Match, Scorepad
from games.notices.sending import notify_each, withdraw_all
from games.pairing.event import System
from games.rules import Rules
from games.scorepad.scoring import scored, standing_after, steps

from . import absence, log, news, tables
from .access import organiser_ids
from .sheet import Sheet, State

Result = dict[str, Any]
Source = Fixture.Source
FROM_THE_TABLE = (Source.TABLE, Source.SCOREPAD)


class BadScore(Refused):
    """Its form is shown again."""


def store(sheet: Sheet, fixture: Fixture, result: Result, source: str, actor: User | None = None, **facts: Any) -> None:
    kind, changes = "corrected" if fixture.result else "result", {"now": result, "was": fixture.result}
    log.write(sheet.event, kind, actor, source=source, **log.about_table(sheet, fixture), **changes, **facts)
    _save(sheet, fixture, result, source)


def _save(sheet: Sheet, fixture: Fixture, result: Result, source: str) -> None:
    was_disputed = fixture.disputed
    if fixture.is_open:
        tables.stop(sheet.event, fixture)
    fixture.result, fixture.is_open, fixture.source, fixture.disputed = result, not result, source, False
    fixture.save()
    if was_disputed and not Fixture.objects.filter(round__event=sheet.event, disputed=True).exists():
        withdraw_all(Q(topic=news.Disputed(sheet.event).topic()))


def is_in_play(sheet: Sheet, fixture: Fixture) -> bool:
    """Whether nothing has been paired, and no title given, on the strength of its result."""
    return sheet.event.is_running and fixture.round == sheet.latest


def decide(sheet: Sheet, fixture: Fixture, result: Result, actor: User) -> None:
    """The organiser's word. It changes the standings, and no pairing that has been made."""
    if not result and (sheet.event.is_online or not is_in_play(sheet, fixture)):
        raise Refused(_("This table cannot be played again. Give it a result, or say that it does not count."))
    _check(sheet, result)
    if sheet.system == System.KNOCKOUT and fixture.round != sheet.latest and _winner(result) != _winner(fixture.result):
        raise Refused(_("Its winner has been paired in a later round. To change who goes on, undo that round first."))
    if result == fixture.result and not fixture.disputed:
        return
    store(sheet, fixture, result, Source.ORGANISER if result else "", actor)
    people = (player for side in fixture.sides for player in sheet.people_at(side))
    if sheet.event.is_online:
        notify_each(set(sheet.users(people)) - {actor.pk}, news.Corrected(sheet.event))


def _check(sheet: Sheet, result: Result) -> None:
    if sheet.system == System.KNOCKOUT and "score" in result and _winner(result) is None:
        raise BadScore(_("A knockout match cannot be drawn. Play one more deal."))


def _winner(result: Result) -> int | None:
    score, forfeit = result.get("score", (0, 0)), result.get("forfeit", ())
    return 1 - forfeit[0] if len(forfeit) == 1 else None if score[0] == score[1] else score.index(max(score))


def enter_at_table(sheet: Sheet, fixture: Fixture, result: Result, by: Sequence[EventPlayer]) -> None:
    """`by` is empty for somebody who has the table's card."""
    if result == fixture.result:
        return
    if not (fixture.is_open and is_in_play(sheet, fixture)):
        raise Refused(_("This table already has a result. If it is wrong, dispute it."))
    _check(sheet, result)
    if not _is_possible(sheet.event.rules, result["score"]):
        raise BadScore(_("No match by this tournament's rules can have that score. Check it, or ask the organiser."))
    store(sheet, fixture, result, Source.TABLE, by=log.ids(by))


def _is_possible(rules: Rules, score: list[int]) -> bool:
    """It catches a slip of the finger. A match that was cut short may have any lower score."""
    most = max(each.points for taps in steps(rules).values() for _after, each in taps.values())
    return sum(score) <= rules.deals * most if rules.deals else max(score) < rules.target + most


def can_be_disputed(fixture: Fixture) -> bool:
    return fixture.source in FROM_THE_TABLE and bool(fixture.result) and not fixture.disputed


def dispute(sheet: Sheet, fixture: Fixture, by: Sequence[EventPlayer]) -> None:
    """In the round being played the result is set aside. Later it stands until the organiser has looked at it."""
    if fixture.disputed:
        return
    if not can_be_disputed(fixture):
        raise Refused(_("Only the organiser can change this result."))
    facts = log.about_table(sheet, fixture) | {"was": fixture.result, "by": log.ids(by)}
    log.write(sheet.event, "disputed", None, source=Source.TABLE, **facts)
    if is_in_play(sheet, fixture):
        fixture.result, fixture.is_open, fixture.source = {}, True, ""
    fixture.disputed = True
    fixture.save()
    notify_each(organiser_ids(sheet.event), news.Disputed(sheet.event))


def read_scorepad(sheet: Sheet, fixture: Fixture, pad: Scorepad) -> None:
    """A pad can take back or change only a result that it gave."""
    fixture.scorepad_version = pad.version
    fixture.save()
    standing = standing_after(scored(pad.rules, pad.rounds))
    result = {"score": list(standing.score)} if standing.is_over(pad.rules) else {}
    has_the_say = fixture.is_open or fixture.source == Source.SCOREPAD
    if has_the_say and is_in_play(sheet, fixture) and result != fixture.result:
        store(sheet, fixture, result, Source.SCOREPAD)


def read_match(sheet: Sheet, fixture: Fixture, match: Match | None) -> None:
    """For an open table. One whose match has gone, or cannot go on, counts for nothing."""
    if match and not match.ended_at and match.room and not match.room.set_aside_at:
        fixture.progress = match.current_round.number if match.current_round else 0
        fixture.save()
        return
    participants = list(match.participants.all()) if match else []
    if forfeits := absence.forfeits(participants):
        store(sheet, fixture, {"forfeit": forfeits}, Source.SITE)
    elif match and match.ending == Ending.FINISHED:
        fixture.deals = _leads(match) if sheet.event.shared_deals else []
        _save(sheet, fixture, {"score": list(match.score)}, Source.SITE)
    else:
        store(sheet, fixture, {"void": True}, Source.SITE)
    for each in participants:
        if player := sheet.player_of(each.user_id):
            _note_presence(sheet, player, absent=each.left, played=bool(match and match.ending == Ending.FINISHED))


def _leads(match: Match) -> list[list[int] | None]:
    rows = match.rounds.exclude(winner=None).defer("decks", "actions")
    leads = [[-row.points if row.winner else row.points, row.taken[0] - row.taken[1]] for row in rows]
    return [*leads, *[None] * (match.rules.deals - len(leads))]


def _note_presence(sheet: Sheet, player: EventPlayer, *, absent: bool, played: bool) -> None:
    if absent and player.state == State.HERE:
        player.state = State.RESTING
        log.write(sheet.event, "rested", who=[player.pk])
    elif played and not absent and player.state in (State.ENTERED, State.RESTING):
        player.state = State.HERE
    player.save()
    if absent and player.has_a_seat:
        notify_each([player.user_id or 0], news.Rested(sheet.event))
