import json
import os
import re
import signal
import subprocess
import sys
from itertools import takewhile

import pytest

from tests.tabletop import PAIR, QUALIFIES, play


def test_seeded_practice_repeats_explains_asks_again_and_stores_nothing(run, db):
    games = [run("train", "--seed", seed, "--questions", 3, typed="maybe\n?\n" + "r\n" * 9) for seed in (1, 1, 2)]
    untimed = [re.sub(r"[\d.]+ s\b", "", game.out) for game in games]
    assert untimed[0] == untimed[1] != untimed[2]
    assert games[0].out.count("The better play is to") == 3
    for shown in ("Answer fold or raise, not 'maybe'", "100 to 1", "That gives up", "This sitting: 2 of 3 right"):
        assert shown in games[0].out
    assert not db.exists()


def test_a_mistake_at_the_table_comes_back_and_progress_is_kept_by_profile(run, casino, stack):
    stack(PAIR, QUALIFIES)
    ann = casino.players.profile("Ann")
    casino.sit(ann)
    play(casino, ann, "fold")
    assert "wrong at the table" not in run("train", "--name", "Bob").out
    for _ in range(2):  # Leaving doesn't skip it.
        assert "You got this one wrong at the table" in run("train", "--name", "ann").out
    assert "All time: 1 of 1 right (100%), 0.00 given up" in run("train", "--name", "Ann", typed="r\n").out
    assert "Raise or fold (optimal)" in run("train", "--name", "Ann", "--progress").out
    [score] = json.loads(run("train", "--name", "Ann", "--progress", "--json").out)["progress"]
    assert (score["correct"], score["lost"]) == (1, "0.00")
    assert "You leave with 990.00" in run("play", "--name", "Ann").out


def test_a_full_table_is_dealt_from_a_pipe(run):
    out = run(
        "train", "table", "--seed", 2, "--questions", 1, typed="8\n2\ny\n765432\nall\n10,50\npay 35\n" + "t\n" * 20
    ).out
    for shown in (
        "from 1 to 7",
        "Right: seat 2",
        "Seat 1 folded",
        "ambiguous",
        "Right: pay 35",
        "Underpaid",
        "mispaid",
    ):
        assert shown in out


def test_the_raises_are_drawn_once_the_fees_are_taken(run):
    out = run("train", "table", "--rules", "oasis", "--seed", 1, typed="1\n" * 8).out
    after_fees = out[out.rindex("What fee do you take?") : out.index("Check the raises")]
    assert re.search(r"Ante +Fee +Raise", after_fees)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("--strategy bets", "unknown strategy"),
        ("deal --strategy pair", "only to"),
        ("--json", "add --progress"),
        ("--exam --questions 5", "twenty"),
        ("--exam --seed -1", "paper"),
    ],
)
def test_bad_options_name_the_cause(run, arguments, cause):
    ran = run("train", *arguments.split())
    assert (ran.code, cause in ran.err) == (2, True)


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
def test_a_plain_console_needs_no_numba_and_ctrl_c_leaves_with_a_summary():
    command = [sys.executable, "-X", "importtime", "-m", "caribbean_stud", "train", "--seed", "1"]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    with subprocess.Popen(command, **pipes, env=os.environ | {"PYTHONIOENCODING": "ascii"}, encoding="ascii") as drill:
        drill.stdin.write("f\n")
        drill.stdin.flush()
        out = "".join(takewhile(lambda line: not line.startswith("Question 2"), drill.stdout))
        drill.send_signal(signal.SIGINT)
        out += drill.stdout.read()
    assert (drill.returncode, "This sitting:" in out, ".-----." in out) == (0, True, True)
    assert not any(text in out for text in ("numba", "???", "Traceback"))


def test_an_exam_is_left_resumed_marked_at_the_end_and_printed_again(run):
    exam = ("train", "--exam", "--seed", 7, "--name", "Ann")
    begun = run(*exam, typed="f\n" * 5).out
    assert "open at question 6 of 20" in begun
    assert not any(word in begun for word in ("Right", "Wrong", "better play"))
    out = run(*exam, typed="f\n" * 15).out
    for shown in ("Question 6 of 20", "Player's exam: Ann", "Paper 7, attempt 1", "Weakest first", "gives up"):
        assert shown in out
    assert out.endswith(run(*exam, "--progress").out)
    assert len(json.loads(run(*exam, "--progress", "--json").out)["exam"]["sheet"]["questions"]) == 20
    assert "with 20 unanswered" in run("train", "deal", "--exam", typed="hand in\n").out
