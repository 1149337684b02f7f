"""Members whom a keeper adds by name, and the personal links that make a browser them."""

import secrets

from django import forms
from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import translation
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_POST

from accounts import personal_links
from accounts.forms import NameField
from accounts.models import PersonalLink, User
from courtpiece_site.core.limits import GUESTS_BY_ADDRESS, PERSONAL_LINKS_BY_USER, address_of
from courtpiece_site.core.methods import get_or_post
from courtpiece_site.core.refusals import Busy, Forbidden, Refused
from courtpiece_site.core.sharing import Share
from games.models import Club, ClubPlayer, Participant

from . import membership
from .access import Right, club_view
from .membership import State


class LinkForm(forms.Form):
    language = forms.ChoiceField(
        label=gettext_lazy("Their language"), choices=settings.LANGUAGES, widget=forms.RadioSelect
    )
    ticket = forms.CharField(max_length=60, widget=forms.HiddenInput)

    @classmethod
    def blank(cls, link: PersonalLink | None = None) -> "LinkForm":
        language = link.language if link else translation.get_language()
        return cls(auto_id="link_%s", initial={"language": language, "ticket": personal_links.new_ticket(link)})


class NewMemberForm(LinkForm):
    name = NameField()
    name.label, name.widget.attrs["autocomplete"] = gettext_lazy("Their name"), "off"
    field_order = ["name", "language"]


def links_of(club: Club) -> dict[int, PersonalLink]:
    """By user id, for those whose links this club's keepers may make."""
    return PersonalLink.objects.filter(club_id=club.pk).select_related("user").in_bulk()


@require_POST
@club_view(Right.MANAGE)
def add_member(request: HttpRequest, club: Club, player: ClubPlayer) -> HttpResponse:
    if not (form := NewMemberForm(request.POST)).is_valid():
        field = next(field for field in form if field.errors)
        messages.error(request, f"{field.label}: {field.errors[0]}")
        return redirect("club_people", club.pk)
    # The username follows from the form, so one that is sent twice adds one person.
    name, ticket = form.cleaned_data["name"], form.cleaned_data["ticket"]
    username = "guest+" + salted_hmac("games.clubs.added", f"{club.pk} {ticket} {name}").hexdigest()[:20]
    added = club.players.filter(user__username=username).first()
    if added is None and User.objects.filter(username=username).exists():
        raise Refused(_("That has already been done."))
    added = added or _make_member(request, ClubPlayer(club=club), name, username)
    return _give_link(request, added, form)


@get_or_post
@club_view(Right.MANAGE)
def member_link(request: HttpRequest, club: Club, player: ClubPlayer, player_id: int) -> HttpResponse:
    """For a relative in the ledger, who becomes a member; or a new one, for somebody whom the club added."""
    other = get_object_or_404(club.players, pk=player_id)
    link = None if other.state == State.RELATIVE else _require_link(other)
    form = LinkForm(request.POST) if request.method == "POST" else LinkForm.blank(link)
    if not form.is_valid():
        playing = Participant.objects.filter(user=other.user_id or 0, match__club=club, match__ended_at=None).exists()
        context = {"club": club, "other": other, "link": link, "form": form, "playing": playing}
        return render(request, "clubs/member_link.html", context)
    if link is None:
        _make_member(request, other, other.relative_name, f"guest+{secrets.token_hex(8)}")
    return _give_link(request, other, form)


def _make_member(request: HttpRequest, player: ClubPlayer, name: str, username: str) -> ClubPlayer:
    GUESTS_BY_ADDRESS.spend(address_of(request))
    player.user, player.relative_name = User.objects.create_user(username, is_guest=True, display_name=name), ""
    PersonalLink.objects.create(user=player.user, club_id=player.club_id)
    membership.make_member(player)
    return player


def _require_link(player: ClubPlayer) -> PersonalLink:
    link = PersonalLink.objects.filter(user=player.user_id or 0, club_id=player.club_id).first()
    if link is None or not player.is_member:
        raise Forbidden(_("A keeper can make a link only for somebody whom this club added, and who still allows it."))
    return link


def _give_link(request: HttpRequest, player: ClubPlayer, form: LinkForm) -> HttpResponse:
    PERSONAL_LINKS_BY_USER.spend(request.user.pk)
    # A user's lock comes before a club's, so this must not wait for it.
    if not User.objects.select_for_update(no_key=True, skip_locked=True).filter(pk=player.user_id or 0).exists():
        raise Busy
    guest, club, language = _require_link(player).user, player.club, form.cleaned_data["language"]
    path = personal_links.make(guest, form.cleaned_data["ticket"], language, club_id=club.pk)
    with translation.override(language):
        words = _("%(name)s, this is your own link to Rung at %(club)s. Keep it, and do not pass it on:")
    text = words % {"name": f"\u2068{guest.name}\u2069", "club": f"\u2068{club.name}\u2069"}
    context = {"club": club, "guest": guest, "has_a_namesake": membership.has_a_namesake(player)}
    return render(request, "clubs/link_made.html", context | {"share": Share.of(request, path, text)})
