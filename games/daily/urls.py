from datetime import date

from django.urls import path, register_converter

from . import views


class DateConverter:
    regex = "[0-9]{4}-[0-9]{2}-[0-9]{2}"

    def to_python(self, value: str) -> date:
        return date.fromisoformat(value)

    def to_url(self, value: date) -> str:
        return str(value)


register_converter(DateConverter, "date")

urlpatterns = [
    path("daily/", views.day_page, name="daily"),
    path("daily/play/", views.play, name="daily_play"),
    path("daily/preparing/", views.preparing, name="daily_preparing"),
    path("daily/tables/", views.standings_page, name="daily_tables"),
    path("daily/<date:when>/", views.day_page, name="daily_day"),
    path("daily/<date:when>/<int:number>/", views.deal_page, name="daily_deal"),
    path("daily/<date:when>/<int:number>/record.json", views.deal_record, name="daily_record"),
    path("clubs/<slug:club_id>/daily/", views.club_standings, name="club_daily"),
]
