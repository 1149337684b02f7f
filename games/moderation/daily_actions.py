"""What staff can do about an entry in the daily deals."""

from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from courtpiece_site.core.refusals import Refused
from games.daily import entries
from games.daily.news import Reinstated, Struck
from games.models import DailyEntry
from games.notices.sending import notify

from . import log
from .rights import require_power_over


def strike(actor: User, entry: DailyEntry, reason: str) -> None:
    require_power_over(actor, entry.user)
    with entries.changing(entry) as entry:
        if not entry.counts:
            raise Refused(_("This entry is not in the tables."))
        entry.counts, entry.struck_at = False, timezone.now()
        log.record(actor, "strike", entry.user, reason, str(entry.day_id))
        notify(entry.user, Struck(entry.day_id, reason=reason))


def reinstate(actor: User, entry: DailyEntry, reason: str) -> None:
    require_power_over(actor, entry.user)
    with entries.changing(entry) as entry:
        if not entry.struck_at:
            raise Refused(_("This entry has not been struck."))
        entry.counts, entry.struck_at = True, None
        log.record(actor, "reinstate", entry.user, reason, str(entry.day_id))
        notify(entry.user, Reinstated(entry.day_id, reason=reason))
