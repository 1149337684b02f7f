"""Each game's own words. Sentences name them as %(trump)s, %(court)s and so on."""

from django.utils.text import capfirst
from django.utils.translation import pgettext_lazy

from games.rules import Rules
from games.rules.cards import NARAS, SARAS, TAK_NARAS
from games.rules.presets import preset_of

from .wording import cached_by_wording

USUAL = {
    "trump": pgettext_lazy("game word", "rung"),
    "caller": pgettext_lazy("game word", "caller"),
    "callers": pgettext_lazy("game word", "the callers"),
    "court": pgettext_lazy("game word", "Court"),
    "goon_court": pgettext_lazy("game word", "Goon Court (Bavan)"),
    "sweep": pgettext_lazy("game word", "all thirteen"),
    "a_sweep": pgettext_lazy("game word, in a sentence", "all thirteen"),
    "failed_sweep": pgettext_lazy("game word", "stopped short of thirteen"),
}
BY_PRESET = {
    "hokm": {
        "trump": pgettext_lazy("game word", "hokm"),
        "caller": pgettext_lazy("game word", "hakem"),
        "callers": pgettext_lazy("game word", "the hakem's team"),
        "court": pgettext_lazy("game word", "kot"),
        "goon_court": pgettext_lazy("game word", "hakem kot"),
    },
    "troefcall": {
        "trump": pgettext_lazy("game word", "troef"),
        "court": pgettext_lazy("game word", "kap"),
        "goon_court": pgettext_lazy("game word", "kap"),
        "sweep": pgettext_lazy("game word", "baunie"),
        "a_sweep": pgettext_lazy("game word, in a sentence", "a baunie (all thirteen)"),
        "failed_sweep": pgettext_lazy("game word", "failed baunie"),
    },
}

ORDER_NAMES = {
    SARAS: pgettext_lazy("a call", "Saras"),
    NARAS: pgettext_lazy("a call", "Naras"),
    TAK_NARAS: pgettext_lazy("a call", "Tak naras"),
}
BEST_FIRST = {SARAS: "A K … 2", NARAS: "2 3 … A", TAK_NARAS: "A 2 … K"}
ORDER_LINES = {
    SARAS: pgettext_lazy("a call", "No trump. The Ace is best, and the 2 worst."),
    NARAS: pgettext_lazy("a call", "No trump. The 2 is best, and the Ace worst."),
    TAK_NARAS: pgettext_lazy("a call", "No trump. The Ace is best, then the 2, and the King worst."),
}


@cached_by_wording(256)
def words_of(rules: Rules) -> dict[str, str]:
    """Each is also there with a capital, as "Trump" beside "trump". House rules use the usual ones."""
    words = {name: str(word) for name, word in (USUAL | BY_PRESET.get(preset_of(rules) or "", {})).items()}
    return words | {name.capitalize(): str(capfirst(word)) for name, word in words.items()}
