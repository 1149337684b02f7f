"""An event's record, its standings, and the command that checks it."""

import json
import subprocess
import sys
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.pairing.record import check_event
from games.rules import RulesError
from tests.support.strategies import JSON, places
from tests.support.tables import EXAMPLES

FILES = sorted((EXAMPLES / "events").glob("*.json"))


def record_of(system, size, *rounds, **more):
    names = [f"Pair {number}" for number in range(size)]
    return {
        "format": "courtpiece-event/1",
        "system": system,
        "length": 9,
        "entrants": names,
        "rounds": [*rounds],
    } | more


def table(*sides, **result):
    return {"sides": [side if isinstance(side, list) else [side] for side in sides]} | result


def column(record, name):
    return [row[name] for row in sorted(check_event(record)["standings"], key=lambda row: row["entrant"])]


@pytest.mark.parametrize("path", FILES, ids=lambda path: path.stem)
def test_the_worked_standings_agree(path):
    record = json.loads(path.read_text())
    assert check_event(record)["standings"] == record["expected_standings"]


def test_the_command_reads_files_as_editors_save_them_and_carries_on_past_a_bad_one(tmp_path):
    record = json.loads(FILES[0].read_text())
    text = json.dumps(record | {"entrants": ["Zoë", *record["entrants"][1:]]}, indent=1, ensure_ascii=False)
    encodings = ("utf-8-sig", "utf-16", "cp1252")
    for encoding in encodings:
        (tmp_path / encoding).write_text(text, encoding, newline="\r\n")
    command = [sys.executable, "-m", "courtpiece_site.cli", "check_event", *(tmp_path / x for x in ("no", *encodings))]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    missing, *good = map(json.loads, done.stdout.splitlines())
    assert (done.returncode, missing["ok"]) == (1, False) and "cannot read the file" in missing["error"]
    assert [report["standings"] for report in good] == [record["expected_standings"]] * 3


@pytest.mark.parametrize(
    ("record", "cause"),
    [
        (record_of("swiss", 4, [table(0, 1), table(2, 0)]), "round 1: entrant 0 is in it twice"),
        (record_of("swiss", 4, [table(0, 1)], [table(2, 2)]), "round 2: entrant 2 is in it twice"),
        (record_of("league", 4, [table(0, 4)]), "round 1: table 1: unknown entrant 4"),
        (record_of("league", 4, [table(0, True)]), "unknown entrant True"),
        (record_of("league", 4, out=[-1]), "out: unknown entrant -1"),
        (record_of("knockout", 2, [table(0, 1, score=[3, 3])]), "round 1: table 1: a knockout match cannot be drawn"),
        (record_of("knockout", 2, shared_deals=True), "a knockout cannot have shared deals"),
        (record_of("league", 2, [table(0, 1, score=[1, 0], void=True)]), "both 'score' and 'void'"),
        (record_of("league", 2, [table(0, 1, score=[1, 0])], shared_deals=True), "'deals' is missing"),
        (record_of("league", 3, [table(0, score=[1, 0])]), "a bye cannot have 'score'"),
        (record_of("league", 2, [table(0, 1, forfeit=[2])]), "from 0 to 1, not 2"),
        (record_of("drive", 4, [table(0, 1)]), "a side in a drive is two entrants"),
        (record_of("league", 13), "2 to 12 names"),
    ],
)
def test_a_bad_record_is_refused_with_its_cause(record, cause):
    with pytest.raises(RulesError, match=cause):
        check_event(record)


@given(st.sampled_from(FILES), st.data())
def test_junk_anywhere_is_refused_or_still_places_everybody(path, data):
    record = json.loads(path.read_text())
    del record["expected_standings"]
    container, key = data.draw(st.sampled_from(list(places(record))))
    container[key] = data.draw(JSON)
    with suppress(RulesError):
        assert len(check_event(record)["standings"]) == len(record["entrants"])


def test_forfeits_voids_and_byes():
    round = [table(0, 1, forfeit=[1]), table(2, 3, forfeit=[0, 1]), table(4, 5, void=True), table(6)]
    assert column(record_of("swiss", 7, round, out=[0]), "points") == [2, 0, 0, 0, 0, 0, 2]
    assert column(record_of("league", 7, round), "points") == [2, 0, 0, 0, 0, 0, 0]
    assert column(record_of("knockout", 7, round), "place") == [1, 3, 3, 3, 3, 3, 1]


@pytest.mark.parametrize("shared", [False, True])
def test_a_late_entrants_one_win_does_not_win_a_drive(shared):
    won = {"score": [3, 0], "deals": [[3, 7]]}
    early = [[table([0, 1], [2, 3], **won)], [table([0, 2], [1, 3], **won)]]
    record = record_of("drive", 5, *early, [table([4, 1], [0, 3], **won), table(2)], shared_deals=shared)
    assert column(record, "place")[4] == 5
