"""Cases: the list, and one case with its evidence."""

from collections.abc import Iterator
from datetime import datetime
from typing import Any

from django.contrib import admin
from django.db.models import Prefetch, Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext_lazy as _

from accounts.names import search_pattern
from games.display.drawing import draw
from games.models import Case, Message, Report
from games.moderation.rights import may_act_on

from .base import ReadOnly, time_column
from .queries import cases_for, dossier, people_called, staff_of

REPORTS_SHOWN = 30


class StateFilter(admin.SimpleListFilter):
    """Shows the open cases unless asked for others."""

    title = _("State")
    parameter_name = "state"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, Any]]:
        return list(Case.State.choices)

    def value(self) -> str:
        return super().value() or Case.State.OPEN

    def choices(self, changelist: Any) -> Iterator[Any]:
        _all, *states = super().choices(changelist)
        return iter(states)

    def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
        return queryset.filter(state=self.value())


@admin.register(Case)
class CaseAdmin(ReadOnly):
    list_display = ("name", "about", "count", time_column("opened_at", _("When")))
    list_filter = (StateFilter,)
    search_fields = ("name",)
    change_list_template = "admin/moderation/live_list.html"

    def get_queryset(self, request: HttpRequest) -> QuerySet[Case]:
        return cases_for(request).prefetch_related(Prefetch("reports", Report.objects.only("case", "kind")))

    def search(self, rows: QuerySet[Any], term: str) -> QuerySet[Any]:
        return rows.filter(Q(name__iregex=search_pattern(term)) | Q(user__in=people_called(term)))

    @admin.display(description=_("What is wrong?"))
    def about(self, case: Case) -> str:
        return ", ".join(sorted({report.get_kind_display() for report in case.reports.all()}))

    @admin.display(description=_("Reports"))
    def count(self, case: Case) -> str:
        return draw("admin/moderation/count.html", count=len(case.reports.all()))

    def change_view(self, request: HttpRequest, object_id: str, *args: Any, **kwargs: Any) -> HttpResponse:
        case = self.find(request, object_id)
        latest = Report.objects.filter(case=case).select_related("reporter", "room", "match").order_by("-pk")
        reports = list(latest[:REPORTS_SHOWN])
        quoted = Message.objects.filter(pk__in={line["id"] for report in reports for line in report.chat})
        actor = staff_of(request)
        removable = {message.pk: may_act_on(actor, message.author) for message in quoted.select_related("author")}

        def shown(line: dict[str, Any]) -> dict[str, Any]:
            state = {"gone": line["id"] not in removable, "removable": removable.get(line["id"])}
            return line | state | {"at": datetime.fromisoformat(line["at"])}

        return self.page(
            request,
            "case",
            title=case.name,
            case=case,
            reports=[(report, [shown(line) for line in report.chat]) for report in reports],
            **dossier(request, case.user) if case.user else {"may_act": True},
        )
