"""The addresses of a request that begins with a language, such as /fa/rules/. Its links to such pages keep it."""

from django.conf.urls.i18n import i18n_patterns
from django.urls import path

from games.learn.urls import in_each_language
from games.moderation.phrases import report_phrase

from . import urls
from .urls import handler400, handler403, handler404, handler500  # noqa: F401 (Django looks for them here)

# Of two patterns with one name, a link uses the later.
urlpatterns = [
    *urls.urlpatterns,
    *i18n_patterns(*in_each_language, path("report/phrase/", report_phrase, name="report_phrase")),
]
