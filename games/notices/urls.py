from django.urls import path

from . import push_views, showing

urlpatterns = [
    path("notices/", showing.banner, name="notices"),
    path("notices/<int:notice_id>/seen/", showing.notice_seen, name="notice_seen"),
    path("notifications/", push_views.notifications, name="notifications"),
    path("notifications/browser/", push_views.browser, name="push_browser"),
]
