from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from .forms import PreferencesForm
from .guests import user_or_new_guest


@require_POST
def preferences(request: HttpRequest) -> HttpResponse:
    """Saves the switches in the table's menu."""
    form = PreferencesForm(request.POST, instance=user_or_new_guest(request))
    if not form.is_valid():
        return HttpResponse(status=400)
    form.instance.save(update_fields=list(form.fields))
    return HttpResponse(status=204)
