from django.urls import path

from . import blocking, phrases, views

urlpatterns = [
    path("report/t/<slug:code>/", views.report_at_table, name="report_at_table"),
    path("report/messages/<int:message_id>/", views.report_message, name="report_message"),
    path("report/players/<str:handle>/", views.report_profile, name="report_profile"),
    path("report/friends/<int:lasting_id>/", views.report_friend, name="report_friend"),
    path("report/matches/<slug:match_id>/rounds/<int:number>/", views.report_replay, name="report_replay"),
    path("report/clubs/<slug:link>/", views.report_club, name="report_club"),
    path("report/scorepad/<slug:pad_id>/", views.report_scorepad, name="report_scorepad"),
    path("report/events/<slug:event_id>/", views.report_event, name="report_event"),
    path("report/phrase/", phrases.report_phrase, name="report_phrase"),
    path("accounts/block/", blocking.block, name="block"),
]
