import csv
import json
import re
import sys
from fractions import Fraction

import pytest

from caribbean_stud import Rules, analyze, risk
from caribbean_stud.cli.odds_options import print_sheets
from caribbean_stud.odds import charts, figures
from caribbean_stud.odds.report.par_sheet import all_sheets

SITTING = ("risk", "--bankroll", 300, "--ante", 10, "--rounds", 100)
HOSTILE = "<b>$\\x$ & [red]賭場"


@pytest.fixture
def odd_rules(tmp_path):
    """A player's edge, a cap, both side bets, a jackpot with no share prize, and markup for a name."""
    rules = Rules.load().with_changes(
        name=HOSTILE,
        max_payout=5000,
        raise_pays={"pair": "5 to 2"},
        bonus_pays={"royal": 1000},
        jackpot={"pays": {"straight_flush": 1000, "royal": 5000}},
    )
    (tmp_path / "odd.toml").write_text(rules.to_toml())
    return tmp_path / "odd.toml"


@pytest.mark.parametrize(
    ("arguments", "fields", "words"),
    [
        (
            ("advise", "As", "Kd", "Jh", "8c", "3s", "--dealer", "Qd"),
            {"action": "fold", "raise_ev": -5791 / 4945, "raise_ev_exact": "-5791/4945"},
            "Fold. Raising costs 0.1711 antes.",
        ),
        (
            ("advise", "5s6s7s8s9s", "--dealer=Ac", "--seen=2c", "--jackpot", "--meter=120000"),
            {"forfeit": "12000.00"},
            "A fold forfeits 12,000.00",
        ),
        (("analyze",), {"house_edge_exact": "142031221/2718662100"}, "5.2243% per ante"),
        (("analyze", "--known-cards=3"), {"known_cards": 3}, "-11.9667% per ante: the player has the edge"),
        (("analyze", "--rules=live"), {"jackpot": None}, "House edge 8.5614% of the bonus bet"),
        (("jackpot",), {"break_even_meter": "218047.37"}, "the bet alone 218,047.37"),
        (
            ("jackpot", "--ante=10"),
            {"round_break_even_meter": "396702.13"},
            "progressive: at an ante of 10.00, the whole round breaks even from a meter of 396,702.13.",
        ),
        (("analyze", "--seats=7", "--pace=50", "--ante=10"), {"seats": 7}, "Main game 10.00 5.2243% 97.4447% 182.85"),
        ((*SITTING, "--goal=600"), {"goal": pytest.approx(0.120866460603)}, "Goal 12.0866%"),
        (("strategies",), {}, "J-8-3 .R....R..R.RR"),
    ],
)
def test_each_command_answers_in_json_and_in_words(run, arguments, fields, words):
    answer = json.loads(run(*arguments, "--json").out)
    assert {key: answer[key] for key in fields} == fields
    assert words in " ".join(run(*arguments).out.split())


def test_a_narrow_terminal_splits_no_figure(capsys, monkeypatch):
    monkeypatch.setenv("COLUMNS", "80")
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    print_sheets(all_sheets(analyze()))
    shown = re.sub(r"\x1b\[\d+m", "", capsys.readouterr().out)
    assert max(map(len, shown.splitlines())) <= 80
    assert re.search(r"Dealer doesn't qualify +4,532,514,033,720 +4.4 +\+1 +\+0.227385", shown)


@pytest.mark.slow
def test_a_plot_is_of_the_tables_own_close_hands_and_exchanges(run, tmp_path):
    (tmp_path / "pair.toml").write_text(Rules.load().with_changes(qualifier="pair").to_toml())
    for rules, words in ((tmp_path / "pair.toml", "depends on the upcard"), ("oasis", "Four to a flush")):
        assert run("strategies", "--rules", rules, "--plot", tmp_path / "chart.svg").code == 0
        assert words in (tmp_path / "chart.svg").read_text(encoding="utf-8")


def test_the_csv_holds_the_outcome_table(run):
    rows = [row for row in csv.DictReader(run("analyze", "--csv").out.splitlines()) if row["wager"] == "main"]
    won = sum(int(row["count"]) * Fraction(row["pays"]) for row in rows)
    assert (len(rows), rows[0]["hand"], won) == (14, "royal_flush", -1041372912372)


def test_a_function_in_a_file_is_a_strategy(run, tmp_path):
    path = tmp_path / "mine.py"
    path.write_text("def pairs(ranks, category, upcard):\n    return len(set(ranks)) < 5 or category > 0\n")
    assert re.search(r"pairs +5\.4696%", run("analyze", "--strategy", f"{path}:pairs").out)
    assert "has no function 'other'" in run("analyze", "--strategy", f"{path}:other").err


def test_the_report_stands_alone_and_a_name_stays_text(run, odd_rules, tmp_path):
    ran = run("analyze", "--rules", odd_rules, "--report", tmp_path / "par.html")
    page = (tmp_path / "par.html").read_text(encoding="utf-8")
    assert ran.out.startswith(HOSTILE)
    assert "<h1>&lt;b&gt;$\\x$ &amp; [red]賭場</h1>" in page
    assert re.findall(r'(?:src|href)="(.{10})', page) == ["data:image"] * 4
    for part in ("player has the edge", "Payout cap", "5+1 bonus", "grows without limit", "pays less than"):
        assert part in page


@pytest.mark.filterwarnings("error")
def test_charts_are_drawn_in_the_format_of_their_name_whatever_the_table_is_called(run, odd_rules, tmp_path):
    assert run(*SITTING, "--goal=600", "--rules", odd_rules, "--plot", tmp_path / "fan.PNG").code == 0
    assert run("strategies", "--rules", odd_rules, "--plot", tmp_path / "chart.pdf").code == 0
    assert (tmp_path / "fan.PNG").read_bytes().startswith(b"\x89PNG")
    assert (tmp_path / "chart.pdf").read_bytes().startswith(b"%PDF")
    assert b"<svg" in figures.render(charts.risk_figure(risk(bankroll=1, ante=1, rounds=1)))


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (("advise", "AsKdJh8c3s", "--dealer=As"), "appears twice"),
        (("advise", "AsKdJh8c3s", "--dealer=Qd", "--meter=5"), "add --jackpot"),
        (("analyze", "--csv", "--json"), "choose one"),
        (("analyze", "--seats=8"), "from 1 to 7"),
        (("analyze", "--pace=0"), "the rounds an hour"),
        (("analyze", "--bonus=5"), "has no 5+1 bonus"),
        (("analyze", "--marked=A X"), "'X' is not a rank"),
        (("analyze", "--rules=oasis", "--marked=A"), "can't be priced with marked cards"),
        (("analyze", "--rules=oasis", "--known-cards=2"), "can't be priced with more dealer cards"),
        (("analyze", "--known-cards=6"), "from 1 to 5"),
        (("analyze", "--report=par.pdf"), "end its name with .html"),
        (("analyze", "--strategy=missing.py"), "name the function"),
        (("analyze", "--strategy=missing.py:play"), "can't run 'missing.py'"),
        (("jackpot", "--rules=live"), "no jackpot"),
        ((*SITTING, "--plot=fan.bmp"), ".png, .svg or .pdf"),
        ((*SITTING, "--plot=missing/fan.png"), "missing/fan.png"),
    ],
)
def test_bad_input_exits_with_2_and_names_the_cause(run, arguments, cause):
    ran = run(*arguments)
    assert (ran.code, ran.out) == (2, "")
    assert cause in ran.err
