"""The live table's links to the rules in force."""

from games.display.drawing import draw
from games.live.registry import surrounding_parts
from games.live.table import Table
from games.models import Member

from .pages import page_for


@surrounding_parts
def rules_links(table: Table, viewer: Member) -> dict[str, str]:
    return {"about": draw("learn/parts/about.html", slug=page_for(table.rules).slug)}
