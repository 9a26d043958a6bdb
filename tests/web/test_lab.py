import subprocess
import sys
from base64 import b64decode
from concurrent.futures import ThreadPoolExecutor, wait
from fractions import Fraction

import httpx
import pytest

from caribbean_stud import Rules, advise, analyze, jsonable, risk
from caribbean_stud.game.rules.gallery import gallery
from caribbean_stud.odds.exchange_card import exchange_card
from caribbean_stud.web import limits
from tests.serving import Server

EDITED = {
    "extends": "progressive",
    "name": "Friday / night",
    "min_ante": 600,
    "max_ante": 1000,
    "max_payout": 50_000,
    "raise_pays": {"flush": 20},
    "jackpot": {"pays": {"flush": 75}},
}
SITTING = {"bankroll": 300, "ante": 10, "rounds": 100}


@pytest.fixture(scope="module")
def lab(tmp_path_factory):
    """The lab keeps nothing, so its tests share one server and its warm workers."""
    server = Server(tmp_path_factory.mktemp("lab") / "casino.db")
    with httpx.Client(base_url=f"{server.url}/api/lab", trust_env=False, timeout=120) as client:
        yield client
    server.stop()


def ask(lab, path, **question):
    return lab.post(path, json=question).raise_for_status().json()


def test_the_calculator_reads_typed_cards_and_advises_once_it_has_enough(lab):
    begun = ask(lab, "hand", hand="10♥,as")
    assert (begun["hand"], begun["name"], begun["advice"]) == (["Th", "As"], None, None)
    advice = ask(lab, "hand", hand="As Kd Jh 8c 3s", dealer="Qd", ante=10)["advice"]
    assert advice["raising"] == {"antes": float(Fraction(-5791, 4945)), "money": "-11.71"}
    assert (advice["best"], advice["dealer_hands"]) == ("fold", 163_185)
    assert advice["why"].startswith("Nothing you hold matches")

    cards = {"hand": "2h 6h 9h Jh Kh", "dealer": "5c 5d 5s 8c", "seen": "5h", "ante": 10, "jackpot": True}
    advice = ask(lab, "hand", **cards)["advice"]
    assert advice["folding"]["antes"] == float(advise(**cards).fold_ev)
    assert (advice["forfeit"], advice["why"]) == ("50.00", advise(**cards).why)

    cards = {"hand": "As Kd Jh 8c 3s", "dealer": "Qd", "marked": "A K", "marked_in_hole": 0}
    assert ask(lab, "hand", **cards)["advice"]["raising"]["antes"] == float(advise(**cards).raise_ev)


def test_an_edited_table_has_its_par_sheet_warnings_comparison_and_file(lab):
    rules = Rules.from_dict(EDITED)
    exact = analyze(rules, meter=300_000)
    sheet = ask(lab, "sheet", rules=EDITED, meter="300,000", compare_with={"extends": "progressive"})
    assert sheet["headline"]["house_edge"] == float(exact.house_edge)
    assert sheet["headline"]["capped_edge_at_max_ante"] == float(exact.cap.house_edge_at_max_ante)
    assert sheet["headline"]["break_even_meter"] == str(exact.jackpot.break_even_meter)
    assert sheet["warnings"] == ["the player has the edge on the jackpot bet, at this meter", *rules.warnings]

    compared = sheet["comparison"]["sheet"]
    rows = {name: cells for name, *cells in compared["rows"]}
    assert rows["House edge, per ante"][1:] == ["5.2243%", f"{float(exact.house_edge - analyze().house_edge):+.4%}"]
    assert rows["Jackpot pays: flush"] == ["75.00", "50.00", ""]
    assert rows["Payout cap"] == ["50,000.00", "no", ""]
    assert "Raise pays: pair" not in rows
    assert "its ante at 500.00" in compared["note"]
    assert sheet["comparison"]["other"]["jackpot_edge"] == float(analyze(meter=300_000).jackpot.house_edge)

    file = ask(lab, "file", rules=EDITED)
    assert (file["filename"], Rules.from_toml(file["text"])) == ("friday-night.toml", rules)


@pytest.mark.parametrize(
    ("meter", "meters", "edge", "said"),
    [(None, ["50,000.00", "10,000.00"], "60.84", "its own seed"), (50_000, ["50,000.00"] * 2, "49.14", "meter given")],
)
def test_each_compared_jackpot_is_priced_at_its_own_seed_unless_a_meter_is_given(lab, meter, meters, edge, said):
    edited = {"extends": "progressive", "jackpot": {"seed": 50_000}}
    compared = ask(lab, "sheet", rules=edited, meter=meter, compare_with={"extends": "progressive"})["comparison"]
    rows = {name: cells for name, *cells in compared["sheet"]["rows"]}
    assert (rows["Jackpot meter"][:2], f"{compared['other']['jackpot_edge'] * 100:.2f}") == (meters, edge)
    assert said in compared["sheet"]["note"]


def test_strategies_chart_and_risk_are_those_of_the_odds_engine(lab):
    [own] = [row for row in ask(lab, "strategies", strategy="AKQ92")["strategies"] if row["chosen"]]
    assert own["house_edge"] == float(analyze(strategy="AKQ92").house_edge)
    chart = ask(lab, "ace-king")
    [plays] = [hand["plays"] for hand in chart["hands"] if hand["kickers"] == "J-8-3"]
    assert [upcard for upcard, play in zip(chart["upcards"], plays, strict=True) if play == "raise"] == list("38JKA")
    outlook, exact = ask(lab, "risk", **SITTING, goal=600), risk(**SITTING, goal=600)
    assert (outlook["ruin"], outlook["goal"]) == (exact.ruin, exact.goal)
    assert outlook["percentiles"]["50"] == {"balance": "240.00", "net": "-60.00"}
    side_bet = SITTING | {"jackpot": True, "meter": 50_000}
    assert ask(lab, "risk", **side_bet)["ruin"] == risk(**side_bet).ruin > exact.ruin
    assert b"<svg" in b64decode(outlook["chart"].partition(",")[2])


@pytest.mark.parametrize(
    ("path", "question", "cause"),
    [
        ("hand", {"hand": "As Kd", "seen": "2c as"}, "'seen': the ace of spades (As) appears twice"),
        ("hand", {"dealer": "2c 3c 4c 5c 6c 7c"}, "'dealer': 6 cards are too many"),
        ("hand", {"seen": "x" * (limits.LAB_TEXT_LENGTH + 1)}, "'seen': String should have at most"),
        ("hand", {"seen": "A K"}, "'seen': "),
        ("hand", {"hand": "AK852", "dealer": "A", "seen": "2c"}, "ranks alone will do only for a hand and the upcard"),
        ("sheet", {"rules": {"extends": "oasis"}, "marked": "A"}, "a table with an exchange can't be priced with"),
        ("read", {"text": 'extends = "live"\nmax_anti = 5'}, "unknown key 'max_anti'"),
        ("sheet", {"rules": EDITED, "ante": 5}, "'ante': the ante must be from 600.00"),
        ("sheet", {"rules": {"extends": "live"}, "meter": 5}, "'meter': the live table has no jackpot"),
        ("sheet", {"rules": EDITED | {"raise_pays": {"flush": "x"}}, "ante": 5}, "'rules': raise_pays: flush: 'x'"),
        ("risk", SITTING | {"rounds": limits.LAB_ROUNDS + 1}, "'rounds': the number of rounds must be"),
        ("risk", SITTING | {"bankroll": 10**7, "rounds": limits.LAB_ROUNDS}, "100,000 rounds can end in too many"),
    ],
)
def test_a_refusal_starts_with_its_cause(lab, path, question, cause):
    response = lab.post(path, json=question)
    assert (response.status_code, response.json()["error"]) == (422, "bad_input")
    assert response.json()["message"].startswith(cause)


def test_a_request_cannot_name_a_file_to_read_or_run(lab, tmp_path):
    rules, script = tmp_path / "rules.toml", tmp_path / "mine.py"
    rules.write_text('extends = "online"')
    script.write_text("def play(*_): return True")
    for question in ({"rules": str(rules)}, {"rules": {"extends": str(rules)}}, {"strategy": f"{script}:play"}):
        assert lab.post("sheet", json=question).status_code == 422


def test_extreme_tables_are_answered_or_refused(lab):
    pays = {"high_card": 10**9, "pair": 1, "two_pair": "1000000 for 1", "trips": "0.000001%", "straight": 1}
    vast = {"bet": 10**6, "contribution": "0.000001%", "survives_fold": True, "pays": pays}
    assert ask(lab, "sheet", rules={"extends": "progressive", "jackpot": vast})["headline"]["jackpot_edge"] < 0
    for depth in range(900, 1000, 5):  # Somewhere here the JSON can be parsed, but not quoted in a message.
        body = '{"rules": {"name": ' + "[" * depth + "]" * depth + "}}"
        assert lab.post("file", content=body, headers={"content-type": "application/json"}).status_code in (400, 422)


def test_lab_requests_are_rate_limited(server, bot):
    player = bot()
    server.app.state.server.requests = limits.Rate(0.001, 1, "requests")
    assert [player.post("/lab/file", json={}).status_code for _ in range(2)] == [200, 429]


def test_the_server_leaves_the_heavy_libraries_to_its_workers():
    check = "import sys, caribbean_stud.web.app; print({'numba', 'matplotlib'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", check], text=True).strip() == "set()"


def test_a_par_sheet_has_its_numbers_and_its_files(lab):
    terms = {"ante": 10, "seats": 7, "pace": 50}
    sheet, exact = ask(lab, "sheet", **terms), analyze(**terms)
    assert sheet["figures"] == jsonable(exact)
    assert sheet["headline"]["round_break_even_meter"] == "396702.13"
    book = lab.post("report", json={"rules": EDITED, "format": "xlsx"})
    assert book.content.startswith(b"PK")
    assert book.headers["content-disposition"].endswith("friday-night-par-sheet.xlsx")


@pytest.mark.slow
def test_an_exchange_is_priced_with_progress_on_the_way(lab):
    oasis, readings = {"extends": "oasis"}, []
    with ThreadPoolExecutor(1) as pool:
        answer = pool.submit(ask, lab, "sheet", rules=oasis, compare_with={"extends": "progressive"})
        while not wait([answer], 0.05).done:
            readings.append(ask(lab, "progress", rules=oasis)["done"])
            assert ask(lab, "progress", rules=oasis, ante=2)["done"] is None
    seen = [done for done in readings if done]
    assert len(set(seen)) > 1
    assert seen == sorted(seen)
    assert ask(lab, "progress", rules=oasis)["done"] is None
    assert answer.result()["headline"]["exchange_rate"] == 1399 / 16660
    assert ["Exchange fee, in antes", "1", "no", ""] in answer.result()["comparison"]["sheet"]["rows"]
    strategies = ask(lab, "strategies", rules=oasis)
    best, second, *_ = strategies["strategies"]
    assert strategies["exchange_card"]["title"].startswith("When to exchange")
    assert strategies["exchange_figures"]["house_edge"] == jsonable(exchange_card())["house_edge"]
    assert (best["house_edge"], second["exchange_rate"]) == (723583636439 / 69766306810200, 0)


def test_the_calculator_values_all_seven_plays_of_an_exchange(lab):
    cards = {"hand": "2h 6h 9h Jh 3s", "dealer": "Qd"}
    plays = ask(lab, "hand", rules={"extends": "oasis"}, **cards)["advice"]["plays"]
    assert (plays[0]["action"], plays[0]["discard"], plays[0]["cost"]["antes"]) == ("exchange", "3s", 0)
    values = advise(rules="oasis", **cards).values.values()
    assert [play["worth"]["antes"] for play in plays] == sorted(map(float, values), reverse=True)


def test_the_calculator_takes_ranks_alone(lab):
    read = ask(lab, "hand", hand="A-K-8-5-2", dealer="A")
    assert (read["hand"], read["dealer"], read["name"]) == (list("AK852"), ["A"], "A-K-8-5-2")
    assert (read["advice"]["best"], read["advice"]["suits_matter"]) == ("fold", False)
    assert read["advice"]["raising"]["antes"] == float(advise("A-K-8-5-2", "A").raise_ev)
    assert ask(lab, "hand", hand="8 8 4 3 2", dealer="8s")["advice"]["best"] == "raise"


def test_a_compulsory_jackpot_bet_counts_until_an_exchange_settles_it(lab):
    table = {"rules": {"extends": "cyberstud", "exchange_fee": 1}, "hand": "2h 6h 9h Jh Kh", "dealer": "Qd"}
    assert ask(lab, "hand", **table)["advice"]["forfeit"] == "50.00"
    after = ask(lab, "hand", **table, discarded="3s")
    assert (after["discarded"], after["advice"]["forfeit"], len(after["advice"]["plays"])) == (["3s"], "0.00", 2)


def test_the_gallery_is_offered_and_a_file_is_read(lab):
    offered = {table["name"]: table for table in lab.get("gallery").json()}
    assert [Rules.from_dict(table["rules"]) for table in offered.values()] == [table.rules for table in gallery()]
    assert offered["pennsylvania"]["source"].startswith("58 Pa. Code")
    read = ask(lab, "read", text='extends = "online"\n[raise_pays]\nFlush = "7-1"')
    assert Rules.from_dict(read["rules"]) == Rules.load("online").with_changes(raise_pays={"flush": 7})
