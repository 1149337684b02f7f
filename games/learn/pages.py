"""The rules pages, in reading order."""

from dataclasses import dataclass

from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from games.display.rules_text import PRESET_LINES, PRESET_NAMES
from games.rules import PRESETS, Rules
from games.rules.presets import preset_of


@dataclass(frozen=True)
class Page:
    slug: str
    title: StrOrPromise
    summary: StrOrPromise
    preset: str = ""
    also_called: str = ""
    """Another name or spelling by which people search for the game."""

    @property
    def search_title(self) -> StrOrPromise:
        if not self.preset:
            return self.title
        name = f"{self.title} ({self.also_called})" if self.also_called else self.title
        return _("%(game)s: rules and how to play") % {"game": name}

    @property
    def url(self) -> str:
        return reverse("rules_page", args=[self.slug]) if self.slug else reverse("rules")

    @property
    def template(self) -> str:
        return f"learn/variants/{self.preset}.html" if self.preset else f"learn/{self.slug or 'guide'}.html"


_ALSO_CALLED = {
    "classic": "Court Piece",
    "single_sir": "Single Sar",
    "double_sir": "Double Sar",
    "hidden_rung": "Be-ranga",
    "band_rung": "Band Rang",
    "troefcall": "Troeff Call",
}
VARIANTS = {
    id: Page(id.replace("_", "-"), PRESET_NAMES[id], PRESET_LINES[id], id, _ALSO_CALLED.get(id, "")) for id in PRESETS
}
REGIONAL = Page("regional", _("Where tables differ"), _("Regional customs, house rules and two common mistakes."))
CHAPTERS = (
    (
        _("Start here"),
        (
            Page("", _("How to play Court Piece"), _("The rules of Rung in ten minutes, with a picture for each.")),
            Page("watch", _("Watch a round"), _("A whole round plays itself, with a caption for every card.")),
        ),
    ),
    (
        _("Variants"),
        (
            Page("compare", _("The variants compared"), _("Every table's rules and points, side by side.")),
            *VARIANTS.values(),
            REGIONAL,
        ),
    ),
    (
        _("At the table"),
        (
            Page("tactics", _("Tactics"), _("What to call, what to lead, and how to count the rung.")),
            Page("signals", _("Partner signals"), _("What your cards may fairly tell your partner.")),
            Page("etiquette", _("Etiquette and reneging"), _("Good manners, and the one serious offence.")),
            Page("this-site", _("How this site plays"), _("How we deal, time and rate your matches.")),
        ),
    ),
)
PAGES = {page.slug: page for _title, pages in CHAPTERS for page in pages}


def page_for(rules: Rules) -> Page:
    """House rules have no page of their own, but each of their options is explained among the regional ones."""
    return VARIANTS.get(preset_of(rules) or "", REGIONAL)


def page_after(page: Page) -> Page | None:
    order = list(PAGES.values())
    return next(iter(order[order.index(page) + 1 :]), None)
