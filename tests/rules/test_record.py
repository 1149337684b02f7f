import json
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.rules import RulesError, check_record
from games.rules.record import check_file
from tests.support.strategies import JSON, places
from tests.support.tables import example


def retyped(record):
    for entry in record["rounds"]:
        entry["actions"] = "  " + entry["actions"].swapcase().replace(" t", "  10") + "\n"
        entry["decks"] = [deck.lower().replace("t", "10") for deck in entry["decks"]]
        entry["result"]["trump"] = entry["result"]["trump"].lower()
    record["toss"] = [[card.lower() for card in draw] for draw in record["toss"]]
    return json.dumps(record).encode()


@pytest.mark.parametrize(
    "save",
    [
        lambda record: json.dumps(record).encode("utf-8-sig"),
        lambda record: json.dumps(record).encode("utf-16"),
        lambda record: json.dumps(record).encode("utf-16-be"),
        lambda record: json.dumps(record, indent="\t").replace("\n", "\r\n").encode(),
        lambda record: json.dumps(record | {"players": ["Zoë"] * 4}, ensure_ascii=False).encode("cp1252"),
        lambda record: json.dumps(record | {"note": "unknown keys are ignored"}).encode(),
        retyped,
    ],
)
def test_a_record_saved_again_by_an_editor_reads_the_same(save):
    assert check_file(save(example("match-karachi"))) == check_record(example("match-karachi"))


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda r: r.update(winner=None), "winner is given as null"),
        (lambda r: r.update(score=None), "score is given as null"),
        (lambda r: r.update(winner=bool(r["winner"])), "winner is given as"),
        (lambda r: r["rounds"][0].update(result=None), "round 1: the result is given as null"),
        (lambda r: r["rounds"][1]["result"].update(points=99), "round 2: result: points is given as 99"),
        (lambda r: r["rounds"].append(r["rounds"][0]), "round 10: the match has already ended"),
        (
            lambda r: r["rounds"][0].update(actions="call:S", result=None),
            "round 2: the round before it is unfinished",
        ),
        (
            lambda r: (r.pop("shuffle"), r["rounds"][0]["decks"].extend(r["rounds"][1]["decks"])),
            "deck 2 is unused",
        ),
        (lambda r: r.update(first_caller=(r["first_caller"] + 1) % 4), "but first_caller is"),
        (lambda r: r.update(toss=[["AS", "2H", "3H", "4H"]]), "draw 1 is not the top of shuffle 0"),
        (lambda r: r.pop("toss"), "it is not shuffle 0"),
        (lambda r: r["shuffle"]["salts"].__setitem__(1, "ab"), "is not the top of shuffle 0"),
        (lambda r: r["rules"].update(jokers=True), "unknown key, 'jokers'"),
        (lambda r: r["rules"].pop("bayasi"), "rules lacks bayasi"),
        (lambda r: r.update(format="courtpiece-record/9"), "the format is"),
        (lambda r: r.update(players=["Alia"]), "four names"),
    ],
)
def test_what_a_record_states_must_agree_with_its_play(change, cause):
    record = example("match-classic")
    change(record)
    with pytest.raises(RulesError, match=cause):
        check_record(record)


@pytest.mark.parametrize("data", [b"", b"[]", b"\xff\xfe\x00", b"[" * 100_000, b'{"format": ' + b"9" * 5000 + b"}"])
def test_what_is_not_a_record_is_refused(data):
    with pytest.raises(RulesError):
        check_file(data)


@settings(max_examples=400)
@given(st.integers(0, 10_000), JSON)
def test_any_value_anywhere_is_either_refused_or_harmless(place, junk):
    record = example("redeal-takes-the-next-shuffle")
    right = check_record(record)
    holders = list(places(record))
    holder, key = holders[place % len(holders)]
    holder[key] = junk
    with suppress(RulesError):
        assert check_record(record).score == right.score
