import signal
import threading
from collections import defaultdict
from contextlib import suppress
from fractions import Fraction
from itertools import accumulate

import pytest

from caribbean_stud import InputError, Money, Rules, analyze, risk
from caribbean_stud.odds.counting.sitting import walk
from caribbean_stud.odds.counting.sitting.grid import Grid

ODD = Rules.load().with_changes(raise_pays={"pair": "4 to 3", "trips": "22 to 7", "royal": 10**6})
CAPPED = Rules.load().with_changes(max_payout=77)


def final_balances(rules, bankroll, ante, rounds, goal, strategy):
    """Every path, in exact fractions."""
    outcomes = analyze(rules, strategy, ante=ante).outcomes
    balances = {bankroll: Fraction(1)}
    for _ in range(rounds):
        after = defaultdict(Fraction)
        for balance, chance in balances.items():
            if balance < ante * 3 or (goal and balance >= goal):
                after[balance] += chance
            else:
                for row in outcomes:
                    after[balance + row.net] += chance * row.probability
        balances = after
    return dict(sorted(balances.items()))


def test_known_sittings_have_their_chances():
    assert risk(bankroll=300, ante=10, rounds=100).ruin == pytest.approx(0.254916293095, abs=1e-12)
    found = risk(bankroll=300, ante=10, rounds=100, goal=600)
    assert (found.ruin, found.goal) == pytest.approx((0.25488123152, 0.120866460603), abs=1e-12)


@pytest.mark.parametrize(
    ("rules", "bankroll", "ante", "rounds", "goal", "strategy"),
    [
        (None, 55, 10, 9, 120, "optimal"),
        (None, 10**9, 10, 3, 10**9 + 25, "always-raise"),
        (None, 90, 10, 3, None, "pair"),
        (ODD, "40.01", "7.77", 5, None, "optimal"),
        (ODD, 45, 10, 8, "99.99", "AKQ92"),
        (CAPPED, 100, "13.13", 7, 300, "optimal"),
    ],
)
def test_the_recursion_agrees_with_exact_fractions(rules, bankroll, ante, rounds, goal, strategy):
    bankroll, ante, goal = Money(bankroll), Money(ante), goal and Money(goal)
    found = risk(rules, bankroll=bankroll, ante=ante, rounds=rounds, goal=goal, strategy=strategy)
    exact = final_balances(rules, bankroll, ante, rounds, goal, strategy)
    for chance, counts in (
        (found.ruin, lambda balance: balance < ante * 3),
        (found.goal, lambda balance: goal and balance >= goal),
        (found.ahead, lambda balance: balance > bankroll),
    ):
        assert chance == pytest.approx(float(sum(exact[balance] for balance in filter(counts, exact))), abs=1e-14)
    assert found.mean.cents == round(sum(balance.cents * chance for balance, chance in exact.items()))
    at_most = list(zip(exact, accumulate(exact.values()), strict=True))
    for percent, level in found.percentiles.items():
        assert level == next(balance for balance, chance in at_most if chance * 100 >= percent)


@pytest.mark.parametrize("goal", [700, 10**9])
def test_the_grid_and_the_runs_walk_alike(goal):
    steps = {
        30: {-30: Fraction(1, 3), 10: Fraction(2, 3)},
        47: {-45: Fraction(1, 2), 35: Fraction(499, 1000), 2005: Fraction(1, 1000)},
    }
    stops = [0, 1, 7, 300]
    walks = Grid(201, steps, goal, 300).play(stops), walk.Walk(201, steps, 10, goal).play(stops, 10**9)
    for ends in zip(*walks, strict=True):
        on_grid, in_runs = ({at: chance for at, chance in zip(*end, strict=True) if chance > 1e-12} for end in ends)
        assert on_grid == pytest.approx(in_runs, rel=1e-8)
        assert sum(on_grid.values()) == pytest.approx(1)


def test_a_sitting_pays_for_its_side_bets_at_the_meter_given():
    rules = Rules.load("live").with_changes(jackpot=Rules.load().to_dict()["jackpot"])
    found = risk(rules, bankroll=10**6, ante=10, rounds=20, jackpot=True, meter="218,047.37", bonus=5)
    lost = 10 * Fraction(184565677343, 4983307629300) + 5 * Fraction(12816, 149695)  # The jackpot breaks even there.
    assert (found.bankroll - found.mean).cents == round(20 * 100 * lost)
    assert found.side_bets.endswith("5.00 on the 5+1 bonus and the jackpot bet, with the meter held at 218,047.37.")


def test_a_compulsory_bet_is_made_and_must_be_covered():
    compulsory = Rules.load().with_changes(jackpot={"compulsory": True})
    terms = {"bankroll": 300, "ante": 10, "rounds": 9, "meter": 20_000}
    assert risk(compulsory, **terms).timeline == risk(jackpot=True, **terms).timeline
    starts = [risk(compulsory, bankroll=bankroll, ante=10, rounds=1).timeline[0] for bankroll in ("30.99", 31)]
    assert [start.ruin for start in starts] == [1, 0]


def test_a_round_s_cap_holds_a_lone_seat():
    terms = {"bankroll": 300, "ante": 10, "rounds": 9}
    assert risk(Rules.load().with_changes(max_round_payout=77), **terms) == risk(CAPPED, **terms)


def test_only_a_balance_that_covers_the_fee_exchanges():
    for bankroll, edge in (("1999.99", 142031221 / 2718662100), (2000, 723583636439 / 69766306810200)):
        found = risk("oasis", bankroll=bankroll, ante=500, rounds=1)
        assert (found.bankroll - found.mean).cents == round(50_000 * edge)


@pytest.mark.parametrize(
    "fault",
    [
        *({"goal": goal} for goal in (300, "x")),
        *(
            {key: value}
            for key, value in {"bankroll": 0, "ante": 501, "rounds": 0, "strategy": "x", "bonus": 5, "meter": 5}.items()
        ),
    ],
)
def test_a_refusal_names_its_field(fault):
    with pytest.raises(InputError) as refused:
        risk(**{"bankroll": 300, "ante": 10, "rounds": 100, **fault})
    assert refused.value.path == tuple(fault)


def test_no_chance_leaks_away_over_a_long_sitting():
    found = risk(bankroll=1500, ante=10, rounds=100_000, goal=2500)
    assert found.ruin + found.goal == pytest.approx(1, abs=1e-13)


def test_a_player_who_never_stops_loses_the_edge_on_average():
    found = risk(bankroll=10**7, ante=10, rounds="1e4")
    assert (found.bankroll - found.mean).cents == round(analyze().house_edge * 1000 * 10_000)
    assert (found.timeline[0].mean, found.timeline[-1].rounds, found.ruin) == (found.bankroll, 10_000, 0)


def test_a_bankroll_that_cannot_cover_a_raise_is_ruined_already():
    found = risk(bankroll="29.99", ante=10, rounds=5, goal=30)
    assert (found.ruin, found.goal, found.mean) == (1, 0, Money("29.99"))


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        *(({"rounds": rounds}, "whole number from 1 to 1,000,000") for rounds in (0, 2.5, "x", "1e99", "1..e1")),
        ({"bankroll": 0}, "bankroll must be above zero"),
        ({"ante": 501}, "from 1.00 to 500.00"),
        ({"goal": 300}, "above the bankroll"),
        ({"rounds": 10**6, "bankroll": 10**9}, "too many different balances.*smaller bankroll"),
        ({"max_work": 1000, "rules": ODD}, "too many different balances.*whole number of antes"),
        ({"rules": ODD.with_changes(max_ante=10**6), "ante": 10**6, "rounds": 10**6}, "too many"),
    ],
)
def test_bad_or_oversized_jobs_are_refused_with_their_cause(changes, cause):
    with pytest.raises(InputError, match=cause):
        risk(**{"bankroll": 300, "ante": 10, "rounds": 100, **changes})


@pytest.mark.parametrize(("rules", "goal"), [(None, 10**12), (None, 10**7 + 3000), (ODD, 10**12), (CAPPED, 10**12)])
def test_an_oversized_walk_is_refused_early_and_one_that_fits_is_not(rules, goal):
    steps = defaultdict(Fraction)
    for row in analyze(rules, ante=10).outcomes:
        steps[row.net.cents] += row.probability
    rounds = 100 if rules else 3000

    def work_done(limit):
        sitting = walk.Walk(10**9, {3000: steps}, 1000, goal * 100)
        with suppress(walk.TooLargeError):
            return [*sitting.play([rounds // 100, rounds], limit)] and (True, sitting._work)
        return False, sitting._work

    needed = work_done(10**12)[1]
    assert work_done(2 * needed) == (True, needed)
    finished, wasted = work_done(needed // 2)
    assert not finished
    assert wasted < needed / 30


def test_a_sitting_that_must_end_long_before_its_last_round_is_not_refused():
    assert risk(bankroll=3000, ante=10, rounds=10**6, strategy="always-raise", max_work=10**8).ruin == pytest.approx(1)


@pytest.mark.slow
def test_ctrl_c_stops_a_long_sitting_as_a_keyboard_interrupt():
    risk(bankroll=300, ante=10, rounds=10**6)  # Compiled by now.
    for _ in range(3):
        (ctrl_c := threading.Timer(0.05, signal.raise_signal, [signal.SIGINT])).start()
        try:
            with pytest.raises(KeyboardInterrupt):
                risk(bankroll=10**8, ante=10, rounds=200_000)
        finally:
            ctrl_c.cancel()


def test_a_walk_that_would_outgrow_its_memory_is_stopped():
    scattered = {1000**power + power: Fraction(1, 6) for power in range(6)}
    with pytest.raises(walk.TooLargeError):
        list(walk.Walk(0, {0: scattered}, 1, walk.MAX_CENTS).play([100], 10**18))
