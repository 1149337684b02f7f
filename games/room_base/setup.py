"""How a table is set up, and remembering it for next time."""

from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any, Self

from django.utils.translation import get_language
from django.utils.translation import gettext as _

from accounts.models import User
from courtpiece_site.core.languages import PERSIAN
from games import bots
from games.display.rules_text import rules_title
from games.display.scene import LEVEL_NAMES
from games.live.modes import mode_of
from games.models import Kind, Room, Speed
from games.rules import PRESETS, Rules, RulesError
from games.rules.presets import preset_of


def usual_rules() -> Rules:
    """The game that somebody who reads the active language expects, until they have chosen one."""
    return PRESETS["hokm"].rules if get_language() == PERSIAN else Rules()


@dataclass(frozen=True)
class Setup:
    rules: Rules = field(default_factory=Rules)
    toss: bool = False
    level: str = "smart"
    speed: str = Speed.NORMAL.value
    clock: int = 0
    answers: dict[str, Any] = field(default_factory=dict, compare=False)
    """What was last chosen on the form, by field: also for house rules and presets that are not being played."""

    @classmethod
    def of_room(cls, room: Room) -> Self:
        return cls(Rules.from_dict(room.rules), room.toss, room.level, room.speed, room.clock)

    @classmethod
    def last_of(cls, user: User | None, kind: Kind) -> Self:
        stored = user.last_choices.get(kind) if user else None
        if stored and stored.get("level") in bots.LEVELS:
            with suppress(RulesError):
                return cls(**stored | {"rules": Rules.from_dict(stored["rules"])})
        first = cls(usual_rules()).as_played()
        return replace(first, toss=True, clock=60) if mode_of(kind).has_clocks else first

    def remember_for(self, user: User, kind: Kind) -> None:
        user.remember(kind, self.columns() | {"answers": self.answers})

    @property
    def always_tosses(self) -> bool:
        preset = PRESETS.get(preset_of(self.rules) or "")
        return bool(preset and preset.always_toss) and self.answers.get("preset") != "house"

    def as_played(self) -> Self:
        return replace(self, toss=self.toss or self.always_tosses)

    def columns(self) -> dict[str, Any]:
        """As a Room stores it."""
        plain = {name: getattr(self, name) for name in ("toss", "level", "speed", "clock")}
        return plain | {"rules": self.rules.to_dict()}

    def brief(self) -> str:
        return " · ".join((rules_title(self.rules), str(LEVEL_NAMES[self.level])))

    def summary(self) -> str:
        """All but the rules."""
        return " · ".join(
            (
                _("Computer: %(level)s") % {"level": LEVEL_NAMES[self.level]},
                _("Speed: %(speed)s") % {"speed": Speed(self.speed).label},
                _("A toss for the first call") if self.toss else _("The host calls first"),
                *([] if self.clock else [_("No clock")]),
            )
        )
