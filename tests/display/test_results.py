import pickle
import subprocess
import sys
from dataclasses import asdict
from fractions import Fraction
from functools import cache

import pandas
import pytest

import caribbean_stud as stud
from caribbean_stud.casino.company import hosting, results
from caribbean_stud.display.sheets import Sheet
from tests.tabletop import play

MARKUP = "<b>$x$</b>"
DECK = stud.Deck.stacked("2h 6h 9h Jh Kh", "7c 5d 4s 3h 2c", "Ac Kd Ts 8c 4d")
DEALT = stud.Round().bet(1, 10, jackpot=True).bet(5, 25).deal(DECK)
FINISHED = DEALT.raise_(1).fold(5)
RESULTS = {
    "advise As Kd Jh 8c 3s --dealer Qd": lambda: stud.advise("As Kd Jh 8c 3s", "Qd"),
    "advise A-K-8-5-2 --dealer A --jackpot": lambda: stud.advise("A-K-8-5-2", "A", jackpot=True),
    "analyze": stud.analyze,
    "jackpot": stud.jackpot_value,
    "risk --bankroll 300 --ante 10 --rounds 20": lambda: stud.risk(bankroll=300, ante=10, rounds=20),
    "simulate --rounds 1000 --seed 1": lambda: stud.simulate(rounds=1000, seed=1),
}


@cache
def result(command):
    return RESULTS[command]()


@pytest.mark.parametrize("command", RESULTS)
def test_text_says_what_the_terminal_says(command, run):
    def words(text):
        return " ".join(word for word in text.split() if word.strip("-─?"))

    printed = run(*command.split()).out.split("\n", 1)[1]
    assert len(printed) > 200
    assert words(printed) in words(str(result(command)))


@pytest.mark.parametrize("command", RESULTS)
def test_frames_hold_only_numbers_and_text(command):
    frame = result(command).to_frame()
    assert len(frame) > 1
    assert {str(kind) for kind in frame.dtypes} <= {"int64", "float64", "bool", "str"}


@pytest.mark.parametrize("command", list(RESULTS)[2:])
def test_a_chart_shows_itself_without_pyplot(command):
    assert result(command).plot()._repr_png_()[0].startswith(b"\x89PNG")


def test_rows_are_exact_and_pandas_reads_them_as_numbers():
    analysis = result("analyze")
    frame = pandas.DataFrame(analysis.outcomes)
    pandas.testing.assert_frame_equal(frame, analysis.to_frame(), check_like=True)
    assert (frame.contribution.sum(), frame.hand[0]) == (pytest.approx(-0.052243, abs=1e-6), "royal_flush")
    assert type(asdict(analysis.outcomes[0])["probability"]) is type(analysis.outcomes[0].probability) is Fraction


def test_any_table_of_a_result_can_be_named():
    analysis = result("analyze")
    assert analysis.to_frame("jackpot.prizes").prize.tolist() == [10_000, 1_000, 500, 100, 50]
    with pytest.raises(ValueError, match="no table 'prizes': it has outcomes, bands, strategies"):
        analysis.to_frame("prizes")


def test_advice_has_a_row_for_each_move_and_outlives_a_pickle():
    advice = stud.advise("2h 6h 9h Jh Ks", "Ad", rules="oasis")
    frame = advice.to_frame()
    assert (len(frame), frame.move[frame.best].tolist(), frame.cost.min()) == (7, ["exchange Ks"], 0)
    assert str(advice).endswith(str(pickle.loads(pickle.dumps(advice))))


def test_a_chart_of_decisions_has_a_row_for_each_hand_and_upcard():
    chart = stud.close_decisions()
    plays = chart.to_frame().set_index(["hand", "upcard"]).play
    assert (plays["A-K-J-8-3", "Q"], plays["A-K-J-8-3", "8"]) == ("fold", "raise")
    assert "A-K-Q-J-9" in str(chart)


def test_a_settlement_is_shown_by_seat():
    settlement = FINISHED.settle(20_000)
    assert settlement.to_frame().groupby("seat").net.sum().to_dict() == {1: 159, 5: -25}
    assert "Raise     20.00   +100.00   flush pays 5 to 1" in str(settlement)
    assert "The meter goes from 20,000.00 to 19,950.00." in settlement._repr_html_()


@pytest.mark.parametrize(
    ("shown", "visible"),
    [
        (stud.Round().bet(1, 10), ""),
        (DEALT, "Ac"),
        (DEALT.view(5), "Ac 7c 5d 4s 3h 2c"),
        (FINISHED, "Ac Kd Ts 8c 4d 2h 6h 9h Jh Kh"),
        (DEALT.face_up(), "Ac Kd Ts 8c 4d 2h 6h 9h Jh Kh 7c 5d 4s 3h 2c"),
        (DEALT.hand(1), "2h 6h 9h Jh Kh"),
    ],
)
def test_only_cards_that_may_be_seen_are_drawn(shown, visible):
    drawn = {str(card) for card in DECK.cards if f">{card:symbols}<" in shown._repr_html_()}
    written = {str(card) for card in DECK.cards if str(card) in str(shown).split()}
    assert drawn == written == set(visible.split())


def test_a_name_stays_text():
    page = stud.analyze(stud.Rules.load("online").with_changes(name=MARKUP))._repr_html_()
    assert (MARKUP in page, page.count("&lt;b&gt;$x$&lt;/b&gt;")) == (False, 2)


def test_a_short_row_loses_no_column():
    sheet = Sheet.of("", ("Hand", ">Count", ">Paid"), [("Flush", "1", "50"), ("Pair",)], ("Total", "1"))
    assert sheet.columns()[1:] == [("Count", "1", "", "1"), ("Paid", "50", "", "")]
    with pytest.raises(ValueError, match="more cells"):
        Sheet.of("", ("Hand",), [("Flush", "1")])


def test_history_and_its_review_load_in_one_call(casino, db, run):
    empty, ann = stud.load_history(casino), casino.players.profile("Ann")
    casino.sit(ann)
    for action in ("fold", "raise", "fold"):
        balance = play(casino, ann, action, jackpot=True).you.balance
    hands, review = stud.load_history(), stud.load_review(db, name="ann")
    assert ",".join(hands) == run("history", "--csv").out.splitlines()[0]
    assert (hands["round"].tolist(), hands.decision.tolist()) == ([1, 2, 3], ["fold", "raise", "fold"])
    assert hands.net.sum() == hands.filter(like="_net").sum().sum() == review.to_frame().net[0] == float(balance) - 1000
    assert (len(empty), empty.dtypes.to_dict(), hands.time.dt.year.min() > 2000) == (0, hands.dtypes.to_dict(), True)
    assert "Rounds played: 3" in str(review)
    assert review.plot().axes[0].lines[0].get_ydata()[-1] == float(balance)


def test_a_tournament_has_a_row_for_each_entrant(casino):
    ann = casino.players.profile(MARKUP)
    casino.sit(ann)
    tournament = hosting.start_tournament(casino, ann, computers=2).table.tournament
    hosting.concede(casino, ann)
    ended = results.result(casino.db, tournament.id, ann)
    frame = ended.to_frame()
    assert (frame.place.iloc[-1], frame.name.iloc[-1], set(frame["stack"] - frame.net)) == (3, MARKUP, {1000})
    assert (MARKUP in str(ended), MARKUP in ended._repr_html_()) == (True, False)


def test_without_pandas_the_error_says_what_to_install_and_the_rest_works():
    script = """
import sys
sys.modules["pandas"] = None
import caribbean_stud as stud
settlement = stud.Round().bet(1, 10).deal().fold(1).settle()
print(settlement, [name for name in sys.modules if name.startswith(("caribbean_stud.odds", "numpy", "rich"))])
stud.load_history, settlement.to_frame()
"""
    ran = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert ran.stdout.endswith("-10.00 []\n")
    assert ran.stderr.endswith('needs pandas: pip install "caribbean-stud[pandas]"\n')
