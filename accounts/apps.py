from django.apps import AppConfig


class AccountsConfig(AppConfig):
    name = "accounts"

    def ready(self) -> None:
        from . import (  # noqa: F401 (connects their receivers)
            renewal,
            sign_in,
        )
