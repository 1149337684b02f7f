from django.contrib import admin
from django.urls import include, path
from django.views.decorators.http import require_POST
from django.views.i18n import set_language

from accounts.urls import link_patterns

from .serving.manifest import manifest

urlpatterns = [
    path("", include("games.urls")),
    path("language/", require_POST(set_language), name="set_language"),
    path("manifest.webmanifest", manifest, name="manifest"),
    path("accounts/", include("accounts.urls")),
    path("iam/", include(link_patterns)),
    path("admin/", admin.site.urls),
]

handler400 = "courtpiece_site.core.errors.bad_request"
handler403 = "courtpiece_site.core.errors.forbidden"
handler404 = "courtpiece_site.core.errors.not_found"
handler500 = "courtpiece_site.core.errors.server_error"
