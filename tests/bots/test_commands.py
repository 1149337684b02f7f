"""`courtpiece bot` and `courtpiece arena`, run as a user runs them."""

import json
import os
import re
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from games.bots.protocol import MAX_LINE_BYTES
from games.rules.position import write_position
from tests.bots.positions import position

COURTPIECE = str(Path(sys.executable).with_name("courtpiece"))
TO_CALL = write_position(position(0, "AS 9D 5D 2D KC"))
TO_LEAD = write_position(position(0, "AS 9S 5S 2S 2H 3H 4H 2D 3D 4D 2C 3C 4C", "call:H"))


def line(written=TO_CALL, **changes):
    return json.dumps(written | changes).encode() + b"\n"


def run(*arguments, input=b"", **options):
    return subprocess.run([COURTPIECE, *arguments], input=input, capture_output=True, timeout=200, **options)


def start(*arguments):
    # Unbuffered output would hide a missing flush.
    env = {name: value for name, value in os.environ.items() if name != "PYTHONUNBUFFERED"}
    return subprocess.Popen(
        [COURTPIECE, *arguments],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        bufsize=0,
        env=env,
        # A test run in the background inherits "ignore Ctrl-C" from its shell.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )


def test_bot_answers_each_line_before_the_next_is_sent():
    with start("bot", "--level", "smart", "--ms", "20") as bot:
        for _ in range(2):
            bot.stdin.write(line())
            assert bot.stdout.readline() == b"call:D\n"
        bot.stdin.close()
        assert bot.wait(10) == 0


def test_bot_names_the_cause_of_each_bad_line_and_carries_on():
    causes = {
        b"\n": "blank",
        b"\xff\xfe{\n": "not UTF-8",
        b"{\n": "not JSON",
        b"[]\n": "expected a JSON object",
        b"[" * 50_000 + b"\n": "nested too deeply",
        b"{}\n": "'rules' is missing",
        b"x" * (3 * MAX_LINE_BYTES) + b"\n": f"over {MAX_LINE_BYTES} bytes",
        line(seat=1): "turn of seat 0",
        line(hand="AS"): "holds 5 cards",
        line(actions="\ud800\x1b♠"): "not an action",
    }
    done = run("bot", "--level", "smart", input=b"".join(bad + line() for bad in causes))
    answers = done.stdout.decode("ascii").splitlines()
    for answer, cause in zip(answers[::2], causes.values(), strict=True):
        assert answer.startswith("error: ")
        assert cause in answer
    assert answers[1::2] == ["call:D"] * len(causes)
    assert (done.returncode, done.stderr) == (0, b"")


def test_bot_reads_a_byte_order_mark_crlf_a_line_at_the_limit_and_an_unended_line():
    bare = line().strip()
    lines = b"\xef\xbb\xbf" + bare + b"\r\n" + bare.ljust(MAX_LINE_BYTES) + b"\r\n" + bare
    assert run("bot", "--level", "smart", input=lines).stdout == b"call:D\n" * 3


def test_bot_repeats_itself_with_a_seed():
    first, second = (run("bot", "--level", "easy", "--seed", "7", input=line(TO_LEAD) * 30) for _ in "ab")
    assert first.stdout == second.stdout
    assert len(set(first.stdout.split())) > 1


def test_bot_stops_quietly_when_nobody_reads_its_answers():
    with start("bot", "--level", "smart") as bot:
        bot.stdout.close()
        bot.stdin.write(line())
        assert (bot.wait(10), bot.stderr.read()) == (141, b"")


def test_bot_stops_quietly_on_ctrl_c():
    with start("bot", "--level", "smart") as bot:
        bot.stdin.write(line())
        bot.stdout.readline()
        bot.send_signal(signal.SIGINT)
        assert (bot.wait(10), bot.stderr.read()) == (130, b"")


def test_arena_shows_progress_and_repeats_its_report_with_a_seed():
    arguments = ("arena", "easy", "random", "--preset", "double_sir", "--deals", "10", "--seed", "3")
    done = run(*arguments)
    assert done.stdout == run(*arguments).stdout
    assert re.search(rb"rounds won by easy: \d+ of 20, [\d.]+% \(95% interval [\d.]+ to [\d.]+\)", done.stdout)
    assert b"points per round: easy" in done.stdout
    assert b"10 of 10 deals" in done.stderr


def test_arena_swaps_the_teams_so_that_equal_players_draw_every_deal():
    done = run("arena", "smart", "smart", "--deals", "10")
    assert b"10 of 20, 50.0% (95% interval 50.0 to 50.0)" in done.stdout


def test_arena_claims_nothing_from_one_deal():
    assert b"(95% interval 0.0 to 100.0)" in run("arena", "smart", "easy", "--deals", "1").stdout


def test_arena_stops_quietly_on_ctrl_c():
    with start("arena", "random", "random", "--deals", "3000") as arena:
        arena.stderr.readline()
        arena.send_signal(signal.SIGINT)
        assert arena.wait(10) == 130
        assert b"Traceback" not in arena.stderr.read()


def test_master_answers_within_a_time_or_a_number_of_samples():
    done = run("bot", "--level", "master", "--ms", "20", "--samples", "200", input=line(hand="AD KD 5D 2D 3C"))
    assert (done.stdout, done.stderr) == (b"call:D\n", b"")


def test_without_numba_smart_plays_and_master_says_what_is_missing(tmp_path):
    for package in ("numba", "numpy"):
        (tmp_path / f"{package}.py").write_text(f"raise ImportError('no {package} here')")
    env = os.environ | {"PYTHONPATH": str(tmp_path)}
    assert run("bot", "--level", "smart", input=line(), env=env).stdout == b"call:D\n"
    for arguments in (("bot", "--level", "master"), ("arena", "smart", "master")):
        done = run(*arguments, env=env)
        assert done.returncode == 1
        assert done.stderr.startswith(b"CommandError: Master needs numba")


def test_arena_plays_a_function_from_the_current_folder(tmp_path):
    (tmp_path / "mine.py").write_text("first = lambda view, rng: view.legal[0]\ncheat = lambda view, rng: 'AS'\n")
    assert b"rounds won by mine:first" in run("arena", "mine:first", "easy", "--deals", "2", cwd=tmp_path).stdout
    for name, cause in (("mine:cheat", b"broke the rules"), ("mine:absent", b"cannot load mine:absent")):
        done = run("arena", name, "easy", cwd=tmp_path)
        assert done.returncode == 1
        assert cause in done.stderr


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("bot --level genius", "invalid choice"),
        ("bot --level easy --ms 0", "1 or more"),
        ("arena smart genius", "or module:function"),
        ("arena smart easy --deals -5", "1 or more"),
        ("arena smart easy --preset bridge", "invalid choice"),
    ],
)
def test_a_bad_argument_is_refused_with_its_cause(arguments, cause):
    done = run(*arguments.split())
    assert done.returncode == 2
    assert cause in done.stderr.decode()
