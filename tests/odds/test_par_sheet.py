"""What a test lab expects of a par sheet, and the pricing of the rules that casinos post."""

import csv
import json
from collections import Counter
from fractions import Fraction
from hashlib import sha256
from itertools import combinations_with_replacement

import pytest

from caribbean_stud import Category, Deck, Money, Round, Rules, Wager, analyze, jackpot_value
from caribbean_stud.odds.comparison import comparison
from caribbean_stud.odds.report.exports import figures_csv, outcomes_csv

HANDS = 2_598_960
ENVY = {"royal_flush": 1000, "straight_flush": 300}
BOTH_BETS = Rules.load("live").with_changes(jackpot=Rules.load().to_dict()["jackpot"] | {"envy": ENVY}, max_bonus=25)


def table(**jackpot):
    return Rules.load().with_changes(jackpot=jackpot)


@pytest.mark.parametrize(("ante", "meter"), [(5, "307374.75"), (10, "396702.13"), (25, "664684.27")])
def test_the_whole_round_breaks_even_only_once_it_earns_back_the_ante(ante, meter):
    assert jackpot_value(ante=ante).round_break_even_meter == Money(meter)
    below, at = (analyze(ante=ante, jackpot=True, meter=Money(meter) - Money(less)) for less in (1, 0))
    assert at.round_house_edge <= 0 < below.round_house_edge


@pytest.mark.parametrize(
    ("pays", "meter"),
    [
        ({"straight_flush": "10% up to 5,000"}, Money("369290.00")),
        ({"straight_flush": "10%, at least 30,000"}, Money(Fraction(HANDS - 941_800 - 36 * 30_000, 4))),
        ({"straight_flush": "10% up to 5,000", "royal_flush": "100% up to 300,000"}, None),
        ({"royal_flush": "100%, at least 500,000"}, Money(0)),
    ],
)
def test_a_bounded_prize_breaks_even_on_one_piece_or_nowhere(pays, meter):
    assert jackpot_value(table(pays=pays)).break_even_meter == meter


def test_the_chart_of_a_bounded_prize_bends_at_its_bound():
    rules = table(pays={"straight_flush": "10% up to 5,000"})
    _, bend, _ = jackpot_value(rules).returns_by_meter
    at_bend = jackpot_value(rules, meter=50_000)
    assert (bend.meter, bend.return_to_player) == (at_bend.meter, float(at_bend.return_to_player))
    assert (jackpot_value(rules).return_per_meter * HANDS, at_bend.return_per_meter * HANDS) == (Fraction("7.6"), 4)


def test_the_round_breaks_even_with_the_play_that_is_best_at_that_meter():
    rules = table(seed=0, pays=dict.fromkeys(("high_card", "pair", "two_pair", "trips", "straight"), "1%"))
    even = jackpot_value(rules, ante=20).round_break_even_meter
    below, at = (jackpot_value(rules, ante=20, meter=meter).round_house_edge for meter in (even - Money(1), even))
    assert at <= 0 < below


def test_envy_comes_from_every_other_seat_and_the_house_pays_it():
    alone, full = (jackpot_value(table(envy=ENVY), seats=seats, ante=10) for seats in (1, 7))
    assert full.return_to_player - alone.return_to_player == full.envy_return == Fraction(370, 10829)
    assert alone.house_margin - full.house_margin == pytest.approx(370 / 10829)
    assert full.average_meter == alone.average_meter
    sooner = alone.round_break_even_meter - full.round_break_even_meter
    assert sooner.cents == pytest.approx(100 * 6 * 14_800 / 7.6, abs=1)
    assert analyze(table(envy=ENVY), ante=10, seats=7, jackpot=True).round_house_edge == full.round_house_edge


def test_a_compulsory_bet_is_always_part_of_the_round():
    forced, chosen = analyze(table(compulsory=True), meter=50_000), analyze(jackpot=True, meter=50_000)
    assert (forced.with_jackpot, forced.round_house_edge) == (True, chosen.round_house_edge)
    assert forced.strategies == chosen.strategies


def test_the_whole_round_adds_up_its_wagers():
    analysis = analyze(BOTH_BETS, ante=50, seats=3, pace=30)
    whole, jackpot = analysis.whole_round, analysis.jackpot
    lost = 50 * analysis.house_edge + jackpot.house_edge + 25 * Fraction(12816, 149695)
    assert [part.stake for part in whole.wagers] == [Money(50), Money(1), Money(25)]
    assert whole.return_to_player == 1 - lost / (50 * analysis.average_wager + 26)
    assert whole.win_per_hour.cents == round(100 * 90 * lost)


def test_a_beaten_hand_that_takes_a_prize_is_a_hit():
    assert analyze("online").whole_round.hit_frequency == analyze("online").win_rate
    everything = dict.fromkeys(("high_card", "pair", "two_pair", "trips", "straight"), "0.01")
    lost, kept = (analyze(table(pays=everything, survives_fold=on), ante=500, jackpot=True) for on in (False, True))
    assert (lost.whole_round.hit_frequency, kept.whole_round.hit_frequency) == (lost.raise_rate, 1)


def test_the_volatility_index_gives_the_bands():
    analysis = analyze()
    assert analysis.volatility_index == pytest.approx({"90%": 3.6897, "95%": 4.3962, "99%": 5.7778}, abs=1e-4)
    [band] = [band for band in analysis.bands if (band.rounds, band.confidence) == (10**6, "95%")]
    assert (band.lowest_edge, band.highest_edge) == pytest.approx((0.047847, 0.056639), abs=1e-6)
    assert (analysis.bands[0].rounds, analysis.bands[-1].rounds) == (1000, 10**7)


@pytest.mark.parametrize("cap", [False, 150_001])
def test_the_largest_loss_is_what_the_table_pays_for_those_hands(cap):
    rules = BOTH_BETS.with_changes(max_round_payout=cap)
    hands = [" ".join(rank + suit for rank in ranks) for ranks in ("TJQKA", "56789") for suit in "cdhs"]
    for loss in analyze(rules, meter=250_000).largest_losses:
        seats, playing = range(1, loss.seats + 1), Round(rules)
        for seat in seats:
            playing = playing.bet(seat, 500, jackpot=True, bonus=25)
        playing = playing.deal(Deck.stacked(*hands[: loss.seats], "2c 2d 3h 3s 4c"))
        for seat in seats:
            playing = playing.act(seat, "raise")
        rounding = (loss.total - playing.settle(Money(250_000)).net()).cents  # Other hands may round up further.
        assert 0 <= rounding <= (loss.seats - 1) * bool(rules.max_round_payout)


def test_under_a_cap_the_worst_table_is_not_the_best_hands():
    rules = table(pays={"four_of_a_kind": 900}).with_changes(max_payout=5000)
    meter = Money(10_000)

    def paid(hands):
        prizes = rules.jackpot.award(hands, meter).prizes
        return sum((rules.raise_win(hand, Money(500)) + prizes[hand] + Money(499) for hand in hands), Money(0))

    tables = combinations_with_replacement(list(Category)[5:], 7)
    worst = analyze(rules).largest_losses[-1]
    assert worst.total == max(paid(hands) for hands in tables if hands.count(Category.ROYAL_FLUSH) <= 4)
    assert worst.hands.count(Category.ROYAL_FLUSH) == 1


@pytest.mark.parametrize(
    ("wager", "hand", "change"),
    [
        (Wager.RAISE, "flush", {"raise_pays": {"flush": 8}}),
        (Wager.RAISE, "royal_flush", {"raise_pays": {"royal": 101}}),
        (Wager.JACKPOT, "flush", {"jackpot": {"pays": {"flush": 51}}}),
        (Wager.JACKPOT, "straight_flush", {"jackpot": {"pays": {"straight_flush": "11%"}}}),
        (Wager.BONUS, "straight", {"bonus_pays": {"straight": 11}}),
    ],
)
def test_one_more_unit_costs_what_the_changed_table_loses(wager, hand, change):
    rules = BOTH_BETS.with_changes(max_payout=2005)
    before, after = (analyze(each, ante=10) for each in (rules, rules.with_changes(**change)))
    [cost] = [step.cost for step in before.pay_steps if (step.wager, step.hand.key) == (wager, hand)]
    edges = [getattr(each, wager, each).house_edge for each in (before, after)]
    assert cost == edges[0] - edges[1] > 0


@pytest.mark.parametrize("key", ["max_payout", "max_round_payout"])
def test_either_cap_gives_the_edge_at_each_ante(key):
    edges = {str(row.ante): str(row.house_edge) for row in analyze(Rules.load().with_changes(**{key: 5000})).cap.edges}
    assert edges.pop("250.00")
    assert edges == {
        "1.00": "142031221/2718662100",
        "50.00": "28973580177/553700847700",
        "100.00": "11431884341/216665549100",
        "500.00": "7757384057/127777118700",
    }


def test_the_digest_can_be_checked_from_the_json(run):
    sheet = json.loads(run("analyze", "--json").out)
    rules = json.dumps(sheet["rules"], sort_keys=True, separators=(",", ":"))
    assert sheet["provenance"]["rules_digest"] == sha256(rules.encode()).hexdigest()
    assert sheet["provenance"]["version"] in run("--version").out


def test_the_csv_has_every_result_of_every_wager():
    analysis, returns, chances = analyze(BOTH_BETS, seats=7), Counter(), Counter()
    for row in csv.DictReader(outcomes_csv(analysis).splitlines()):
        returns[row["wager"]] += float(row["probability"]) * float(row["pays"])
        chances[row["wager"]] += 1 / float(row["one_in"])
    assert returns["envy"] == pytest.approx(370 / 10829)
    assert -returns["jackpot"] - returns["envy"] == pytest.approx(float(analysis.jackpot.house_edge))
    assert -returns["bonus"] == pytest.approx(12816 / 149695)
    assert [chances[wager] for wager in ("main", "jackpot", "bonus")] == pytest.approx([1] * 3)


def test_the_csv_of_every_figure_keeps_a_name_as_text():
    figures = dict(csv.reader(figures_csv(analyze(Rules.load().with_changes(name="=1+1"), ante=10)).splitlines()))
    assert (figures["rules.name"], figures["jackpot.round_break_even_meter"]) == ("'=1+1", "396702.13")


def test_a_comparison_names_a_default_and_sums_up_a_missing_bet():
    ours = analyze(Rules.load("live").with_changes(qualifier="ace-queen"))
    rows = {name: cells[:2] for name, *cells in comparison(ours, analyze()).rows}
    assert (rows["Qualifier"], rows["Jackpot"]) == (["ace-queen", "ace-king"], ["no", "yes"])
    assert "Jackpot: seed" not in rows


def test_marked_aces_and_kings_give_the_player_the_edge(run):
    sheet = json.loads(run("analyze", "--marked", "A K", "--json").out)
    assert (sheet["marked"], Fraction(sheet["house_edge_exact"])) == (
        ["A", "K"],
        Fraction(-353825916457, 4983307629300),
    )


def test_the_exchange_has_its_exact_par_sheet():
    steps = []
    analysis = analyze("oasis", ante=13, progress=lambda *step: steps.append(step))
    assert -sum(row.contribution for row in analysis.outcomes) == Fraction(723583636439, 69766306810200)
    assert sum(row.probability for row in analysis.outcomes if row.exchanged) == Fraction(1399, 16660)
    assert analysis.average_wager == 1 + 2 * analysis.raise_rate + analysis.exchange_rate
    assert steps == [(done, 13) for done in range(1, 14)]
    cheaper = analyze(Rules.load("oasis").with_changes(exchange_fee="0.5"))
    assert cheaper.house_edge == Fraction(-6013914833869, 69766306810200)


@pytest.mark.slow
def test_an_exchange_gives_up_the_prize_of_the_hand_first_dealt():
    pays = dict.fromkeys(("pair", "two_pair", "trips", "straight"), "0.01")
    rules = table(pays=pays).with_changes(exchange_fee=1)
    value = jackpot_value(rules, ante=10)
    chances = {row.hand: (row.probability * HANDS, row.forfeited * HANDS) for row in value.prizes}
    assert chances[Category.FLUSH] == (5108, 0)  # One that is drawn to wins nothing.
    assert sum(chances[Category.PAIR]) == 1_098_240 > chances[Category.PAIR][0]
    assert value.round_house_edge == analyze(rules, ante=10, jackpot=True).strategies[0].house_edge
