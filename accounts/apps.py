from django.apps import AppConfig


class AccountsConfig(AppConfig):
    name = "accounts"

    def ready(self) -> None:
        from . import entrance, renewal, sanctions  # noqa: F401 (connects their receivers)
