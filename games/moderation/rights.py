"""Who is a moderator, and whom they may act against."""

from typing import Any

from django.apps import AppConfig
from django.contrib.auth.models import Group, Permission
from django.db.models.signals import post_migrate
from django.dispatch import receiver
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.user_data import features
from courtpiece_site.core.refusals import Forbidden

MODERATORS = "Moderators"
DONE = ("post_notice", "sanction_player", "control_room", "void_match", "close_case")


@receiver(post_migrate)
def make_moderators_group(sender: AppConfig, using: str, **kwargs: Any) -> None:
    if sender.label == "games":
        viewed = [model for feature in features() for model in feature.moderated_models]
        names = [*DONE, *(f"view_{model.partition('.')[2].lower()}" for model in viewed)]
        ours = Permission.objects.using(using).filter(content_type__app_label__in=("accounts", "games"))
        Group.objects.using(using).get_or_create(name=MODERATORS)[0].permissions.set(ours.filter(codename__in=names))


def may_act_on(actor: User, user: User) -> bool:
    return actor.pk != user.pk and (actor.is_superuser or not (user.is_staff or user.is_superuser))


def require_power_over(actor: User, user: User) -> None:
    if not may_act_on(actor, user):
        raise Forbidden(_("Only an admin can act on other staff, and nobody on themselves."))
