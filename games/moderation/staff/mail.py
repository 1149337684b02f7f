"""The front page's button that sends a test mail."""

from django import forms
from django.conf import settings
from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.core.mail import send_mail
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts.models import User
from accounts.signals import mail_tried
from courtpiece_site.core.limits import TEST_MAILS_BY_USER
from games.operations.details import site_name

from .queries import staff_of


class AddressForm(forms.Form):
    address = forms.EmailField()


@require_POST
def send_test_mail(request: HttpRequest) -> HttpResponse:
    actor, form = staff_of(request), AddressForm(request.POST)
    if not actor.is_superuser or not settings.MAIL_IS_CONFIGURED:
        raise PermissionDenied
    if not form.is_valid():
        messages.error(request, _("Enter a valid email address."))
        return redirect("admin:index")
    TEST_MAILS_BY_USER.spend(actor.pk)
    try:
        send_mail(site_name(), _("This is a test. The site can send mail."), None, [form.cleaned_data["address"]])
    except OSError as error:
        mail_tried.send(User, error=error)
        messages.error(request, _("The mail could not be sent. The mail server's answer is below."))
    else:
        mail_tried.send(User, error="")
        messages.success(request, _("The mail server took the mail. Check that it arrives."))
    return redirect("admin:index")
