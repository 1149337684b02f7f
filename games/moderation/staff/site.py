"""The admin site itself: the way in, and the front page."""

from datetime import timedelta
from typing import Any

from django.contrib import admin
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.urls import URLPattern, URLResolver, path, reverse
from django.utils import timezone
from django.utils.functional import lazy
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.guests import account_of
from courtpiece_site.core.addresses import own_address
from courtpiece_site.core.refusals import Forbidden
from games.models import PhraseReport
from games.operations import status
from games.operations.details import site_name

from .actions import act
from .mail import send_test_mail
from .queries import cases_for, live_rooms, rooms_set_aside, staff_of

# The site has its own rate-limited password page, and nothing here uses the other two.
UNUSED = ("password_change", "password_change_done", "autocomplete", "view_on_site")


class StaffSite(admin.AdminSite):
    site_header = site_title = lazy(site_name, str)()
    index_title = gettext_lazy("Moderation")
    enable_nav_sidebar = False
    index_template = "admin/moderation/index.html"

    def get_urls(self) -> list[URLPattern | URLResolver]:
        return [
            path("do/<slug:name>/", self.admin_view(act), name="act"),
            path("do/<slug:name>/<slug:pk>/", self.admin_view(act), name="act"),
            path("test-mail/", self.admin_view(send_test_mail), name="test_mail"),
            *(url for url in super().get_urls() if getattr(url, "name", None) not in UNUSED),
        ]

    def login(self, request: HttpRequest, extra_context: dict[str, Any] | None = None) -> HttpResponse:
        """Takes no password: staff sign in where everyone does, under the same limits."""
        wanted = own_address(request.GET.get("next", ""), reverse("admin:index"))
        if self.has_permission(request):
            return redirect(wanted)
        if "HX-Request" in request.headers:
            return HttpResponse(status=204, headers={"HX-Refresh": "true"})
        if account_of(request):
            raise Forbidden(_("This part of the site is for moderators."))
        return redirect_to_login(wanted)

    def logout(self, request: HttpRequest, extra_context: dict[str, Any] | None = None) -> Any:
        return redirect("account_logout")

    def app_index(self, request: HttpRequest, app_label: str, extra_context: dict[str, Any] | None = None) -> Any:
        return redirect("admin:index")

    def index(self, request: HttpRequest, extra_context: dict[str, Any] | None = None) -> TemplateResponse:
        context = {
            "open_cases": cases_for(request).filter(state="open").count,
            "live_rooms": live_rooms().count,
            "phrases": PhraseReport.objects.filter(sent_at__gte=timezone.now() - timedelta(days=7)).count,
            "set_aside": rooms_set_aside().order_by("-set_aside_at")[:20],
            "status": status.summary() if staff_of(request).is_superuser else None,
        }
        return super().index(request, context)
