from django.urls import path, re_path

from . import ledger_views, links, management_views, night_views, views

urlpatterns = [
    path("from/<str:code>/", views.found, name="found_club"),
    path("join/<slug:link>/", views.by_link, name="club_link"),
    path("asking/<slug:link>/", views.asking, name="club_asking"),
    # A chat app may add to a link whatever followed it in the message.
    re_path(r"^join/(?P<link>\w+)/(?P<rest>.+)$", views.by_link),
    path("<slug:club_id>/", views.club_page, name="club"),
    path("<slug:club_id>/tables/", views.who_is_there, name="club_tables"),
    path("<slug:club_id>/sit/", views.sit, name="club_sit"),
    path("<slug:club_id>/people/", management_views.people, name="club_people"),
    path("<slug:club_id>/people/add/", links.add_member, name="club_add"),
    path("<slug:club_id>/people/<int:player_id>/link/", links.member_link, name="club_member_link"),
    path("<slug:club_id>/people/<int:player_id>/merge/", management_views.merge, name="club_merge"),
    path("<slug:club_id>/people/<int:player_id>/answer/", management_views.answer, name="club_answer"),
    path("<slug:club_id>/night/", night_views.plan_page, name="night_plan"),
    path("<slug:club_id>/night.ics", night_views.calendar, name="night_calendar"),
    path("<slug:club_id>/night/<int:night_id>/", night_views.change_night, name="night_change"),
    path("<slug:club_id>/night/<int:night_id>/answer/", night_views.answer, name="night_answer"),
    path("<slug:club_id>/can-play/", night_views.can_play, name="club_can_play"),
    path("<slug:club_id>/change/", management_views.change, name="club_change"),
    path("<slug:club_id>/leave/", management_views.leave, name="club_leave"),
    path("<slug:club_id>/rules/", management_views.rules, name="club_rules"),
    path("<slug:club_id>/ledger/", ledger_views.ledger_page, name="ledger"),
    path("<slug:club_id>/ledger/strike/", ledger_views.strike, name="ledger_strike"),
    path("<slug:club_id>/ledger.csv", ledger_views.export, name="ledger_csv"),
    path("<slug:club_id>/enter/<slug:pad_id>/", ledger_views.enter, name="enter_scorepad"),
]
