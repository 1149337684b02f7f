"""A day as a message to pass on. It holds percentages only, which say nothing of the cards."""

from django.http import HttpRequest
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from courtpiece_site.core.languages import direction
from courtpiece_site.core.sharing import Share
from games.display.percentages import rounded
from games.display.times import written
from games.models import DailyDay

from .days import DayOfPlayer
from .standings import Standings


def share_of(
    request: HttpRequest, day: DailyDay, own: DayOfPlayer | None, table: Standings, days_running: int
) -> Share | None:
    """The reader's result, if they have finished. A day that has closed can be shared by anybody."""
    lines = _result(own, table, days_running) if own and own.entry.finished else []
    if day.closed:
        lines = lines or [f"{_('Rung daily deals')} · {written(day.date, 'j F')}"]
        return Share.of(request, day.get_absolute_url(), "\n".join([*lines, _("See the cards:")]))
    return Share.of(request, reverse("daily"), "\n".join([*lines, _("Play the same cards:")])) if lines else None


def _result(own: DayOfPlayer, table: Standings, days_running: int) -> list[str]:
    facts = {"date": written(own.entry.day_id, "j F"), "percentage": rounded(own.percentage or 0, 1)}
    lines = [_("Rung daily deals, %(date)s: %(percentage)s%%") % facts, _squares(own)]
    if table.own:
        lines.append(_("Place %(place)s of %(players)s") % {"place": table.own.place, "players": table.players})
    if days_running > 1:
        lines.append(ngettext("%(days)s day running", "%(days)s days running", days_running) % {"days": days_running})
    return lines


def _squares(own: DayOfPlayer) -> str:
    """The first deal is on the left, as on the page. Squares have no direction, so Urdu around them would turn them."""
    squares = "".join(line.square for line in own.lines)
    return f"\u2066{squares}\u2069" if direction() == "rtl" else squares
