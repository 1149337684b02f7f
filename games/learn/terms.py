"""The glossary's entries. A dagger marks a spelling that no published source has confirmed."""

from dataclasses import dataclass

from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy
from django_stubs_ext import StrOrPromise

from games.rules import Card


@dataclass(frozen=True)
class Term:
    slug: str
    name: StrOrPromise
    roman: tuple[str, ...]
    urdu: tuple[str, ...]
    devanagari: tuple[str, ...]
    cards: str
    meaning: StrOrPromise = ""
    also: tuple[str, ...] = ()
    """Spellings that search finds, and the page does not show."""
    page: str | None = None
    """The slug of the rules page that explains it."""

    @property
    def spellings(self) -> tuple[str, ...]:
        # The slug keeps the English name findable in every language.
        return (str(self.name), self.slug, *self.roman, *self.urdu, *self.devanagari, *self.also)


def _term(
    slug: str, name: StrOrPromise, names: str, cards: str, meaning: StrOrPromise, page: str | None = None
) -> Term:
    """`names` is "roman | Urdu | Devanagari | other spellings", each a list with commas."""
    roman, urdu, devanagari, *also = (tuple(word.strip() for word in part.split(",")) for part in names.split("|"))
    return Term(slug, name, roman, urdu, devanagari, cards, meaning, also[0] if also else (), page)


_PIP = _("A number card. It beats the lower numbers of its suit.")
_SUIT = _("One of the four suits. None outranks another until it is made the rung.")

RANKS = {
    "A": _term(
        "ace",
        pgettext_lazy("rank", "Ace"),
        "ikka | یکّا, اکا† | इक्का | yakka, ekka, اکہ, یکہ, एक्का, تک",
        "AS",
        _("The highest card of a suit."),
    ),
    "K": _term(
        "king",
        pgettext_lazy("rank", "King"),
        "badshah | بادشاہ | बादशाह | badsha, raja, راجہ, राजा",
        "KH",
        _("Second only to the Ace."),
    ),
    "Q": _term(
        "queen",
        pgettext_lazy("rank", "Queen"),
        "begum, malka | بیگم†, ملکہ | बेगम, मलिका† | begam, malika, rani, رانی, रानी, بی بی",
        "QD",
        _("Below the King, above the Jack."),
    ),
    "J": _term(
        "jack",
        pgettext_lazy("rank", "Jack"),
        "gola, ghulam | گولا†, غلام | गोला†, ग़ुलाम | gulam",
        "JC",
        _("The lowest picture card."),
    ),
    "T": _term("ten", "10", "dahla | دہلا | दहला | dehla", "TS", _("The highest number card.")),
    "9": _term("nine", "9", "nahla | نہلا | नहला | nehla", "9H", _PIP),
    "8": _term("eight", "8", "athi | اٹھی† | अट्ठी†", "8D", _PIP),
    "7": _term("seven", "7", "satti | ستی† | सत्ती†", "7C", _PIP),
    "6": _term("six", "6", "chhikki | چھکی† | छक्की† | chhakki", "6S", _PIP),
    "5": _term("five", "5", "panji | پنجی† | पंजी", "5H", _PIP),
    "4": _term("four", "4", "chauki | چوکی† | चौकी | choki", "4D", _PIP),
    "3": _term("three", "3", "tiggi | تگی† | तिग्गी† | tikki, तिक्की", "3C", _PIP),
    "2": _term("two", "2", "duggi | دگی | दुग्गी† | dukki, दुक्की, دولو", "2S", _("The lowest card of a suit.")),
}
SUITS = {
    "S": _term(
        "spades",
        pgettext_lazy("suit", "spades"),
        "hukam | حکم | हुकुम | hukum",
        "AS",
        _("Hukum can also mean trump, so for that this site says rung."),
    ),
    "H": _term("hearts", pgettext_lazy("suit", "hearts"), "paan | پان | पान", "AH", _SUIT),
    "D": _term("diamonds", pgettext_lazy("suit", "diamonds"), "eent | اینٹ | ईंट", "AD", _SUIT),
    "C": _term("clubs", pgettext_lazy("suit", "clubs"), "chirya | چڑیا | चिड़िया | chiriya, chidiya, خاج", "AC", _SUIT),
}
WORDS = (
    _term(
        "court-piece",
        _("Court Piece"),
        "Rung, Rang, Coat Piece, Coat Pees, Hukum | کوٹ پیس, رنگ | कोर्ट पीस | kot pees",
        "KS QH AD",
        _("The game itself: four players, two teams, first to seven tricks."),
        "",
    ),
    _term(
        "trump",
        _("Trump"),
        "rung, rang, turup, turrup, hukum | رنگ, ترپ | रंग, तुरुप | trumps, ट्रम्प, ٹرمپ",
        "AS 2H",
        _("The suit that beats the other three for one round. Rang means colour."),
        "",
    ),
    _term(
        "ace-of-trumps",
        _("Ace of trumps"),
        "turup ka ikka | ترپ کا اکا† | तुरुप का इक्का†",
        "AH",
        _("The one card that nothing beats; also whoever saves the day."),
    ),
    _term(
        "caller",
        _("Caller"),
        "hakem | حاکم† | हाकिम† | hakim, call, calling, callers",
        "QS 7H AH",
        _("The player next after the dealer, who names the rung and leads first."),
        "",
    ),
    _term(
        "trick", _("Trick"), "sir, sar | سر | सर | tricks", "9C KC AC 3C", _("Four cards, one from each player."), ""
    ),
    _term(
        "cut",
        _("To cut"),
        "kaatna | کاٹ لگانا | काटना† | ruff, overcut, first cut, cutting",
        "AD 2C",
        _("To play a trump when you have none of the led suit."),
        "",
    ),
    _term(
        "court",
        _("Court"),
        "kot, coat | کوٹ | कोट",
        "QS KS AS",
        _("A sweep: the first seven tricks, or at some tables all thirteen."),
        "",
    ),
    _term(
        "goon-court",
        _("Defenders' Court"),
        "bavan, bavney, baunie, goon court | باون† | बावन† | bawan, 52, گون کوٹ, गून कोट",
        "5D 2D",
        _(
            "A Court made against the team that called. Bavan means 52, its score in Karachi. "
            "At some tables bavney or baunie means all thirteen tricks instead."
        ),
        "karachi",
    ),
    _term(
        "bayasi",
        _("Open-hand challenge"),
        "bayasi | بیاسی† | बयासी† | biyasi, 82",
        "8S 2S",
        _("A promise to take all thirteen tricks with your cards on show. Bayasi means 82, its score in Karachi."),
        "karachi",
    ),
    _term(
        "teharvi",
        _("Trump by the 13th card"),
        "teharvi | تیرہویں† | तेरहवाँ पत्ता† | terhvi, thirteenth, later card",
        "TD",
        _("The caller lets the last card of their hand set the rung."),
        "karachi",
    ),
    _term(
        "double-sir",
        _("Double Sir"),
        "double sir, double sar | ڈبل سر† | डबल सर† | double sir with aces, ace rule",
        "AC KC",
        _("Tricks pile up until one player wins two running."),
        "double-sir",
    ),
    _term(
        "hidden-rung",
        _("Hidden Rung"),
        "be-ranga | بے رنگا† | बेरंगा† | beranga, chhupa rung, چھپا رنگ, छुपा रंग",
        "QS 4D",
        _("Nobody calls: the first card played off suit sets the rung."),
        "hidden-rung",
    ),
    _term(
        "band-rung",
        _("Band Rung"),
        "band rung | بند رنگ† | बंद रंग† | band rang, bund rung, closed rung, sealed, seal, open the rung",
        "9H",
        _("The caller lays the rung face down, until somebody opens it."),
        "band-rung",
    ),
)
PLAY = (
    _term("suit", _("Suit"), "suit | سوٹ† | सूट† | suits", "AS AH AD AC", _("Spades, hearts, diamonds or clubs."), ""),
    _term("hand", _("Hand"), "patte | پتّے† | पत्ते† | cards", "KS 9H 4D", _("The cards that one player holds."), ""),
    _term(
        "partner",
        _("Partner"),
        "saathi | ساتھی† | साथी† | team, پارٹنر, ٹیم, टीम",
        "KH QH",
        _("The player opposite you. The two of you are a team."),
        "",
    ),
    _term(
        "dealer",
        _("Dealer"),
        "dealer | ڈیلر† | डीलर† | deal, shuffle, baant, بانٹ, बाँट",
        "2C 3D",
        _("The player just before the caller, who shuffles and gives out the cards."),
        "",
    ),
    _term(
        "toss",
        _("The toss"),
        "toss | ٹاس† | टॉस†",
        "KD 7S",
        _("Everyone draws a card, and the highest calls in the first round."),
        "",
    ),
    _term(
        "redeal",
        _("Redeal"),
        "dobara baant | دوبارہ بانٹ† | दोबारा बाँट†",
        "9S 6H 3C",
        _("A caller whose five cards are all 10 or lower may ask for a new deck."),
        "single-sir",
    ),
    _term(
        "blind-call",
        _("Called blind"),
        "bin dekhe | بِن دیکھے† | बिना देखे†",
        "AC",
        _("The caller names the rung (trump) blind, before anyone has seen a card."),
    ),
    _term(
        "lead",
        _("To lead"),
        "chaal | چال† | चाल† | leader, led, پہل, पहली चाल",
        "AD",
        _("To play the first card of a trick."),
        "",
    ),
    _term(
        "follow-suit",
        _("Following suit"),
        "suit dena | چال کا سوٹ دینا† | चाल का सूट देना†",
        "KC 5C",
        _("Playing a card of the suit that was led. You must, if you have one."),
        "",
    ),
    _term(
        "discard",
        _("To discard"),
        "phenkna | پھینکنا† | फेंकना† | throw, void",
        "AH 2D",
        _("To throw a card of another suit, and not a trump, when you cannot follow."),
        "",
    ),
    _term(
        "renege",
        _("Reneging"),
        "patta chhupana | پتّا چھپانا† | सूट छुपाना† | revoke",
        "QC 4H",
        _("Not following suit when you could. It is the serious offence at a real table, and cannot be done here."),
        "etiquette",
    ),
    _term(
        "pile",
        _("Pile"),
        "dheri | ڈھیری† | ढेर† | pickup",
        "8C 8D",
        _("In Double Sir, the tricks in the middle that nobody has taken yet."),
        "double-sir",
    ),
    _term(
        "defenders",
        _("Defenders"),
        "difa | دفاعی ٹیم† | बचाव टीम† | defence, defense, opponents",
        "JS JD",
        _("The team that did not call."),
        "",
    ),
    _term(
        "round",
        _("Round"),
        "round | راؤنڈ† | राउंड† | seven in a row",
        "7H",
        _("One deal, won by the team that takes seven tricks."),
        "",
    ),
    _term(
        "match",
        _("Match"),
        "match | میچ† | मैच† | target, points, score",
        "5S",
        _("Rounds played until one team reaches the target score, or for a set number of deals."),
        "",
    ),
    _term(
        "single-sir",
        _("Single Sir"),
        "single sir | سنگل سر† | सिंगल सर† | classic rung, کلاسک, क्लासिक",
        "AS",
        _("Each trick goes straight to its winner's team. Seven win the round."),
        "single-sir",
    ),
    _term(
        "karachi",
        _("Karachi table"),
        "karachi | کراچی† | कराची†",
        "KS 5H 2D",
        _("Only all thirteen is a Court, with teharvi and bayasi."),
        "karachi",
    ),
    _term(
        "playing-on",
        _("Playing on"),
        "playing on | آگے کھیلنا† | आगे खेलना† | play on, all thirteen, sweep, stop",
        "7S KS",
        _("Going for all thirteen tricks after taking the first seven, instead of stopping with the Court."),
        "regional",
    ),
    _term(
        "draw",
        pgettext_lazy("result of a match", "Draw"),
        "barabar | برابر† | बराबर† | drawn, tie, set number of deals",
        "8H 8S",
        _("A match of a set number of deals that ends with the points level. Nobody wins it."),
        "regional",
    ),
    _term(
        "clockwise",
        _("Clockwise"),
        "clockwise | گھڑی کے رخ† | घड़ी की दिशा† | anticlockwise, counterclockwise, direction",
        "2D 3D 4D",
        _("Play passes to the left, as in Troefcall. Rung and Hokm go anticlockwise, to the right."),
        "regional",
    ),
)
COUSINS = (
    _term(
        "hokm",
        _("Hokm"),
        "hokm | ایرانی حکم† | होक्म† | हुक्म",
        "7D",
        _("The Persian cousin, played to seven points. Hokm is also its word for trump."),
        "hokm",
    ),
    _term(
        "saras",
        _("Saras"),
        "saras | سرس† | सरस† | sars, no trump, no trumps",
        "AS KS QS",
        _("A call in Hokm: no trump, and the highest card of the led suit wins."),
        "hokm",
    ),
    _term(
        "naras",
        _("Naras"),
        "naras | نرس† | नरस† | nars, no trump, no trumps",
        "2H 3H 4H",
        _("A call in Hokm: no trump, and the lowest card of the led suit wins. The Ace is worst."),
        "hokm",
    ),
    _term(
        "tak-naras",
        _("Tak naras"),
        "tak naras | تک نرس† | तक नरस† | taknaras, tak nars, no trump, no trumps",
        "AC 2C 3C",
        _("A call in Hokm: like naras, but the Ace is best and the King worst."),
        "hokm",
    ),
    _term(
        "troefcall",
        _("Troefcall"),
        "troefcall, troeff call | ٹروف کال† | ट्रूफ़कॉल† | troefkal",
        "JH QH KH",
        _("The cousin from Suriname and the Netherlands, played clockwise, with kap and baunie."),
        "troefcall",
    ),
    _term("troef", _("Troef"), "troef | ٹروف† | ट्रूफ़†", "AS 3H", _("Troefcall's word for trump."), "troefcall"),
    _term(
        "kap",
        _("Kap"),
        "kap | کاپ† | काप†",
        "7C",
        _("In Troefcall, the first seven tricks: what Rung calls a Court."),
        "troefcall",
    ),
    _term(
        "baunie",
        _("Baunie"),
        "baunie, bavney | باؤنی† | बाउनी†",
        "AD KD QD JD",
        _(
            "In Troefcall, all thirteen tricks, which some Rung tables call a bavney. "
            "At other tables both words mean the defenders' Court."
        ),
        "troefcall",
    ),
)
SECTIONS = (
    ("words", _("Words of the game"), WORDS),
    ("play", _("Words of play"), PLAY),
    ("cousins", _("Hokm and Troefcall"), COUSINS),
    ("suits", _("Suits"), tuple(SUITS.values())),
    ("ranks", _("Ranks, high to low"), tuple(RANKS.values())),
)
TERMS = {term.slug: term for _id, _title, terms in SECTIONS for term in terms}

_FEMININE = "Q8765432"


def card_term(card: Card, name: str) -> Term:
    """A card's full name, such as "paan ki begum", in each script."""
    rank, suit = RANKS[card[0]], SUITS[card[1]]
    of = ("ki", "کی", "की") if card[0] in _FEMININE else ("ka", "کا", "का")
    return Term(
        card,
        name,
        roman=(f"{suit.roman[0]} {of[0]} {rank.roman[0]}",),
        urdu=(f"{suit.urdu[0]} {of[1]} {rank.urdu[0]}",),
        devanagari=(f"{suit.devanagari[0]} {of[2]} {rank.devanagari[0]}",),
        cards=card,
        also=(" ".join((*rank.spellings, *suit.spellings, "of ka ki")),),
    )
