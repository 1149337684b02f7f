"""The live table's account of the rules in force, with links to their pages."""

from games.display.drawing import draw
from games.display.rules_text import describe, rules_title
from games.live.registry import part
from games.live.table import Table
from games.models import Member

from .pages import page_for


@part("about")
def rules_links(table: Table, viewer: Member) -> dict[str, str]:
    match, rules = table.match, table.rules
    about = draw(
        "live/about.html",
        title=rules_title(rules),
        lines=describe(rules),
        clock=table.room.clock,
        commitment=table.mode.deals.commitment(match) if match else "",
        shuffled=table.mode.deals.shuffled,
    )
    return {"about": about + draw("learn/parts/about.html", slug=page_for(rules).slug)}
