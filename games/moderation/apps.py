from importlib import import_module

from django.contrib.admin.apps import SimpleAdminConfig


class StaffConfig(SimpleAdminConfig):
    """The admin without discovery, which would bring in editable pages for groups and e-mail addresses."""

    default_site = "games.moderation.staff.site.StaffSite"

    def ready(self) -> None:
        super().ready()
        import_module("games.admin")
