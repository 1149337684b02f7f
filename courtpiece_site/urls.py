from django.contrib import admin
from django.urls import include, path

from accounts.urls import link_patterns

from .serving import languages
from .serving.manifest import manifest

urlpatterns = [
    path("", include("games.urls")),
    path("language/", languages.set_language, name="set_language"),
    path("language/offer/", languages.offer, name="language_offer"),
    path("manifest.webmanifest", manifest, name="manifest"),
    path("accounts/", include("accounts.urls")),
    path("iam/", include(link_patterns)),
    path("admin/", admin.site.urls),
]

handler400 = "courtpiece_site.core.errors.bad_request"
handler403 = "courtpiece_site.core.errors.forbidden"
handler404 = "courtpiece_site.core.errors.not_found"
handler500 = "courtpiece_site.core.errors.server_error"
