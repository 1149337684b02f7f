"""Any form may be the first that a visitor sends. Most tests turn the CSRF check off, so these turn it on."""

from html.parser import HTMLParser

import pytest
from django.test import Client

from games.learn.course import LESSONS
from games.models import Room
from games.puzzles.shipped import all_puzzles
from tests.support.clubs import club_of, pad_of
from tests.support.daily import made_day
from tests.support.tables import from_example, lobby

pytestmark = pytest.mark.django_db
PAGES = """
    / /play/ /invite/ /t/{code}/ /learn/family/?trump=first_cut /learn/call/3/ /learn/win/{last_step}/ /learn/round/
    /puzzles/ /puzzles/{puzzle}/ /daily/ /clubs/ /clubs/{club}/ /scorepad/ /rules/your-table/ /rules/hokm/
    /matches/{match}/ /matches/{match}/rounds/1/?step=3 /accounts/settings/ /accounts/signup/ /accounts/login/
"""


class Forms(HTMLParser):
    """What each button of each POST form on a page would send, with something typed in every empty field."""

    def __init__(self, page, path):
        super().__init__()
        self.path, self.forms, self.buttons, self.inside = path, {}, [], None
        self.feed(page)

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        if tag == "form" and given.get("method") == "post":
            self.inside = given.get("id") or len(self.forms)
            self.forms[self.inside] = given.get("action") or self.path, {}
        elif tag == "button" and "disabled" not in given and given.get("type") != "button":
            self.buttons.append((given.get("form", self.inside), given))
        elif tag in ("input", "textarea") and self.inside is not None and "name" in given:
            self.forms[self.inside][1].update(self.typed(given))

    def handle_endtag(self, tag):
        if tag == "form":
            self.inside = None

    @staticmethod
    def typed(field):
        kind, name = field.get("type"), field["name"]
        if kind in ("radio", "checkbox"):
            return {name: field.get("value", "on")} if "checked" in field else {}
        empty = "" if kind in ("hidden", "email") else "a long Gulab 4" if kind == "password" else f"Gul{name[-1]}"
        return {name: field.get("value") or empty}

    def posts(self):
        for form, button in self.buttons:
            if form in self.forms:
                address, fields = self.forms[form]
                pressed = {button["name"]: button.get("value", "")} if "name" in button else {}
                yield button.get("formaction", address), fields | pressed


def visit(path):
    visitor = Client(enforce_csrf_checks=True)
    page = visitor.get(path, follow=True)
    assert page.status_code in (200, 403), path
    here = page.redirect_chain[-1][0] if page.redirect_chain else path
    return visitor, list(Forms(page.text, here).posts())


def test_every_form_works_as_a_visitors_first_post_and_leaves_the_others_on_its_page_working(cast):
    room, _left = from_example(cast, "blind-call", stop=99, target=1)
    made_day(deals=1), pad_of(cast[0])
    known = {"code": lobby(cast[:1]).code, "match": room.match_id, "club": club_of(cast[0]).pk}
    tried = set()
    for path in PAGES.format(**known, puzzle=min(all_puzzles()), last_step=len(LESSONS["win"].steps)).split():
        posts = visit(path)[1]
        assert posts, path
        for number, (address, fields) in enumerate(posts):
            if (button := (address, *fields, fields.get("action"), fields.get("as"))) in tried:
                continue
            tried.add(button)
            visitor, fresh = visit(path)
            answer = visitor.post(*fresh[number], follow=True)
            assert answer.status_code == 200, (path, address, fields)
            # As if from a second tab, or after going back. Signing up is meant to spoil earlier forms.
            token = fresh[number][1]["csrfmiddlewaretoken"]
            again = visitor.post("/language/", {"csrfmiddlewaretoken": token, "language": "en"})
            assert again.status_code == (403 if "password1" in fields else 302), (path, address, fields)


def test_a_visitor_who_finds_their_familys_game_can_invite_friends_to_it():
    visitor, posts = visit("/learn/family/?trump=sealed")
    asked = visitor.post(*next(post for post in posts if "friends" in post[1]), follow=True)
    assert asked.status_code == 200
    visitor.post(*next(post for post in Forms(asked.text, "/invite/").posts() if "name" in post[1]))
    assert (Room.objects.get().kind, Room.objects.get().rules["trump"]) == ("friends", "sealed")
