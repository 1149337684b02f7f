"""What is kept in the account itself: names, settings, blocks and sanctions."""

from collections.abc import Iterator
from typing import Any

from django.db.models import OuterRef, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from . import sanctions
from .models import IDLE_GUESTS_KEPT, PREFERENCES, USERNAMES_KEPT, PersonalLink, RetiredUsername, Sanction, User
from .user_data import Kept, UserData


class AccountData(UserData):
    relations = (
        "accounts.RetiredUsername.user",
        "accounts.LinkUse.user",
        "accounts.PersonalLink.user",
        "accounts.Sanction.user",
        "accounts.User.signed_in_as",
        "accounts.User.blocked",
        "accounts.User.groups",
        "accounts.User.user_permissions",
        "account.EmailAddress.user",
        "admin.LogEntry.user",
    )
    moderated_models = ("accounts.User", "accounts.Sanction")
    moderators_see = gettext_lazy(
        "Every account and guest: their names, when they joined, their mutes and bans, "
        "and which account signed in on a guest's browser if that guest had chatted or been reported."
    )

    def kept(self) -> Iterator[Kept]:
        yield Kept(
            _("Your account"),
            _(
                "Your username, name, chosen picture, settings, ratings and block list, a hash of your password, "
                "and your e-mail address if you gave one: until you delete the account."
            ),
        )
        yield Kept(
            _("A username that was reset"),
            _("A hash of it, until you delete the account, so that nobody takes it and you can be told the new one."),
        )
        guests = _(
            "A name, settings and matches, until you delete them. A guest who never played is deleted after "
            "%(guest_days)s days, unless moderators are dealing with them."
        )
        yield Kept(_("A guest"), guests % {"guest_days": IDLE_GUESTS_KEPT.days})
        yield Kept(
            _("A personal link"),
            _(
                "A hash of it, its language, which club made it, and when each browser used it: until it is replaced, "
                "or you sign up."
            ),
        )

    def export(self, user: User) -> dict[str, object]:
        columns = ("display_name", "email", "date_joined", "last_choices", "hides_presence", *PREFERENCES)
        return {
            "username": None if user.is_guest else user.username,
            **{name: getattr(user, name) for name in columns},
            "usernames_reset": user.former_usernames.count(),
            "blocked": [other.name if other.is_guest else other.username for other in user.blocked.all()],
            "sanctions": list(user.sanctions.values("kind", "reason", "began_at", "until", "lifted_at")),
            "personal_link": PersonalLink.objects.filter(user=user).values("language", "made_at", "club_id").first(),
            "personal_link_used": list(user.link_uses.order_by("pk").values_list("at", flat=True)),
        }

    def merge(self, guest: User, user: User, *, same_person: bool) -> None:
        PersonalLink.objects.filter(user=guest).delete()
        guest.link_uses.all().delete()
        if not same_person:
            return
        fields = ["display_name", "last_choices", "hides_presence", *PREFERENCES]
        for name in fields:
            setattr(user, name, getattr(guest, name))
        user.avatar, user.first_id = guest.picture, guest.lasting_id
        User.objects.filter(pk=guest.pk).update(first_id=None)
        user.save(update_fields=[*fields, "first_id"])
        user.blocked.add(*guest.blocked.all())
        user.blocked_by.add(*guest.blocked_by.all())
        guest.former_guests.update(signed_in_as=user)
        if guest.sanctions.update(user=user):
            sanctions.note_ban(user)

    def delete(self, user: User) -> None:
        if not user.is_guest:
            RetiredUsername.add(user.username)
            user.former_usernames.update(until=timezone.now() + USERNAMES_KEPT)

    def keeps_merged_guest(self, guest: User) -> bool:
        return guest.sanctions.exists()

    def rows_needing(self, guest: OuterRef) -> Iterator[QuerySet[Any]]:
        yield Sanction.active().filter(user=guest)
        yield PersonalLink.objects.filter(user=guest).exclude(digest=None)
