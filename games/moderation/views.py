"""The players' side: reporting somebody, or blocking them from the same page."""

from collections.abc import Iterable

from django.contrib import messages
from django.db.models import Q
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from accounts.guests import known_user
from accounts.models import User
from courtpiece_site.core.limits import REPORTS_BY_ADDRESS, REPORTS_BY_USER, address_of
from courtpiece_site.core.methods import get_or_post
from courtpiece_site.core.refusals import Forbidden, Refused
from games.chat.log import may_read
from games.display.lineup import Lineup
from games.friends.access import known_to
from games.live.disclosure import match_or_404
from games.live.table import Table
from games.models import Club, Event, Message, Report, Scorepad
from games.room_base.access import Right, room_view

from . import event_actions
from .blocking import add_block
from .cases import Occasion, file_report
from .club_actions import names_in
from .forms import BlockForm, NoteForm, ReportForm


@get_or_post
@room_view(Right.LEAVE)
def report_at_table(request: HttpRequest, table: Table) -> HttpResponse:
    reporter, room = _reporter(request), table.room
    # With those who played or spoke here and have since left.
    present = Q(pk__in=room.members.values("user")) | Q(pk__in=room.messages.values("author"))
    if room.match:
        present |= Q(pk__in=room.match.participants.values("user"))
    occasion = Occasion(room, room.match)
    return _report(request, reporter, User.objects.filter(present).order_by("pk"), occasion, room.get_absolute_url())


@never_cache
@get_or_post
def report_message(request: HttpRequest, message_id: int) -> HttpResponse:
    reporter = _reporter(request)
    message = Message.objects.filter(pk=message_id).select_related("room", "author").first()
    table = Table.load(message.room) if message and message.room else None
    # The form quotes the message, so it opens only for somebody who can read that at the table.
    if not (message and table and table.admits(reporter.pk) and may_read(table, table.members[reporter.pk], message)):
        raise Forbidden(_("That message has been removed, or you are no longer in its room."))
    occasion = Occasion(table.room, table.match, message=message)
    return _report(request, reporter, [message.author], occasion, table.room.get_absolute_url())


@never_cache
@get_or_post
def report_profile(request: HttpRequest, handle: str) -> HttpResponse:
    if (player := User.by_handle(handle)) is None:
        raise Http404
    return _report(request, _reporter(request), [player], Occasion(), player.get_absolute_url())


@never_cache
@get_or_post
def report_friend(request: HttpRequest, lasting_id: int) -> HttpResponse:
    """A friend, or somebody who has asked to be one. A guest has no profile to report."""
    reporter = _reporter(request)
    return _report(request, reporter, [known_to(reporter, lasting_id)], Occasion(), reverse("friends"))


@never_cache
@get_or_post
def report_replay(request: HttpRequest, match_id: str, number: int) -> HttpResponse:
    match = match_or_404(match_id)
    row = get_object_or_404(match.rounds.only("number", "match"), number=number)
    players = User.objects.filter(participations__match=match).distinct().order_by("pk")
    occasion = Occasion(match.room, match, row.number)
    return _report(request, _reporter(request), players, occasion, match.get_absolute_url())


@never_cache
@get_or_post
def report_club(request: HttpRequest, link: str) -> HttpResponse:
    """By its link, since whoever has that has read its name."""
    club = get_object_or_404(Club, link=link)
    keeper = club.players.filter(is_keeper=True, state="member").first()
    occasion = Occasion(club=club, named=names_in(club))
    return _report_a_name(
        request, club.named_by or (keeper.user if keeper else None), occasion, club.name, club.invitation
    )


@never_cache
@get_or_post
def report_scorepad(request: HttpRequest, pad_id: str) -> HttpResponse:
    pad = get_object_or_404(Scorepad, pk=pad_id)
    return _report_a_name(request, pad.owner, Occasion(scorepad=pad, named=str(pad)), str(pad), pad.get_absolute_url())


@never_cache
@get_or_post
def report_event(request: HttpRequest, event_id: str) -> HttpResponse:
    event = get_object_or_404(Event, pk=event_id)
    organiser = event.organisers.select_related("user").first()
    author, occasion = (
        event.named_by or (organiser and organiser.user),
        Occasion(event=event, named=event_actions.names_in(event)),
    )
    return _report_a_name(request, author or None, occasion, event.name, event.get_absolute_url())


def _report_a_name(request: HttpRequest, author: User | None, at: Occasion, shown: str, back: str) -> HttpResponse:
    """The case is on whoever wrote it, whom the reporter need not know."""
    reporter, form = _reporter(request), NoteForm(request.POST if request.method == "POST" else None)
    if author is None or author == reporter:
        raise Refused(_("There is nobody else here to report."))
    if not form.is_valid():
        return render(request, "moderation/report_name.html", {"form": form, "shown": shown, "back": back})
    REPORTS_BY_USER.spend(reporter.pk)
    REPORTS_BY_ADDRESS.spend(address_of(request))
    file_report(reporter, author, Report.Kind.NAME, form.cleaned_data["note"], at)
    return render(request, "moderation/reported.html", {"back": back})


def _reporter(request: HttpRequest) -> User:
    if (user := known_user(request)) is None:
        raise Forbidden(_("Only players can report. Sign in, or open this in the browser where you played."))
    return user


def _report(request: HttpRequest, reporter: User, people: Iterable[User], at: Occasion, back: str) -> HttpResponse:
    others = {user.pk: user for user in people if user != reporter}
    if not others:
        raise Refused(_("There is nobody else here to report."))
    data = request.POST if request.method == "POST" else None
    names = _names(others.values(), at)
    if data and "block" in data:
        chosen = BlockForm(names, data)
        if chosen.is_valid():
            blocked = add_block(reporter, others[chosen.cleaned_data["player"]])
            return render(request, "moderation/reported.html", {"back": back, "blocked": blocked})
        messages.error(request, _("Choose whom to block."))
        data = None
    form = ReportForm(names, data, initial={"kind": Report.Kind.ABUSE} if at.message else {})
    if not form.is_valid():
        return render(
            request,
            "moderation/report.html",
            {"form": form, "quoted": at.message, "author": at.message and names[at.message.author_id], "back": back},
        )
    REPORTS_BY_USER.spend(reporter.pk)
    REPORTS_BY_ADDRESS.spend(address_of(request))
    answers = form.cleaned_data
    file_report(reporter, others[answers["player"]], answers["kind"], answers["note"], at)
    return render(request, "moderation/reported.html", {"back": back, "player": answers["player"]})


def _names(people: Iterable[User], at: Occasion) -> dict[int, str]:
    """As the reporter saw them, where several share a name, and with each account's username."""
    seen: dict[int | None, str] = {}
    if at.match:
        lineup = Lineup.of(at.match)
        seen = {each.user_id: lineup.player(each).name for each in lineup.participants}
    if at.room and not at.round:
        table = Table.load(at.room)
        seen |= {user_id: table.person(user_id).name for user_id in (*table.members, *table.former)}
    return {user.pk: user.labelled(seen.get(user.pk, user.name)) for user in people}
