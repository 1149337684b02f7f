"""The pages on which a personal link is opened, pasted, made and turned off."""

import re

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import translation
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from courtpiece_site.core.addresses import own_address
from courtpiece_site.core.limits import PERSONAL_LINKS_BY_USER
from courtpiece_site.core.methods import get_or_post
from courtpiece_site.core.refusals import Forbidden
from courtpiece_site.core.sharing import Share

from . import personal_links, shared_phone
from .guests import known_user
from .models import PersonalLink, User
from .sessions import LINK_USE

USES_SHOWN = 20


@never_cache
@get_or_post
def open_link(request: HttpRequest, key: str) -> HttpResponse:
    """Opening it changes nothing until a tap, since chat apps fetch links."""
    link, present = personal_links.find(key), known_user(request)
    onwards = reverse("club", args=[link.club_id]) if link.club_id else reverse("home")
    if present == link.user:
        return redirect(onwards)
    translation.activate(link.language)
    if request.method != "POST":
        shared_phone.check_switch(request, link.user)
        return render(request, "accounts/link_open.html", {"link": link, "present": present})
    personal_links.come_in(request, key)
    return shared_phone.in_language(redirect(onwards), link.language)


@never_cache
@get_or_post
def paste(request: HttpRequest) -> HttpResponse:
    """An app on an iPhone's home screen has cookies of its own, and no link can be opened in it."""
    if found := re.search(rf"[0-9A-Fa-f]{{{personal_links.KEY_LENGTH}}}", request.POST.get("link", "")):
        return redirect("personal_link", found[0])
    return render(request, "accounts/link_paste.html", {"failed": request.method == "POST"})


@never_cache
@get_or_post
def own_link(request: HttpRequest) -> HttpResponse:
    guest, own_use = known_user(request), request.session.get(LINK_USE)
    if guest is None or not guest.is_guest:
        raise Forbidden(_("Only a guest needs this. With an account, just sign in on the other browser."))
    if request.method != "POST":
        context = {
            "link": personal_links.link_of(guest),
            "ticket": personal_links.new_ticket(PersonalLink.objects.filter(user=guest).first()),
            "uses": guest.link_uses.order_by("-pk")[:USES_SHOWN],
            "own_use": own_use,
        }
        return render(request, "accounts/link_own.html", context)
    PERSONAL_LINKS_BY_USER.spend(guest.pk)
    if "ticket" in request.POST:
        with transaction.atomic():
            User.require_lock(guest.pk)
            path = personal_links.make(guest, request.POST["ticket"], translation.get_language(), spared=own_use)
        return render(request, "accounts/link_made.html", {"share": Share.of(request, path)})
    if "off" in request.POST:
        personal_links.turn_off(guest, spared=own_use)
        messages.success(request, _("Your link is off. Every other browser that used it is signed out."))
    personal_links.note_uses_as_known(request)
    return redirect(own_address(request.POST.get("next", ""), reverse("own_link")))
