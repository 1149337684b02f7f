"""The well-known tables, each a setting of the options."""

from dataclasses import dataclass, replace

from .options import Points, Rules


@dataclass(frozen=True, slots=True)
class Preset:
    id: str
    rules: Rules
    targets: tuple[int, ...]
    always_toss: bool = False


def _preset(id: str, rules: Rules, *targets: int, always_toss: bool = False) -> Preset:
    return Preset(id, replace(rules, target=targets[0]), targets, always_toss)


NO_COURT_BONUS = Points(1, 1, 1, 1, 4)

_SINGLE_SIR = Rules(redeal=True, court_passes_call=True, points=Points(1, 3, 3, 4, 7))
_DOUBLE_SIR = replace(_SINGLE_SIR, collect="double", court="all_thirteen")
_HIDDEN_RUNG = replace(_DOUBLE_SIR, trump="first_cut", redeal=False, points=Points(1, 3, 1, 3, 7))
_KARACHI = replace(
    _SINGLE_SIR, court="all_thirteen", later_card="teharvi", bayasi=True, points=Points(7, 13, 7, 52, 82)
)

PRESETS = {
    preset.id: preset
    for preset in (
        _preset("classic", Rules(), 5, 7),
        _preset("single_sir", _SINGLE_SIR, 5, 3, 7, 10),
        _preset("double_sir", _DOUBLE_SIR, 5, 3, 7, 10),
        _preset("double_sir_ace", replace(_DOUBLE_SIR, ace_rule=True), 5, 3, 7, 10),
        _preset("hidden_rung", _HIDDEN_RUNG, 5, 3, 7, 10),
        _preset("band_rung", replace(_DOUBLE_SIR, trump="sealed", no_pickup_at=(2, 12)), 5, 3, 7, 10),
        _preset("karachi", _KARACHI, 52, 104, always_toss=True),
        _preset("hokm", Rules(points=Points(1, 2, 1, 3, 7)), 7),
        _preset("troefcall", Rules(play_on="risk", clockwise=True, points=Points(2, 5, 2, 5, 15, 15)), 15, 20, 50),
    )
}

RANKED = {
    "classic": PRESETS["classic"].rules,
    # With a defence worth 3, calling is a handicap and the toss would matter.
    "double_sir": replace(_DOUBLE_SIR, points=replace(_DOUBLE_SIR.points, defence=2)),
}


def preset_of(rules: Rules) -> str | None:
    """The preset that `rules` play, whatever their length; None for house rules."""
    known = [(preset.id, preset.rules) for preset in PRESETS.values()]
    known += [*RANKED.items(), ("classic", Rules(points=NO_COURT_BONUS))]
    known += [("hokm", replace(PRESETS["hokm"].rules, no_trump_calls=True))]
    return next((id for id, other in known if replace(other, target=rules.target, deals=rules.deals) == rules), None)
