"""What moderation keeps about a person."""

from collections.abc import Iterator
from typing import Any

from django.db.models import OuterRef, QuerySet
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.models import User
from accounts.user_data import Kept, UserData
from games.models import Case, Report


class ModerationData(UserData):
    relations = ("games.Case.user", "games.Report.reporter", "games.LogLine.user", "games.LogLine.actor")
    moderated_models = ("games.Case", "games.LogLine", "games.PhraseReport")
    moderators_see = gettext_lazy("Reports, with who made them, and the log of all that moderators have done.")

    def kept(self) -> Iterator[Kept]:
        yield Kept(_("Moderation"), _("Reports and the moderators' log, with the names in them, for good."))
        yield Kept(_("Wrong phrases"), _("What readers report about a translation, with no name on it, for good."))

    def export(self, user: User) -> dict[str, object]:
        # Reports about the user are left out, since they would give away who made them.
        return {"reports_made": list(Report.objects.filter(reporter=user).order_by("pk").values("kind", "note", "at"))}

    def merge(self, guest: User, user: User, *, same_person: bool) -> None:
        if same_person:
            guest.cases.update(user=user)
            guest.log_lines.update(user=user)
            Report.objects.filter(reporter=guest).update(reporter=user)

    def keeps_merged_guest(self, guest: User) -> bool:
        return guest.cases.exists() or guest.log_lines.exists()

    def rows_needing(self, guest: OuterRef) -> Iterator[QuerySet[Any]]:
        yield Case.objects.filter(user=guest, state=Case.State.OPEN)
