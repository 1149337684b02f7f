"""The live table's account of the rules in force, with links to their pages."""

from games.display.drawing import draw
from games.display.rules_text import describe, describe_a_round, preset_name, rules_title
from games.live.registry import part
from games.live.table import Table
from games.models import Member
from games.rules.presets import preset_of

from .pages import page_for


@part("about")
def rules_links(table: Table, viewer: Member) -> dict[str, str]:
    match, rules, one_round = table.match, table.rules, table.mode.deals.one_round
    about = draw(
        "live/about.html",
        title=preset_name(preset_of(rules)) if one_round else rules_title(rules),
        lines=(describe_a_round if one_round else describe)(rules),
        clock=table.room.clock,
        commitment=table.mode.deals.commitment(match) if match else "",
        shuffled=table.mode.deals.shuffled,
        shared=table.mode.deals.shared,
    )
    return {"about": about + draw("learn/parts/about.html", slug=page_for(rules).slug)}
