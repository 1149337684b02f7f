"""A user's own settings and data."""

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from courtpiece_site.core.limits import DOWNLOADS_BY_USER
from courtpiece_site.core.methods import get_or_post
from courtpiece_site.core.refusals import Forbidden
from courtpiece_site.core.streaming import json_response

from .deletion import delete_user
from .forms import EmailForm, PasswordForm, PreferencesForm, SettingsForm
from .guests import for_accounts, known_user, user_or_new_guest
from .models import PREFERENCES, USERNAMES_KEPT, User
from .shared_phone import guest_set_aside, sign_out
from .signals import settings_changed
from .user_data import features


@require_POST
def preferences(request: HttpRequest) -> HttpResponse:
    """Saves the switches in the table's menu."""
    form = PreferencesForm(request.POST, instance=user_or_new_guest(request))
    if not form.is_valid():
        return HttpResponse(status=400)
    form.instance.save(update_fields=PREFERENCES)
    settings_changed.send(User, user=form.instance)
    return HttpResponse(status=204)


@never_cache
@get_or_post
def settings_page(request: HttpRequest) -> HttpResponse:
    user = known_user(request)
    # A copy, since a form that fails has already changed its instance, and the page shows the user's name.
    instance = User.objects.get(pk=user.pk) if user else User()
    form = SettingsForm(request.POST if request.method == "POST" else None, instance=instance)
    if form.is_valid():
        user = user_or_new_guest(request)
        User.objects.filter(pk=user.pk).update(**form.cleaned_data)
        settings_changed.send(User, user=user)
        messages.success(request, _("Your settings are saved."))
        return redirect("settings")
    blocked = user.blocked.order_by("username") if user else ()
    return render(
        request, "accounts/settings.html", {"form": form, "blocked": blocked, "set_aside": guest_set_aside(request)}
    )


@get_or_post
@for_accounts
def email(request: HttpRequest, account: User) -> HttpResponse:
    form = EmailForm(account, request.POST or None, initial={"email": account.email})
    if not form.is_valid():
        return render(request, "accounts/email.html", {"form": form})
    with transaction.atomic():
        account.email = form.cleaned_data["email"]
        account.save(update_fields=["email"])
        # allauth's copy of the old address would still be able to reset the password.
        account.emailaddress_set.all().delete()  # type: ignore[attr-defined]
    messages.success(request, _("Your settings are saved."))
    return redirect("settings")


@never_cache
@require_POST
def download(request: HttpRequest) -> HttpResponseBase:
    user = _require_user(request)
    DOWNLOADS_BY_USER.spend(user.pk)
    data: dict[str, object] = {"format": "courtpiece-data/1"}
    for feature in features():
        data |= feature.export(user)
    response = json_response(request, data)
    response["Content-Disposition"] = 'attachment; filename="courtpiece-data.json"'
    return response


@never_cache
@get_or_post
def delete(request: HttpRequest) -> HttpResponse:
    user = _require_user(request)
    form = PasswordForm(user, request.POST if request.method == "POST" else None)
    if not form.is_valid():
        return render(request, "accounts/delete.html", {"form": form, "days": USERNAMES_KEPT.days})
    delete_user(user.pk)
    sign_out(request)
    messages.success(request, _("Your account and its data are deleted."))
    return redirect("home")


def _require_user(request: HttpRequest) -> User:
    if (user := known_user(request)) is None:
        raise Forbidden(_("We hold nothing for this browser. If you have an account, sign in first."))
    return user
