"""`simulate` against the exact and the published figures, on any workers."""

import statistics
import tracemalloc
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from fractions import Fraction
from math import hypot

import pytest
from scipy.stats import chisquare

from caribbean_stud import Category, InputError, Interrupted, Money, Rules, analyze, simulate
from caribbean_stud.game.bets import Bet
from caribbean_stud.odds.counting.pricing import Stakes
from caribbean_stud.odds.simulation.accounts import report
from caribbean_stud.odds.simulation.batches import Totals, batches
from caribbean_stud.odds.simulation.meter import Books
from caribbean_stud.odds.simulation.plan import Plan, pack
from caribbean_stud.odds.simulation.workers import play_all
from caribbean_stud.odds.strategy import OPTIMAL


def fit(rows, hands):
    possible = [row for row in rows if row.probability]
    assert sum(row.count for row in possible) == hands
    return chisquare([row.count for row in possible], [float(row.probability * hands) for row in possible]).pvalue


def test_a_hundred_million_rounds_fit_the_exact_distribution():
    found = simulate(rounds=10**8, seed=1)
    assert [row.probability for row in found.outcomes] == [row.probability for row in analyze().outcomes]
    assert fit(found.outcomes, 10**8) > 0.001
    assert found.exact_house_edge == Fraction(142031221, 2718662100)
    assert abs(found.house_edge - found.exact_house_edge) < 3 * found.standard_error
    assert found.table.standard_deviation == pytest.approx(2.24295, abs=0.005)
    assert found.house_edge_per_wagered == pytest.approx(0.02555, abs=0.0004)


@pytest.mark.parametrize("strategy", ["three-rules", "AKQ92", "always-raise", lambda ranks, hand, up: up % 2 == 0])
def test_any_strategy_fits_its_exact_distribution(strategy):
    assert fit(simulate("online", 10**7, strategy=strategy, seed=2).outcomes, 10**7) > 0.001


def test_the_bonus_fits_its_exact_distribution():
    bonus = simulate("live", 10**7, seed=3, bonus=5).bonus
    assert fit(bonus.outcomes, 10**7) > 0.001
    assert bonus.exact_house_edge == Fraction(12816, 149695)


def test_a_cap_is_priced_at_the_ante_played():
    found = simulate(Rules.load().with_changes(max_payout=5000), 10**7, 3, seed=4, ante=500)
    assert found.exact_house_edge == Fraction(7757384057, 127777118700)
    assert abs(found.house_edge - found.exact_house_edge) < 3 * found.standard_error


def test_the_standard_error_allows_for_seats_sharing_a_dealer():
    runs = [simulate(rounds=100, seats=7, strategy="ace-king", seed=seed, workers=1) for seed in range(150)]
    claimed = statistics.mean(found.standard_error**2 for found in runs) ** 0.5
    assert statistics.stdev(found.house_edge for found in runs) == pytest.approx(claimed, rel=0.15)
    assert claimed > 1.25 * analyze(strategy="ace-king").standard_deviation / 700**0.5


@pytest.mark.parametrize(("seats", "edge", "error"), [(6, 0.0039, 0.00023), (7, -0.0237, 0.00019)])
@pytest.mark.slow
def test_sharing_cards_gives_the_reference_edge(seats, edge, error):
    found = simulate(rounds=2_000_000, seats=seats, share_cards=True, seed=5)
    assert abs(found.house_edge - edge) < 3 * hypot(error, found.standard_error) < 0.003
    assert found.exact_house_edge is None


def test_a_lone_seat_has_nothing_to_share():
    alone = simulate(rounds=1001, seed=6)
    assert simulate(rounds=1001, seed=6, share_cards=True) == replace(alone, share_cards=True)


def test_the_jackpot_s_books_balance_and_approach_the_long_run():
    jackpot = simulate(rounds=15_000_000, seats=7, seed=7, jackpot=True).jackpot
    assert jackpot.staked == Money(105_000_000)
    assert jackpot.first_meter + jackpot.to_meter + jackpot.top_ups - jackpot.paid == jackpot.last_meter
    assert jackpot.house_margin == pytest.approx(jackpot.long_run_house_margin, abs=0.005)
    flushes = next(row for row in jackpot.prizes if row.hand is Category.FLUSH)
    assert flushes.count == pytest.approx(105e6 * 5108 / 2598960, rel=0.01)


def in_small_batches(rules, rounds, size):
    stakes = Stakes.read(rules, 1, True)
    plan = Plan(stakes, Bet.at(rules, 1, True, rules.bonus_pays and 1), 3, False, 8, pack(OPTIMAL, stakes))
    totals = Totals.start(plan, Books.open(rules.jackpot, None))
    for played in play_all(plan, batches(rounds, size), 2, None):
        totals = totals.after(played)
    return report(plan, OPTIMAL, totals, OPTIMAL.tally(stakes), interrupted=False)


def test_a_seed_gives_the_same_result_however_the_work_is_split():
    rules = Rules.load().with_changes(bonus_pays={"royal_flush": 9})
    terms = {"rules": rules, "rounds": 400_001, "seats": 3, "seed": 8, "jackpot": True, "bonus": 1}
    alone = simulate(workers=1, **terms)
    assert simulate(workers=5, **terms) == alone
    with ThreadPoolExecutor(2) as executor:
        assert simulate(executor=executor, **terms) == alone
    assert in_small_batches(rules, 400_001, 4999) == alone


def test_a_seed_gives_the_same_counts_on_every_machine():
    counts = [row.count for row in simulate(rounds=100_000, seats=7, seed=1).outcomes]
    assert counts == [1, 6, 98, 622, 724, 1591, 8258, 17293, 81023, 661, 160785, 10, 333594, 95334]


def test_with_no_seed_it_picks_one_that_repeats_the_run():
    first, second = simulate(rounds=1001), simulate(rounds=1001)
    assert first.seed != second.seed
    assert simulate(rounds=1001, seed=first.seed) == first


@pytest.mark.parametrize(
    ("asked", "played"), [(1, 1), (7, 7), (64, 64), ("1,001", 1001), ("2.5e3", 2500), (1e4, 10**4)]
)
@pytest.mark.parametrize("seats", [1, 7])
def test_the_count_asked_for_is_the_count_played(asked, played, seats):
    found = simulate(rounds=asked, seats=seats, seed=1, jackpot=True)
    assert sum(row.count for row in found.outcomes) == found.hands == played * seats
    assert found.rounds == found.estimates[-1].rounds == found.jackpot.meter_over_time[-1].rounds == played
    assert (found.standard_error is None) == (played == 1)


def test_memory_does_not_grow_with_the_rounds():
    def peak(rounds):
        tracemalloc.start()
        try:
            in_small_batches(Rules.load(), rounds, 50_000)
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    assert peak(10**7) < peak(10**6) + 1_000_000


@pytest.mark.parametrize("workers", [1, 2])
def test_an_interrupted_run_reports_its_first_rounds(workers):
    def press_ctrl_c(done, rounds):
        if done > 5000:
            raise KeyboardInterrupt

    with pytest.raises(Interrupted) as stop:
        simulate(rounds=1e15, seats=2, seed=9, workers=workers, jackpot=True, progress=press_ctrl_c)
    partial = stop.value.result
    whole = simulate(rounds=partial.rounds, seats=2, seed=9, jackpot=True)
    assert not whole.interrupted
    assert partial == replace(whole, interrupted=True)
    assert 256 < len(partial.jackpot.meter_over_time) <= 514


@pytest.mark.parametrize(
    ("terms", "cause"),
    [
        *(({"rounds": rounds}, "number of rounds") for rounds in (0, -5, 2.5, "many", "1e16", float("nan"), True)),
        *(({"seed": seed}, "seed") for seed in (-1, 1.5, "lucky", True, 2**256)),
        ({"seats": 8}, "seats"),
        ({"workers": 0}, "workers"),
        ({"ante": 501}, "ante must be from"),
        ({"bonus": 5}, "no 5\\+1 bonus"),
        ({"rules": "online", "jackpot": True}, "no jackpot"),
        ({"meter": 5}, "only with a jackpot bet"),
        ({"jackpot": True, "meter": -5}, "can't be negative"),
        ({"share_cards": True, "strategy": "pair"}, "play optimally"),
        ({"rules": "oasis", "seats": 2, "share_cards": True}, "exchange can't be simulated with shared cards"),
        ({"executor": "tcp://127.0.0.1:8786"}, "not an executor"),
        ({"strategy": lambda *_: 1 / 0}, "ZeroDivisionError"),
    ],
)
def test_bad_terms_are_refused_with_their_cause(terms, cause):
    with pytest.raises(InputError, match=cause):
        simulate(**terms)
