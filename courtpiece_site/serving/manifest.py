from django.http import HttpRequest, HttpResponse, JsonResponse
from django.templatetags.static import static
from django.utils.translation import get_language
from django.views.decorators.http import require_safe

from courtpiece_site.core.languages import direction, language_tag
from games.operations.details import site_name


@require_safe
def manifest(request: HttpRequest) -> HttpResponse:
    """Lets a phone put the site on its home screen."""
    icons = [
        {"src": static(f"art/icon-{size}.png"), "sizes": f"{size}x{size}", "type": "image/png", "purpose": purpose}
        for size in (192, 512)
        for purpose in ("any", "maskable")
    ]
    app = {
        "id": "/",
        "name": site_name(),
        "lang": language_tag(get_language()),
        "dir": direction(),
        "start_url": "/",
        "display": "standalone",
        "background_color": "#0b3327",
        "theme_color": "#0b3327",
        "icons": icons,
    }
    return JsonResponse(app, content_type="application/manifest+json")
