import json
import subprocess
import sys
from importlib.metadata import version

import pytest

from caribbean_stud import Rules

SETTLEMENTS = [
    ("the wheel is a straight", "Ad 2c 3s 4h 5d", "Qc Qd Qh 9s 7c", "", "90.00"),
    ("and the lowest one", "Ad 2c 3s 4h 5d", "2d 3h 4c 5s 6c", "", "-30.00"),
    ("an ace-low straight flush is no royal", "Ac 2c 3c 4c 5c", "9d 9h 9s 9c Kd", "", "1010.00"),
    ("a royal has its own pay", "Td Jd Qd Kd Ad", "8c 8h Js 6d 2h", "", "2010.00"),
    ("by the table's rules", "Td Jd Qd Kd Ad", "8c 8h Js 6d 2h", "--rules online", "5010.00"),
    ("the last kicker decides", "8c 8d Ks 7h 4c", "8h 8s Kd 7c 3d", "", "30.00"),
    ("suits break no tie", "As Kd 9c 6h 3s", "Ah Kc 9d 6s 3c", "", "0.00"),
    ("the best hand that doesn't qualify", "Jc Jd Jh 5s 5c", "Ac Qd Js 9h Tc", "", "10.00"),
    (
        "a king alone doesn't qualify, and a worse hand still wins the ante",
        "7c 5d 4s 3h 2c",
        "Kc Qd Ts 9h 8c",
        "",
        "10.00",
    ),
    ("the lowest hand that qualifies", "7c 7d 9s 5h 3d", "Ac Kd 4s 3h 2c", "", "30.00"),
    ("a pair qualifies with no ace or king", "As Kh Qd Jc 9h", "2d 2s 5c 4h 3c", "", "-30.00"),
    (
        "a declared flush is paid when the dealer doesn't qualify",
        "2h 6h 9h Jh Kh",
        "Ac Qd Ts 8c 4d",
        "--jackpot",
        "59.00",
    ),
    ("an undeclared one isn't", "2h 6h 9h Jh Kh", "Ac Qd Ts 8c 4d", "--jackpot --undeclared", "9.00"),
    (
        "a beaten flush wins the jackpot prize, declared or not",
        "2h 6h 9h Jh Kh",
        "5c 5d 5s 8c 8d",
        "--jackpot --undeclared",
        "19.00",
    ),
    ("a fold gives up the jackpot bet", "2h 6h 9h Jh Kh", "Ac Qd Ts 8c 4d", "--jackpot --fold", "-11.00"),
    (
        "a straight flush takes a tenth of the meter",
        "5s 6s 7s 8s 9s",
        "Ac Qd Th 8c 4d",
        "--jackpot --meter 120000",
        "12009.00",
    ),
    (
        "the 5+1 bonus counts the upcard, the dealer's first card, and survives a fold",
        "7c 7d 9s 5h 3d",
        "7h Kd 4s 3h 2c",
        "--rules live --bonus 5 --fold",
        "25.00",
    ),
]


@pytest.mark.parametrize(("why", "hand", "dealer", "options", "net"), SETTLEMENTS, ids=[s[0] for s in SETTLEMENTS])
def test_settlement(run, why, hand, dealer, options, net):
    ran = run("settle", hand, "--dealer", dealer, "--ante", 10, *options.split(), "--json")
    assert json.loads(ran.out)["net"] == net


def test_a_close_showdown_names_the_card_that_decided_it(run):
    ran = run("settle", "8c", "8d", "Ks", "7h", "4c", "--dealer", "8h 8s Kd 7c 3d", "--ante", "$10")
    assert "pair of eights: four against three" in ran.out


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--dealer AsKdQh2c3c --ante 10", "ace of spades (As) appears twice"),
        ("--dealer 2c3c --ante 10", "the dealer's hand: expected 5 cards"),
        ("--dealer 2c3c4c5c7d --ante 10,50", "ambiguous"),
        ("--dealer 2c3c4c5c7d --ante 10 --meter 5", "add --jackpot"),
        ("--dealer 2c3c4c5c7d --ante 10 --rules onlin", "did you mean 'online'"),
    ],
)
def test_bad_input_exits_with_2_and_the_cause(run, options, cause):
    ran = run("settle", "As Ks Jh 8c 3s", *options.split())
    assert (ran.code, ran.out) == (2, "")
    assert cause in ran.err


def test_rules_print_as_a_file_that_loads(run):
    assert Rules.from_toml(run("rules", "live", "--toml").out) == Rules.load("live")
    assert "1,000 to 1" in run("rules", "live").out


def test_every_repeated_seen_counts(run):
    hand = ("advise", "As Kd Jh 8c 3s", "--dealer", "Qd", "--json")
    assert run(*hand, "--seen", "2c", "--seen", "3c") == run(*hand, "--seen", "2c 3c") != run(*hand, "--seen", "3c")


def test_version(run):
    assert run("--version").out == f"caribbean-stud {version('caribbean-stud')}\n"


def test_the_command_starts_without_heavy_libraries():
    script = "import sys, caribbean_stud.cli.app as cli; cli._app([]); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert not {"numpy", "numba", "pydantic", "fastapi", "matplotlib", "sqlite3"} & set(loaded)
