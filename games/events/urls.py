from django.urls import include, path

from . import card_views, deal_views, desk_views, entry_views, names_views, people_views, setup_views, views

_of_one_event = [
    path("", views.event_page, name="event"),
    path("version/", views.version, name="event_version"),
    path("screen/", views.screen, name="event_screen"),
    path("log/", views.log_page, name="event_log"),
    path("rounds/<int:number>/", views.round_page, name="event_round"),
    path("rounds/<int:number>/deals/<int:deal>/", deal_views.deal_page, name="event_deal"),
    path("standings.csv", views.standings_file, name="event_standings"),
    path("record.json", views.record_file, name="event_record"),
    path("enter/", entry_views.enter, name="event_enter"),
    path("partner/<int:entrant_id>/<slug:key>/", entry_views.partner, name="event_partner"),
    path("tables/<int:number>/<slug:key>/", card_views.table_card, name="event_table"),
    path("entrants/<int:entrant_id>/<slug:key>/", card_views.entrant_link, name="event_entrant"),
    path("organise/<slug:key>/", people_views.organise, name="event_organise"),
    path("desk/", desk_views.desk, name="event_desk"),
    path("do/", desk_views.take_step, name="event_step"),
    path("results/<int:fixture_id>/", desk_views.result, name="event_result"),
    path("print/", desk_views.printed, name="event_print"),
    path("names/", names_views.names, name="event_names"),
    path("people/", people_views.people, name="event_people"),
    path("people/<int:player_id>/", people_views.replace, name="event_replace"),
    path("settings/", setup_views.settings, name="event_settings"),
]

urlpatterns = [
    path("", setup_views.events, name="events"),
    path("new/", setup_views.new, name="new_event"),
    path("<slug:event_id>/", include(_of_one_event)),
]
