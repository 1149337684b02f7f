"""Tonight's results, as a message to pass on."""

from django.http import HttpRequest
from django.urls import reverse
from django.utils.translation import gettext as _

from courtpiece_site.core.sharing import Share

from .ledger import Entry, Ledger, Ranking
from .places import played

NAMES_SHARED = 12


def share_of_tonight(request: HttpRequest, ledger: Ledger, players: Ranking, court: Entry | None) -> Share | None:
    """Its link is the ledger's, which opens only for members. The club's own link would let a stranger in."""
    if not (finished := [total for total in players.totals if total.rate is not None]):
        return None
    lines = [_("Rung tonight at %(club)s") % {"club": _isolated(ledger.club.name)}]
    for total in finished[:NAMES_SHARED]:
        facts = {"name": _isolated(total.names[0]), "won": total.figures[0], "played": played(total.figures)}
        drawn = " · " + _("%(draws)s drawn") % {"draws": total.drawn} if total.drawn else ""
        lines.append(
            ("🏆 " if total.place == 1 and total.figures[0] else "")
            + _("%(name)s won %(won)s of %(played)s") % facts
            + drawn
        )
    if court:
        first, second = map(_isolated, court.ours)
        lines.append("👑 " + _("The last Court: %(first)s and %(second)s") % {"first": first, "second": second})
    query = "?period=tonight" + ("" if ledger.people_only else "&matches=all")
    return Share.of(request, reverse("ledger", args=[ledger.club.pk]) + query, "\n".join([*lines, _("The ledger:")]))


def _isolated(name: str) -> str:
    return f"\u2068{name}\u2069"
