from django.contrib import admin
from django.urls import include, path

urlpatterns = [
    path("", include("games.urls")),
    path("accounts/", include("accounts.urls")),
    path("admin/", admin.site.urls),
]

handler400 = "courtpiece_site.errors.bad_request"
handler403 = "courtpiece_site.errors.forbidden"
handler404 = "courtpiece_site.errors.not_found"
handler500 = "courtpiece_site.errors.server_error"
