"""What every list in the admin has in common."""

from collections.abc import Callable
from typing import Any

from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.safestring import SafeString
from django_stubs_ext import StrOrPromise

from games.display.drawing import draw
from games.display.times import local_time


class ReadOnly(admin.ModelAdmin[Any]):
    """Nothing is edited in place: things change only through the logged actions."""

    actions = None
    list_per_page = 50
    show_full_result_count = False
    show_facets = admin.ShowFacets.NEVER
    sortable_by = ()
    view_on_site = False
    ordering = ("-pk",)
    change_form_template = "admin/moderation/row.html"

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def get_fields(self, request: HttpRequest, obj: Any = None) -> Any:
        """Only what is named, so that no secret column shows by default."""
        return self.fields or self.list_display

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        # Django allows any column of the model, and ?secret__startswith= would spell out a secret.
        return lookup.removesuffix("__exact") in [getattr(each, "parameter_name", each) for each in self.list_filter]

    def get_search_results(self, request: HttpRequest, queryset: QuerySet[Any], search_term: str) -> tuple[Any, bool]:
        term = search_term.strip()[:100]
        return (self.search(queryset, term) if term else queryset), False

    def search(self, rows: QuerySet[Any], term: str) -> QuerySet[Any]:
        return rows

    def find(self, request: HttpRequest, object_id: str) -> Any:
        """The row for a page of our own, which like the rest takes no POST."""
        if request.method not in ("GET", "HEAD") or not self.has_view_permission(request):
            raise PermissionDenied
        if (row := self.get_object(request, object_id)) is None:
            raise Http404
        return row

    def page(self, request: HttpRequest, template: str, **context: Any) -> HttpResponse:
        return render(request, f"admin/moderation/{template}.html", self.admin_site.each_context(request) | context)


def time_column(field: str, title: StrOrPromise) -> Callable[[Any], SafeString]:
    """A column that shows a time in the moderator's own zone."""

    def column(row: Any) -> SafeString:
        return local_time(getattr(row, field))

    column.__name__ = field
    return admin.display(description=title)(column)


def action_link(name: str, pk: object, back: str) -> SafeString:
    """`back` names the address to return to."""
    return draw("admin/moderation/link.html", cache=False, name=name, pk=pk, back=reverse(back))
