import os
import signal
import subprocess
import sys

import pytest

from caribbean_stud.casino import history
from tests.tabletop import FLUSH, JUNK, NO_QUALIFY, QUALIFIES

PLAY = [sys.executable, "-m", "caribbean_stud", "play"]


def test_a_round_shows_each_wagers_reason_and_enter_repeats_the_bet(at_terminal, stack):
    stack(FLUSH, QUALIFIES)
    stack(JUNK, QUALIFIES)
    out = at_terminal("25\ny\nr\n\nf\nq\n")
    for shown in ("flush pays 5 to 1", "flush wins 50.00", "Jackpot 10,000", "folded", "2 rounds", "net +298.00"):
        assert shown in out
    assert "\x1b" not in out


def test_a_mistyped_answer_asks_again(run):
    ran = run("play", "--seed", 1, "--coach", "off", typed="ten\n10,50\n0\n400\n10\nmaybe\nn\nx\n\nf\n")
    for complaint in ("not an amount", "ambiguous", "above zero", "needs 1,200.00", "y for yes", "r for raise"):
        assert complaint in ran.out
    assert (ran.code, "You leave with 990.00" in ran.out) == (0, True)


def test_declaring_can_be_practised(run, at_terminal, stack):
    run("play", "--no-auto-declare")
    stack(FLUSH, NO_QUALIFY)
    assert "went unclaimed" in at_terminal("10\ny\nr\np\n")


def test_the_bonus_is_offered_where_the_table_has_it(at_terminal, stack):
    stack("7c 7d 9s 5h 3d", "7h Kd 4s 3h 2c")
    assert "+35.00" in at_terminal("10\n5\nr\n", "live")


def test_a_typed_phrase_is_joined_to_a_fresh_random_seed_each_round(at_terminal, casino):
    at_terminal("s\nlucky\n" + "\nf\nf\n" * 2)
    seeds = {history.settled(casino.db, round).proof.seeds[4] for round in (1, 2)}
    assert [seed[:6] for seed in seeds] == ["lucky/"] * 2


def test_practice_repeats_and_stores_nothing(run, db):
    games = [run("play", "--seed", seed, "--bankroll", 300, typed="\nr\nr\n" * 3).out for seed in (1, 1, 2)]
    assert games[0] == games[1] != games[2]
    assert "Balance 300.00" in games[0]
    assert not db.exists()


def test_a_broke_player_is_offered_a_fresh_start(run):
    antes = "".join(f"{ante}\nf\n" for ante in (300, 200, 150, 100, 80, 50, 40))
    assert "You leave with 80.00" in run("play", "--rules", "online", "--coach", "off", typed=antes + "\n").out
    assert "You leave with 1,000.00" in run("play", typed="y\n").out
    assert "Started again 1 time." in run("history").out


def test_a_console_without_unicode_gets_plain_cards():
    env = os.environ | {"PYTHONIOENCODING": "ascii"}
    out = subprocess.check_output([*PLAY, "--seed", "1", "--name", "Zoë"], input=b"\nr\nr\n", env=env).decode("ascii")
    assert ".-----." in out
    assert "???" not in out


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
@pytest.mark.parametrize(("stop", "code"), [("SIGINT", 0), ("SIGKILL", -9)])
def test_leaving_mid_hand_is_no_way_out_of_it(run, stop, code):
    with subprocess.Popen(PLAY, stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8") as game:
        game.stdin.write("\n")
        game.stdin.flush()
        lines = iter(game.stdout.readline, "")
        hand = next(line for line in lines if line.startswith("You:")) + next(lines) + next(lines)
        game.send_signal(getattr(signal, stop))
        assert game.wait(30) == code
    again = run("play", "--rules", "online").out
    assert hand in again
    assert "Balance 990.00" in again
