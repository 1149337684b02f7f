from django.urls import path

from . import crawlers, family, lesson_views, views

in_each_language = [
    path("rules/", views.rules_page, name="rules"),
    path("rules/your-table/", views.feedback, name="rules_feedback"),
    path("rules/<slug:slug>/", views.rules_page, name="rules_page"),
    path("glossary/", views.glossary, name="glossary"),
]
urlpatterns = [
    path("learn/", lesson_views.learn, name="learn"),
    path("learn/family/", family.family, name="family"),
    path("learn/crib/", family.crib_sheet, name="crib_sheet"),
    path("learn/round/", lesson_views.first_round, name="first_round"),
    path("learn/<slug:slug>/", lesson_views.lesson_step),
    path("learn/<slug:slug>/<int:number>/", lesson_views.lesson_step, name="lesson"),
    *in_each_language,
    path("sitemap.xml", crawlers.sitemap, name="sitemap"),
    path("robots.txt", crawlers.robots, name="robots"),
]
