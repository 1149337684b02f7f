"""A crowd's requests take turns."""

import asyncio

from courtpiece_site.serving import crowds


def started_while_none_answers(paths, method="GET", seconds=0.05):
    started = []

    async def page(scope, receive, send):
        started.append(scope["path"])
        await asyncio.Event().wait()

    async def ask():
        application = crowds.taking_turns(page)
        asking = [asyncio.create_task(application({"method": method, "path": path}, None, None)) for path in paths]
        await asyncio.wait(asking, timeout=seconds)

    asyncio.run(ask())
    return started


def test_two_tables_pages_are_drawn_at_once_and_nothing_else_waits_for_them(monkeypatch):
    monkeypatch.setattr(crowds, "LONGEST_TURN", 60)
    assert sorted(started_while_none_answers(["/t/A/", "/events/b/", "/t/C/", "/rules/"])) == [
        "/events/b/",
        "/rules/",
        "/t/A/",
    ]
    assert len(started_while_none_answers(["/t/A/"] * 5, "POST")) == 5


def test_a_request_that_is_stuck_gives_up_its_turn(monkeypatch):
    monkeypatch.setattr(crowds, "LONGEST_TURN", 0)
    assert len(started_while_none_answers(["/t/A/"] * 5, seconds=0.5)) == 5
