"""About, privacy and terms. Each period on them is the constant that the code goes by."""

from datetime import timedelta

from django.conf import settings
from django.db import connection
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from accounts.models import USERNAMES_KEPT
from accounts.user_data import features
from courtpiece_site.core import backups


@require_safe
def about(request: HttpRequest) -> HttpResponse:
    return render(request, "operations/about.html")


@require_safe
def terms(request: HttpRequest) -> HttpResponse:
    return render(request, "operations/terms.html")


@require_safe
def privacy(request: HttpRequest) -> HttpResponse:
    context = {
        "kept": [entry for feature in features() for entry in feature.kept()],
        "moderators_see": [feature.moderators_see for feature in features() if feature.moderators_see],
        "username_days": USERNAMES_KEPT.days,
        "cookie_days": timedelta(seconds=settings.SESSION_COOKIE_AGE).days,
        "own_backups": connection.vendor == "sqlite",
        "backup_days": backups.KEPT[backups.DAILY].days,
        "longest_backup_days": max(backups.KEPT.values()).days,
    }
    return render(request, "operations/privacy.html", context)
