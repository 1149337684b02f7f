"""What a program written against a release imports is still there."""

import json
from importlib import import_module

import pytest
from django.core.management import call_command

from courtpiece_site.celery import app
from games.models import JobResult, Outcome

NAMES = {
    "games.rooms.setup": "Setup",
    "games.rooms.opening": "open_room",
    "games.live.editing": "editing",
    "games.live.matches": "create_room begin_match",
    "games.live.modes": "RoomMode room_mode",
    "games.live.deals": "Deal DealSource OneRound",
    "games.live.registry": "handles part",
    "games.live.edit": "Change",
    "games.live.scenes": "scene_for",
    "games.apps": "PLUG_INS",
    "games.rules": "Outcome",
    "courtpiece_site.refusals": "Refused Forbidden TooFast",
}


@pytest.mark.parametrize("module", NAMES)
def test_a_name_is_where_the_docs_said(module):
    assert all(hasattr(import_module(module), name) for name in NAMES[module].split())


def test_tasks_keep_their_names():
    assert {f"games.{name}" for name in ("attend", "prepare", "sweep", "review", "make_day")} <= set(app.tasks)


@pytest.mark.django_db
def test_an_outcome_is_a_job_result_in_code_and_in_a_dump(tmp_path):
    Outcome.note("mail", "refused")
    dump = [{"model": "games.outcome", "pk": "backup", "fields": {"at": "2026-12-01T00:00:00Z", "error": "full"}}]
    (tmp_path / "dump.json").write_text(json.dumps(dump))
    call_command("loaddata", tmp_path / "dump.json", verbosity=0)
    for model in (Outcome, JobResult):
        assert dict(model.objects.values_list("name", "error")) == {"mail": "refused", "backup": "full"}
