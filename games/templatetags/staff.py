from django import template
from django.urls import reverse

from games.moderation.staff.actions import ACTIONS

register = template.Library()


@register.inclusion_tag("admin/moderation/button.html", takes_context=True)
def action(context: template.Context, name: str, pk: object = None, style: str = "") -> dict[str, object]:
    """A link to an action's form, which returns to this page; nothing for staff who may not use it."""
    request = context.get("request")
    return {
        "allowed": request is None or request.user.has_perm(ACTIONS[name].permission),
        "url": reverse("admin:act", args=[name] if pk is None else [name, pk]),
        "back": context.get("back") or (request.path if request else ""),
        "title": ACTIONS[name].title,
        "style": style,
    }


@register.filter
def action_title(name: str) -> str:
    return str(ACTIONS[name].title)
