"""The pages on which a club's people and rules are looked after."""

from collections.abc import Callable
from functools import partial

from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts.names import clean_name
from courtpiece_site.core.addresses import own_address
from courtpiece_site.core.methods import get_or_post
from courtpiece_site.core.refusals import Refused
from games.live.editing import editing
from games.models import Club, ClubPlayer, Kind, Notice
from games.models.club import new_link
from games.room_base.forms import SetupForm
from games.room_base.seating import change_setup
from games.room_base.setup import Setup
from games.rules import Rules

from . import membership, merging, news
from .access import Right, club_view
from .forms import ClubForm, RulesNameForm
from .ledger import Ledger
from .links import NewMemberForm, links_of
from .membership import State

CHANGES: dict[str, Callable[[ClubPlayer], None]] = {
    "admit": membership.admit,
    "decline": membership.decline,
    "remove": membership.remove,
    "make-keeper": partial(membership.set_keeper, is_keeper=True),
    "unmake-keeper": partial(membership.set_keeper, is_keeper=False),
}


@get_or_post
@club_view(Right.USE, to_change=Right.MANAGE)
def people(request: HttpRequest, club: Club, player: ClubPlayer) -> HttpResponse:
    name, form = club.name, ClubForm(instance=club)
    if request.method == "POST":
        # A copy, since a form that fails has already changed its instance.
        form = ClubForm(request.POST, instance=Club.objects.get(pk=club.pk))
        if form.is_valid():
            form.instance.named_by = club.named_by if form.instance.name == name else player.user
            form.save()
            for other in membership.members(club).exclude(pk=player.pk) if form.instance.name != name else ():
                membership.notify_player(other, news.Renamed(form.instance))
            messages.success(request, _("Your settings are saved."))
            return redirect("club_people", club.pk)
    ledger = Ledger(club)
    groups = {
        state: [(each, ledger.names[pk]) for pk, each in ledger.players.items() if each.state == state]
        for state in State.values
    }
    asking = [each for each, _name in groups[State.ASKING] if player.is_keeper]
    context = {"club": club, "player": player, "form": form, "asking": asking}
    return render(
        request, "clubs/people.html", context | {"groups": groups} | (_for_keeper(club) if player.is_keeper else {})
    )


def _for_keeper(club: Club) -> dict[str, object]:
    links = links_of(club)
    unopened = {user_id for user_id, link in links.items() if link.user.link_used_at is None}
    return {"new_member": NewMemberForm.blank(), "linked": set(links), "unopened": unopened}


@require_POST
@club_view(Right.MANAGE)
def answer(request: HttpRequest, club: Club, player: ClubPlayer, player_id: int) -> HttpResponse:
    """To a request to join, from its notice on any page or at a table. Another keeper may have answered first."""
    for other in club.players.filter(pk=player_id, state=State.ASKING):
        (membership.admit if request.POST.get("answer") == "admit" else membership.decline)(other)
    return redirect(own_address(request.POST.get("next", ""), club.get_absolute_url()))


@get_or_post
@club_view(Right.MANAGE)
def merge(request: HttpRequest, club: Club, player: ClubPlayer, player_id: int) -> HttpResponse:
    extra, ledger = get_object_or_404(club.players, pk=player_id), Ledger(club)
    others = {str(pk): each for pk, each in ledger.players.items() if each.is_member and each != extra}
    if request.method != "POST":
        offered = [(pk, ledger.names[each.pk]) for pk, each in others.items()]
        return render(request, "clubs/merge.html", {"club": club, "name": ledger.names[extra.pk], "others": offered})
    merging.merge(player, extra, others.get(request.POST.get("kept", ""), extra))
    messages.success(request, _("They are now one member of the club."))
    return redirect("club_people", club.pk)


@require_POST
@club_view(Right.MANAGE)
def change(request: HttpRequest, club: Club, player: ClubPlayer) -> HttpResponse:
    what, _space, number = request.POST.get("do", "").partition(" ")
    other = (
        club.players.filter(pk=number).first() if number.isascii() and number.isdigit() and len(number) < 18 else None
    )
    if what == "new-link":
        club.link = new_link()
        club.save(update_fields=["link"])
        messages.success(request, _("The old link no longer works. Members can still come in from the home page."))
    elif what == "rename" and other and other.state == State.RELATIVE:
        try:
            other.relative_name = clean_name(request.POST.get("name", ""))
        except ValidationError as error:
            raise Refused(error.messages[0]) from None
        other.save()
    elif what == "remove" and other and other.state == State.RELATIVE:
        membership.remove_relative(other)
    elif what in CHANGES and other and not (what == "remove" and other == player):
        CHANGES[what](other)
        if not club.players.filter(state=State.ASKING).exists():
            Notice.objects.filter(topic=news.Asked(club).topic()).delete()
    else:
        raise Refused(_("That is no longer there."))
    return redirect(own_address(request.POST.get("next", ""), reverse("club_people", args=[club.pk])))


@require_POST
@club_view(Right.USE)
def leave(request: HttpRequest, club: Club, player: ClubPlayer) -> HttpResponse:
    messages.success(request, _("You have left the club."))
    membership.part_with(player)
    return redirect("clubs")


@get_or_post
@club_view(Right.MANAGE)
def rules(request: HttpRequest, club: Club, player: ClubPlayer) -> HttpResponse:
    data = request.POST if request.method == "POST" else None
    form = SetupForm(data, Setup(**club.setup | {"rules": Rules.from_dict(club.setup["rules"])}), Kind.CLUB)
    naming = RulesNameForm(data, initial={"rules_name": club.rules_name})
    if not all([form.is_valid(), naming.is_valid()]):
        context = {"heading": _("The club's rules"), "submit": _("Save"), "back": club.get_absolute_url()}
        return render(request, "clubs/rules.html", context | {"form": form, "naming": naming})
    club.setup, name = form.setup.as_played().columns(), naming.cleaned_data["rules_name"]
    club.named_by, club.rules_name = club.named_by if name == club.rules_name else player.user, name
    club.save()
    # A match that is being played keeps its rules, and the next one there has these.
    for room_id in club.rooms.filter(closed_at=None, set_aside_at=None).order_by("pk").values_list("pk", flat=True):
        with editing(room_id) as table:
            columns = ("rules", "toss", "level") if table.running else club.setup
            change_setup(table, player.user_id, {name: club.setup[name] for name in columns})
    return redirect(club)
