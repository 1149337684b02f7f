"""Taking those who have entered into the draw: at the start, and before each later round."""

from random import SystemRandom

from django.utils.translation import gettext as _

from accounts.blocks import blocks_of
from courtpiece_site.core.refusals import Refused
from games.models import Entrant, Event, EventPlayer
from games.notices.sending import notify_each
from games.pairing.event import System

from . import log, news
from .sheet import Sheet


class TooFew(Refused):
    pass


def add_entrant(event: Event, *players: EventPlayer) -> Entrant:
    entrant = Entrant.objects.create(event=event)
    for player in players:
        player.event, player.entrant = event, entrant
        player.save()
    return entrant


def move_to(entrant: Entrant, player: EventPlayer) -> None:
    """For somebody who is not in the draw yet."""
    before, player.entrant = player.entrant_id, entrant
    player.save()
    Entrant.objects.filter(pk=before, players=None).delete()


def make_first_draw(event: Event) -> None:
    """Raises `TooFew` if there can be no tournament."""
    _pair_those_alone(Sheet(event))
    sheet = Sheet(event)
    if not event.is_online and (alone := _alone(sheet)):
        words = _("%(name)s has no partner. Add one more name, or take this one out.")
        raise Refused(words % {"name": sheet.names[alone[0].pk]})
    if event.with_computers and (_ready(sheet) or _alone(sheet)):
        _add_computers(sheet, to_fill_tables=True)
        sheet = Sheet(event)
    ready = _ready(sheet)
    if len(ready) * sheet.entrant_size < 4:
        raise TooFew(_("It takes at least four players to begin."))
    if len(ready) < sheet.system.entrants[0]:
        event.system = System.LEAGUE
        log.write(event, "league")
    elif event.is_online and sheet.system == System.SWISS:
        # More rounds than this could only be rematches.
        event.length = min(event.length, len(ready) - 1 + len(ready) % 2)
    if event.shared_deals and len(ready) * sheet.entrant_size < 8:
        event.shared_deals = False
        log.write(event, "not_shared")
    SystemRandom().shuffle(ready)
    _number(ready, first=0)
    notify_each(
        sheet.users(p for p in sheet.players.values() if sheet.entrants[p.entrant_id] not in ready),
        news.NotDrawn(event),
    )


def draw_late_entrants(event: Event) -> None:
    if not (sheet := Sheet(event)).system.has_a_length or not sheet.undrawn:
        return
    _pair_those_alone(sheet)
    if event.with_computers:
        _add_computers(Sheet(event), to_fill_tables=False)
    sheet = Sheet(event)
    late = _ready(sheet)[: sheet.system.entrants[-1] - len(sheet.drawn)]
    _number(late, first=len(sheet.drawn))
    for entrant in late:
        log.write(event, "late", who=log.ids(sheet.people_of(entrant)))


def _number(entrants: list[Entrant], first: int) -> None:
    for number, entrant in enumerate(entrants, first):
        entrant.number = number
    Entrant.objects.bulk_update(entrants, ["number"])


def _ready(sheet: Sheet) -> list[Entrant]:
    present = (each for each in sheet.undrawn if not sheet.is_out(each))
    return [each for each in present if len(sheet.people_of(each)) == sheet.entrant_size]


def _alone(sheet: Sheet) -> list[EventPlayer]:
    """Those who are here and need a partner, in the order in which they entered."""
    people = (sheet.people_of(each) for each in sheet.undrawn if not sheet.is_out(each))
    return [players[0] for players in people if len(players) < sheet.entrant_size]


def _pair_those_alone(sheet: Sheet) -> None:
    """At random, except that the last to enter is the one left over, and a block keeps two people apart."""
    alone = _alone(sheet)
    even = len(alone) - len(alone) % 2
    present = {player.user_id for player in alone}
    blocks = {each.pk: blocks_of(each.user_id) & present if each.user_id else set() for each in alone}
    # Those who have the fewest possible partners choose first.
    in_order = sorted(SystemRandom().sample(alone[:even], even), key=lambda player: -len(blocks[player.pk]))
    alone = [*in_order, *alone[even:]]
    while alone:
        player = alone.pop(0)
        if partner := next((each for each in alone if each.user_id not in blocks[player.pk]), None):
            alone.remove(partner)
            move_to(sheet.entrants[player.entrant_id], partner)


def _add_computers(sheet: Sheet, *, to_fill_tables: bool) -> None:
    event, alone = sheet.event, _alone(sheet)
    for player in alone:
        EventPlayer.objects.create(event=event, entrant_id=player.entrant_id, is_computer=True)
    count, at_a_table = len(_ready(sheet)) + len(alone), 4 // sheet.entrant_size
    # A knockout has byes in any case.
    missing = -count % at_a_table if to_fill_tables and (sheet.system != System.KNOCKOUT or count == 1) else 0
    for _each in range(missing):
        add_entrant(event, *(EventPlayer(is_computer=True) for _seat in range(sheet.entrant_size)))
