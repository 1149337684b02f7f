"""Asking for notifications, and choosing which."""

from base64 import urlsafe_b64decode
from datetime import time, timedelta
from typing import Any

from cryptography.hazmat.primitives.asymmetric.ec import SECP256R1, EllipticCurvePublicKey
from django import forms
from django.conf import settings
from django.contrib import messages
from django.db import transaction
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import get_language, gettext_lazy
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from accounts.guests import known_user, user_or_new_guest
from accounts.models import User
from accounts.sessions import LINK_USE
from courtpiece_site.core.limits import PUSH_CHANGES_BY_USER, TEST_PUSHES_BY_USER
from courtpiece_site.core.methods import get_or_post
from courtpiece_site.core.refusals import Forbidden, Refused
from courtpiece_site.core.zones import known_zone
from games.models import PushChoices, Subscription
from games.models.push import PushKind

from . import push_service
from .news import News
from .sending import notify

BROWSERS_A_USER = 10


class Trial(News):
    event = "push_trial"
    words = gettext_lazy("This is a test. If it also came as a notification, they are working.")
    true_for = timedelta(minutes=5)
    push_kind = "trial"

    def link(self) -> str:
        return reverse("notifications")

    def topic(self) -> str:
        return self.event


class ChoicesForm(forms.Form):
    kinds = forms.MultipleChoiceField(choices=PushKind, required=False, widget=forms.CheckboxSelectMultiple)
    quiet = forms.BooleanField(label=gettext_lazy("Quiet hours, when nothing is sent"), required=False)
    quiet_from = forms.TimeField(label=gettext_lazy("From"), widget=forms.TimeInput({"type": "time"}, "%H:%M"))
    quiet_until = forms.TimeField(label=gettext_lazy("Until"), widget=forms.TimeInput({"type": "time"}, "%H:%M"))

    def __init__(self, data: Any, now: PushChoices) -> None:
        initial = {
            "kinds": [kind for kind in PushKind.values if kind not in now.kinds_off],
            "quiet": now.quiet_from is not None,
            "quiet_from": now.quiet_from or time(23),
            "quiet_until": now.quiet_until or time(7),
        }
        super().__init__(data, initial=initial)

    def columns(self) -> dict[str, object]:
        said = self.cleaned_data
        hours = {name: said[name] if said["quiet"] else None for name in ("quiet_from", "quiet_until")}
        return {"kinds_off": [kind for kind in PushKind.values if kind not in said["kinds"]], **hours}


class SubscriptionForm(forms.Form):
    endpoint = forms.CharField(max_length=1000)
    p256dh = forms.RegexField(r"^[A-Za-z0-9_-]{87}=?\Z")
    auth = forms.RegexField(r"^[A-Za-z0-9_-]{22}(==)?\Z")

    def clean(self) -> None:
        try:
            point = urlsafe_b64decode(self.cleaned_data.get("p256dh", "") + "=")
            EllipticCurvePublicKey.from_encoded_point(SECP256R1(), point)
        except ValueError:
            raise forms.ValidationError("not a key") from None
        if not push_service.is_push_service(self.cleaned_data.get("endpoint", "")):
            raise forms.ValidationError("not a push service")


@never_cache
@get_or_post
def notifications(request: HttpRequest) -> HttpResponse:
    choices = PushChoices.objects.filter(user=request.user.pk or 0).first() or PushChoices()
    form = ChoicesForm(request.POST if request.method == "POST" else None, choices)
    if not form.is_valid():
        return render(request, "notices/notifications.html", {"form": form})
    user = user_or_new_guest(request)
    PUSH_CHANGES_BY_USER.spend(user.pk)
    PushChoices.objects.update_or_create(user=user, defaults=form.columns())
    messages.success(request, _("Your settings are saved."))
    return redirect("notifications")


@require_POST
def browser(request: HttpRequest) -> HttpResponse:
    """What a page's script asks, for its own browser: the site's "key", to turn them "on" or "off", or a "test"."""
    if (user := known_user(request)) is None:
        raise Forbidden(_("We hold nothing for this browser. If you have an account, sign in first."))
    PUSH_CHANGES_BY_USER.spend(user.pk)
    match request.POST.get("do"):
        case "key":
            return HttpResponse(push_service.public_key(), content_type="text/plain")
        case "on":
            _subscribe(request, user)
        case "off":
            Subscription.objects.filter(session=request.session.session_key or "").delete()
        case "test":
            TEST_PUSHES_BY_USER.spend(user.pk)
            notify(user, Trial())
        case _:
            raise Refused(_("That is no longer there."))
    return HttpResponse(status=204)


@transaction.atomic
def _subscribe(request: HttpRequest, user: User) -> None:
    if not (form := SubscriptionForm(request.POST)).is_valid():
        raise Refused(_("This site cannot send notifications to this browser."))
    User.require_lock(user.pk)
    said, session = form.cleaned_data, request.session.session_key or ""
    # On a shared phone, the address may have been somebody else's until now.
    this_browser = Subscription.objects.filter(Q(session=session) | Q(endpoint=said["endpoint"]))
    this_browser.exclude(session=session, endpoint=said["endpoint"]).delete()
    columns = {
        "user": user,
        "link_use_id": request.session.get(LINK_USE),
        "language": get_language(),
        "zone": known_zone(request.POST.get("zone", "")) or settings.TIME_ZONE,
    }
    Subscription.objects.update_or_create(session_id=session, defaults=said | columns)
    oldest = user.subscriptions.order_by("-pk").values_list("pk", flat=True)[BROWSERS_A_USER:]
    Subscription.objects.filter(pk__in=list(oldest)).delete()
