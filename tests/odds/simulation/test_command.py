"""`caribbean-stud simulate`."""

import json
import os
import re
import signal
import subprocess
import sys

import pytest

from caribbean_stud import simulate


def test_json_holds_the_library_s_result(run):
    ran = run("simulate", "--rounds=1e4", "--seats=3", "--seed=1", "--ante=10", "--jackpot", "--json")
    printed, found = json.loads(ran.out), simulate(rounds=10_000, seats=3, seed=1, ante=10, jackpot=True)
    assert (printed["house_edge"], printed["standard_error"]) == (found.house_edge, found.standard_error)
    assert printed["exact_house_edge_exact"] == "142031221/2718662100"
    assert printed["jackpot"]["staked"] == "30000.00"


def test_the_printed_seed_repeats_the_run(run):
    first = run("simulate", "--rounds=1001", "--rules=live", "--bonus=5")
    seed = re.search(r"Seed: (\d+)", first.out)[1]
    assert run("simulate", "--rounds=1001", "--rules=live", "--bonus=5", "--seed", seed).out == first.out
    assert re.search(r"Exact house edge +3\.7037%.*5\+1 bonus.*Exact house edge +8\.5614%", first.out, re.DOTALL)


def test_shared_cards_have_no_exact_column(run):
    ran = run("simulate", "--rounds=7", "--seats=7", "--share-cards", "--jackpot", "--seed=1")
    assert "7 rounds at 7 seats sharing cards" in ran.out
    assert "Exact" not in ran.out


@pytest.mark.parametrize("terms", [("--rounds=1",), ("--rounds=1e5", "--seats=2", "--share-cards")])
def test_a_table_s_name_stays_text_on_the_screen_and_the_chart(run, tmp_path, terms):
    rules, chart = tmp_path / "rules.toml", tmp_path / "chart.svg"
    rules.write_text('extends = "progressive"\nname = "[red]$5 $x^"')
    ran = run("simulate", *terms, "--rules", rules, "--jackpot", "--seed=1", "--plot", chart)
    assert "Table: [red]$5 $x^." in ran.out
    assert all(text in chart.read_text() for text in ("[red]$5 $x^", "Estimate: ", "Jackpot meter"))


@pytest.mark.parametrize(
    ("option", "cause"),
    [
        ("--rounds=1.5", "number of rounds"),
        ("--seats=0", "seats"),
        ("--seed=x", "seed"),
        ("--strategy=optimum", "did you mean 'optimal'"),
        ("--plot=chart.bmp", ".png, .svg or .pdf"),
        ("--plot=no/such/chart.png", "no folder"),
        ("--scheduler=", "scheduler's address"),
    ],
)
def test_bad_input_is_refused_before_any_round_is_played(run, option, cause):
    ran = run("simulate", "--rounds=1e15", option)
    assert (ran.code, ran.out) == (2, "")
    assert cause in ran.err


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
@pytest.mark.slow
def test_a_terminal_shows_progress_and_ctrl_c_reports_what_is_done():
    simulate(rounds=1)  # Compiled by now.
    screen, terminal = os.openpty()
    command = [sys.executable, "-m", "caribbean_stud", "simulate", "--rounds=1e10", "--seed=1", "--json"]
    environment = os.environ | {"TERM": "xterm"}
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=terminal, env=environment) as process:
        os.close(terminal)
        try:
            shown = b""
            while not re.search(rb"\d,\d{3} rounds", shown):
                shown += os.read(screen, 4096)
            process.send_signal(signal.SIGINT)
            printed = json.loads(process.communicate(timeout=60)[0])
        finally:
            process.kill()
            os.close(screen)
    assert (process.returncode, printed["interrupted"]) == (130, True)
    assert 0 < sum(row["count"] for row in printed["outcomes"]) == printed["rounds"] < 10**10


def test_without_numba_it_says_so_and_an_ordinary_risk_still_works():
    script = "import sys; sys.modules['numba'] = None; from caribbean_stud.cli.app import main; main()"
    simulated, risked = (
        subprocess.run([sys.executable, "-c", script, *command.split()], capture_output=True, text=True)
        for command in ("simulate --rounds=1", "risk --bankroll=300 --ante=10 --rounds=100")
    )
    assert simulated.returncode == 2
    assert "needs the library Numba" in simulated.stderr
    assert "25.4916%" in risked.stdout
