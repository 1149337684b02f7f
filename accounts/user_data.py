"""What every feature says about the data that it keeps for a person."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any, ClassVar

from django.apps import apps
from django.conf import settings
from django.db.models import OuterRef, QuerySet
from django.utils.module_loading import import_string
from django_stubs_ext import StrOrPromise

from .models import User


@dataclass(frozen=True)
class Kept:
    """One entry on the privacy page."""

    title: str
    words: str
    """What is kept, who sees it, and for how long."""


class UserData(ABC):
    """One feature's answers. Each feature has a subclass in its `user_data.py`, listed in `settings.USER_DATA`."""

    relations: ClassVar[Sequence[str]] = ()
    """Its fields that point at a user, each as "app.Model.field". A test fails for a field that no feature claims."""
    moderated_models: ClassVar[Sequence[str]] = ()
    """The models that moderators may read in the admin, each as "app.Model"."""
    moderators_see: ClassVar[StrOrPromise] = ""
    """What they can read there, for the privacy page."""

    @abstractmethod
    def kept(self) -> Iterable[Kept]:
        """For the privacy page."""

    @abstractmethod
    def export(self, user: User) -> Mapping[str, object]:
        """What to add to the download of their data. Give a long list as an iterator, so that it is streamed."""

    @abstractmethod
    def merge(self, guest: User, user: User, *, same_person: bool) -> None:
        """Give `user` what the guest has. Whatever is left with the guest is then deleted with them.

        `same_person` is true if the user was made from the guest. Otherwise the two may only have shared a phone.
        """

    def delete(self, user: User) -> None:  # noqa: B027 (most features need nothing here)
        """Whatever must happen before the user's row is deleted, beyond what `on_delete` does."""

    def lock(self, user_ids: Sequence[int]) -> None:  # noqa: B027
        """Lock the shared rows that `merge` or `delete` will change. Every feature locks before any of them changes."""

    def check_merge(self, guest: User, user: User) -> None:  # noqa: B027
        """Before a guest's link moves them into a browser that has a user. It may raise `Refused`."""

    def check_shared_browser(self, present: User, coming: User) -> None:  # noqa: B027
        """Before a browser that can play as `present` becomes `coming`, by a personal link. It may raise `Refused`."""

    def asks_before_merge(self, guest: User) -> bool:
        """Whether this guest has so much to lose that whoever signs in must first say that they are the guest."""
        return False

    def keeps_merged_guest(self, guest: User) -> bool:
        """Whether the guest must still exist, though unable to play, after somebody else has signed in."""
        return False

    def rows_needing(self, guest: OuterRef) -> Iterable[QuerySet[Any]]:
        """An old guest is tidied away only if all of these are empty. By default they are all of their rows here."""
        for relation in self.relations:
            model, _dot, field = relation.rpartition(".")
            yield apps.get_model(model)._default_manager.filter(**{field: guest})


@cache
def features() -> Sequence[UserData]:
    """In the order in which locks are taken."""
    return [import_string(path)() for path in settings.USER_DATA]


def lock_all_data(user_ids: Sequence[int], *, ending: int) -> None:
    """For a caller who holds these users' locks, and is about to end one of them.

    Afterwards no new row can point at that user. Whoever tries to add one waits, and is refused if the user has gone.
    """
    for feature in features():
        feature.lock(user_ids)
    # Not sooner: somebody who holds a room's lock may need to add such a row before they can let go of it.
    User.objects.select_for_update().filter(pk=ending).exists()
    # Once more, for whatever the user joined in between.
    for feature in features():
        feature.lock(user_ids)
