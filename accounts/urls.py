from allauth.account import views as allauth
from django.conf import settings
from django.urls import path, re_path

from . import link_views, move_links, shared_phone, views
from .sign_in import first_come, without_guests

_reset = allauth.PasswordResetView.as_view(extra_context={"mail": lambda: settings.MAIL_IS_CONFIGURED})

urlpatterns = [
    path("signup/", first_come(without_guests(allauth.signup)), name="account_signup"),
    path("login/", without_guests(allauth.login), name="account_login"),
    path("logout/", without_guests(allauth.logout), name="account_logout"),
    path("is-this-you/", shared_phone.is_this_you, name="is_this_you"),
    path("inactive/", allauth.account_inactive, name="account_inactive"),
    path("switch/", shared_phone.switch, name="switch_guest"),
    path("link/", link_views.own_link, name="own_link"),
    path("password/change/", without_guests(allauth.password_change), name="account_change_password"),
    path("password/set/", without_guests(allauth.password_set), name="account_set_password"),
    path("password/reset/", without_guests(_reset), name="account_reset_password"),
    path("password/reset/done/", allauth.password_reset_done, name="account_reset_password_done"),
    path("password/reset/key/done/", allauth.password_reset_from_key_done, name="account_reset_password_from_key_done"),
    re_path(
        r"^password/reset/key/(?P<uidb36>[0-9A-Za-z]+)-(?P<key>.+)/$",
        without_guests(allauth.password_reset_from_key),
        name="account_reset_password_from_key",
    ),
    path("settings/", views.settings_page, name="settings"),
    path("email/", first_come(views.email), name="email"),
    path("download/", views.download, name="download"),
    path("delete/", views.delete, name="delete_account"),
    path("preferences/", views.preferences, name="preferences"),
    path("move/", move_links.offer, name="move_offer"),
    path("move/<str:token>/", move_links.accept, name="move_accept"),
]

link_patterns = [
    path("", link_views.paste, name="paste_link"),
    # A chat app may add to a link whatever followed it in the message.
    re_path(r"^(?P<key>[0-9A-Za-z]+)/(?:.+)?$", link_views.open_link, name="personal_link"),
]
