"""The match record: writing one, and checking one by playing it again."""

import json
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import count
from typing import Any

from .actions import Action, parse_action
from .cards import Card, parse_card, parse_deck
from .errors import BadRecord, Unreadable, quoted
from .match import Result, Standing, settle
from .options import Rules
from .reading import as_object, at, json_object, list_at, required, seat_at, words_at
from .round import Deck, Round
from .shuffle import Shuffler, commitment, is_salt, shared_number, toss_winner

FORMAT = "courtpiece-record/1"
MAX_BYTES = 2 * 1024 * 1024


@dataclass(frozen=True, slots=True)
class Verdict:
    """What a good record's play comes to. An unfinished last round has the result None."""

    rounds: tuple[Result | None, ...]
    score: tuple[int, int]
    winner: int | None

    def to_dict(self) -> dict[str, Any]:
        rounds = [result and result.to_dict() for result in self.rounds]
        return {"rounds": rounds, "score": list(self.score), "winner": self.winner}


def write_record(
    rules: Rules,
    players: Sequence[str],
    first_caller: int,
    rounds: Sequence[tuple[Sequence[Deck], Sequence[Action]]],
    shuffler: Shuffler | None = None,
    toss: Sequence[Sequence[Card]] = (),
) -> dict[str, Any]:
    """A record of `rounds`, each given as its decks and actions."""
    record: dict[str, Any] = {"format": FORMAT, "rules": rules.to_dict(), "players": list(players)}
    if shuffler:
        secret = shuffler.secret
        record["shuffle"] = {
            "commitment": commitment(secret),
            "secret": secret.hex(),
            "salts": [*shuffler.salts],
            **({"shared": True} if shuffler.shared else {}),
        }
    if toss:
        record["toss"] = [list(draw) for draw in toss]
    record |= {"first_caller": first_caller, "rounds": []}
    standing = Standing(first_caller)
    for decks, actions in rounds:
        board = Round.replay(rules, standing.caller, decks, actions).board
        result = settle(standing, board) if board.ending else None
        standing = result.standing if result else standing
        record["rounds"].append(
            {
                "decks": [" ".join(deck) for deck in decks],
                "actions": " ".join(actions),
                "result": result and result.to_dict(),
            }
        )
    return record | {"score": list(standing.score), "winner": standing.winner(rules)}


def check_file(data: bytes) -> Verdict:
    return check_record(read_file(data))


def read_file(data: bytes) -> dict[str, Any]:
    if len(data) > MAX_BYTES:
        raise Unreadable("the file is over 2 MB, which no record is")
    return json_object(data)


def check_record(record: dict[str, Any]) -> Verdict:
    """Play a record again. Raises a `RulesError` that names the round, the action and the cause."""
    if required(record, "format") != FORMAT:
        raise Unreadable(f"the format is {quoted(record['format'])}, not {FORMAT!r}")
    rules = Rules.from_dict(required(record, "rules"))
    players = list_at(record, "players")
    if len(players) != 4 or not all(isinstance(name, str) for name in players):
        raise Unreadable("'players' must be four names")
    standing = Standing(seat_at(record, "first_caller"))
    with at("shuffle"):
        shuffler = _shuffler(record.get("shuffle"))
    shuffles = _shuffles(shuffler, 0)
    if record.get("toss") is not None:
        with at("toss"):
            _check_toss(list_at(record, "toss"), standing.caller, shuffles)

    results: list[Result | None] = []
    for number, entry in enumerate(list_at(record, "rounds"), 1):
        with at(f"round {number}"):
            if results and results[-1] is None:
                raise BadRecord("the round before it is unfinished")
            if standing.is_over(rules):
                raise BadRecord("the match has already ended")
            if shuffler and shuffler.shared:
                shuffles = _shuffles(shuffler, shared_number(number - 1))
            result = _check_round(as_object(entry), rules, standing, shuffles)
        results.append(result)
        standing = result.standing if result else standing

    verdict = Verdict(tuple(results), standing.score, standing.winner(rules))
    for key in ("score", "winner"):
        if key in record:
            _agree(key, record[key], verdict.to_dict()[key])
    return verdict


_Shuffles = Iterator[tuple[int, tuple[Card, ...]]] | None


def _shuffles(shuffler: Shuffler | None, first: int) -> _Shuffles:
    return ((number, shuffler.deck(number)) for number in count(first)) if shuffler else None


def _shuffler(data: object) -> Shuffler | None:
    if data is None:
        return None
    shuffle = as_object(data)
    for key in ("commitment", "secret"):
        if not isinstance(text := required(shuffle, key), str) or not re.fullmatch("[0-9a-fA-F]{64}", text):
            raise Unreadable(f"the {key} must be 64 hex digits")
    salts = list_at(shuffle, "salts")
    if len(salts) != 4 or not all(map(is_salt, salts)):
        raise Unreadable("there must be four salts, each of up to 64 lower-case hex digits")
    shuffler = Shuffler(bytes.fromhex(shuffle["secret"]), tuple(salts), shared=shuffle.get("shared") is True)
    if commitment(shuffler.secret) != shuffle["commitment"].lower():
        raise BadRecord("the secret does not match the commitment")
    return shuffler


def _check_toss(draws: list[Any], first_caller: int, shuffles: _Shuffles) -> None:
    winner = None
    for attempt, entry in enumerate(draws, 1):
        if winner is not None:
            raise BadRecord(f"draw {attempt} follows a draw that was not tied")
        draw = tuple(map(parse_card, entry)) if isinstance(entry, list) else ()
        if len(draw) != 4 or len(set(draw)) != 4:
            raise Unreadable(f"draw {attempt} must be a list of four different cards")
        if shuffles and next(shuffles)[1][:4] != draw:
            raise BadRecord(f"draw {attempt} is not the top of shuffle {attempt - 1}")
        winner = toss_winner(draw)
    if draws and winner is None:
        raise BadRecord("the last draw is tied")
    if draws and winner != first_caller:
        raise BadRecord(f"seat {winner} won it, but first_caller is {first_caller}")


def _check_round(entry: dict[str, Any], rules: Rules, standing: Standing, shuffles: _Shuffles) -> Result | None:
    decks = []
    for number, text in enumerate(list_at(entry, "decks"), 1):
        with at(f"deck {number}"):
            decks.append(parse_deck(text))
            if shuffles and (expected := next(shuffles))[1] != decks[-1]:
                raise BadRecord(f"it is not shuffle {expected[0]} of this secret and these salts")
    if not decks:
        raise BadRecord("it has no deck")

    round = Round.start(rules, standing.caller, decks[0])
    for number, word in enumerate(words_at(entry, "actions"), 1):
        with at(f"action {number} ({word[:20]})"):
            round = round.after(parse_action(word), new_deck=decks[1] if len(decks) > 1 else None)
    if len(decks) > (used := 1 + round.board.redealt):
        raise BadRecord(f"deck {used + 1} is unused")

    result = settle(standing, round.board) if round.board.ending else None
    if "result" in entry:
        _check_result(entry["result"], result)
    return result


def _check_result(stated: object, result: Result | None) -> None:
    if result is None or stated is None:
        _agree("the result", stated, result and result.to_dict())
        return
    with at("result"):
        for key, played in result.to_dict().items():
            value = required(as_object(stated), key)
            _agree(key, value.strip().upper() if key == "trump" and isinstance(value, str) else value, played)


def _agree(name: str, stated: object, played: object) -> None:
    # Compared as JSON too, because in Python True == 1.
    if stated != played or json.dumps(stated) != json.dumps(played):
        given = "null" if stated is None else quoted(stated)
        raise BadRecord(f"{name} is given as {given}, but the play makes it {json.dumps(played)}")
