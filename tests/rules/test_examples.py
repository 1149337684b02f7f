import json
import subprocess

import pytest

from games.rules import PRESETS, RulesError, Shuffler, check_record, write_record
from games.rules.options import Rules
from games.rules.record import check_file
from tests.support.site import PROGRAMS
from tests.support.tables import EXAMPLES, example

GOOD = sorted((EXAMPLES / "good").glob("*.json"))
CAUSES = {
    "a-round-after-the-set-number": "round 4: the match has already ended",
    "naras-not-in-these-rules": "these rules have no saras, naras or tak naras",
    "play-on-not-in-these-rules": "action 30 (stop): the round has ended",
    "play-on-with-all-thirteen": "play_on clashes with court 'all_thirteen'",
    "band-open-while-able-to-follow": "can follow suit, and so may not open",
    "band-opener-keeps-back-a-trump": "opened, and so must play a trump",
    "band-sealed-card-played": "is sealed, and cannot be played until it is opened",
    "band-trump-thrown-face-down": "the caller may not play a trump face down",
    "card-from-another-hand": "round 1: action 2 (8S): seat 0 does not hold 8S",
    "card-twice-in-the-deck": "round 1: deck 1: JS appears twice",
    "deck-is-not-the-shuffle": "round 1: deck 1: it is not shuffle 4",
    "options-that-clash": "collect 'double' clashes with court 'first_seven'",
    "play-after-the-round-ended": "round 1: action 38 (5S): the round has ended",
    "redeal-with-a-high-card": "round 1: action 1 (redeal): a redeal needs five cards that are all 10 or lower",
    "revoke": "round 1: action 3 (8S): a revoke: seat 1 must follow suit with clubs",
    "secret-is-not-the-committed-one": "the secret does not match the commitment",
    "teharvi-not-in-these-rules": "round 1: action 1 (later:13): these rules have no teharvi",
    "wrong-score": "score is given as [4, 4], but the play makes it [1, 0]",
}


@pytest.mark.parametrize("path", GOOD, ids=lambda path: path.stem)
def test_a_good_record_gives_its_stated_results_without_being_told_them(path):
    record = json.loads(path.read_text())
    stated = {"rounds": [entry.pop("result") for entry in record["rounds"]]}
    stated |= {"score": record.pop("score"), "winner": record.pop("winner")}
    assert check_record(record).to_dict() == stated


@pytest.mark.parametrize("path", sorted((EXAMPLES / "bad").glob("*.json")), ids=lambda path: path.stem)
def test_a_bad_record_is_refused_with_its_cause(path):
    with pytest.raises(RulesError) as refusal:
        check_file(path.read_bytes())
    assert CAUSES[path.stem] in str(refusal.value)


@pytest.mark.parametrize("preset", PRESETS)
def test_each_preset_is_the_rules_of_its_worked_match(preset):
    assert PRESETS[preset].rules.to_dict() == example("match-" + preset.replace("_", "-"))["rules"]


def test_writing_a_match_gives_its_record_back():
    record = example("match-karachi")
    shuffler = Shuffler(bytes.fromhex(record["shuffle"]["secret"]), tuple(record["shuffle"]["salts"]))
    rounds = [([deck.split() for deck in entry["decks"]], entry["actions"].split()) for entry in record["rounds"]]
    rules = Rules.from_dict(record["rules"])
    assert write_record(rules, record["players"], record["first_caller"], rounds, shuffler, record["toss"]) == record


def test_the_command_reports_each_file_in_order_and_needs_no_data_folder(tmp_path):
    huge = tmp_path / "huge.json"
    huge.write_bytes(b" " * 3_000_000)
    files = [GOOD[0], EXAMPLES / "bad" / "revoke.json", tmp_path / "absent.json", tmp_path, huge]
    env = {"COURTPIECE_DATA_DIR": str(tmp_path / "data")}

    run = subprocess.run([PROGRAMS / "courtpiece", "check_record", *files], capture_output=True, env=env)

    reports = [json.loads(line) for line in run.stdout.splitlines()]
    assert [(report["file"], report["ok"]) for report in reports] == [(str(f), f == GOOD[0]) for f in files]
    assert "2 MB" in reports[-1]["error"]
    assert (run.returncode, run.stderr) == (1, b"")
    assert not (tmp_path / "data").exists()
    assert subprocess.run([PROGRAMS / "courtpiece", "check_record", *GOOD], capture_output=True).returncode == 0
