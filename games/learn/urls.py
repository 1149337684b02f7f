from django.urls import path

from . import crawlers, views

urlpatterns = [
    path("rules/", views.rules_page, name="rules"),
    path("rules/your-table/", views.feedback, name="rules_feedback"),
    path("rules/<slug:slug>/", views.rules_page, name="rules_page"),
    path("glossary/", views.glossary, name="glossary"),
    path("sitemap.xml", crawlers.sitemap, name="sitemap"),
    path("robots.txt", crawlers.robots, name="robots"),
]
