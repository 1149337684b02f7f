"""Offering friendship on another feature's page."""

from typing import Any

from django import template

from accounts.guests import known_user
from accounts.models import User
from games.friends.lists import standings

register = template.Library()


@register.inclusion_tag("friends/button.html", takes_context=True)
def befriend(context: dict[str, Any], other: User | None) -> dict[str, object]:
    """{% befriend user %}, for an account or for somebody whom the reader has met."""
    request = context["request"]
    found = standings(reader, [other]) if other and (reader := known_user(request)) else []
    return {"found": found, "csrf_token": context["csrf_token"], "next": request.get_full_path()}
