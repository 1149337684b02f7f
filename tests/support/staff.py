from django.contrib.auth.models import Group

from games.models import Message
from tests.support.tables import account, client_of, tell


def moderator(handle="meher", **columns):
    user = account(handle, is_staff=True, **columns)
    user.groups.add(Group.objects.get(name="Moderators"))
    return user


def admin(handle="admin", **columns):
    return account(handle, is_staff=True, is_superuser=True, **columns)


def do(staff, action, target=None, reason="Be civil", **answers):
    """Send an action's form. It redirects if the action was done."""
    address = f"/admin/do/{action}/" + (f"{target.pk}/" if target else "")
    return client_of(staff).post(address, {"reason": reason} | answers)


def done(*args, **answers):
    response = do(*args, **answers)
    assert response.status_code == 302, response.text


def said(room, user, text):
    tell(room, user, "say", text=text)
    return Message.objects.latest("pk")


def report(reporter, message, **answers):
    form = {"player": message.author_id, "kind": "abuse"} | answers
    return client_of(reporter).post(f"/report/messages/{message.pk}/", form)
