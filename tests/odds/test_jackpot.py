from fractions import Fraction
from math import comb

import numpy as np
import pytest

from caribbean_stud import Category, InputError, Money, Rules, analyze, jackpot_value

HANDS = comb(52, 5)
FIXED = {"straight_flush": 1000, "royal_flush": 10_000}


def table(**jackpot):
    return Rules.load().with_changes(jackpot=jackpot)


def test_the_bet_breaks_even_at_its_exact_meter():
    assert jackpot_value().break_even_meter == Money("218047.37")
    assert jackpot_value(meter="218047.37").house_edge <= 0 < jackpot_value(meter=218_047).house_edge


def test_each_prize_has_the_chance_of_its_hand():
    value = jackpot_value(meter=120_000)
    assert [(row.probability * HANDS, row.prize) for row in value.prizes] == [
        *((4, Money(120_000)), (36, Money(12_000))),
        *((624, Money(500)), (3744, Money(100)), (5108, Money(50))),
    ]
    assert value.return_to_player == Fraction(941_800 + 912_000, HANDS)
    assert analyze(meter=120_000).jackpot == value


def test_in_the_long_run_the_house_keeps_its_part_of_each_bet_less_its_top_ups():
    value = jackpot_value()
    reseeding = 4 * 10_000 / HANDS
    assert value.house_margin == pytest.approx(0.3 - reseeding, abs=3e-4)
    assert value.house_margin < 0.3 - reseeding  # Small prizes just after a royal need top-ups too.
    at_average = jackpot_value(meter=value.average_meter)
    assert value.house_margin == pytest.approx(float(at_average.house_edge), abs=1e-6)


@pytest.mark.parametrize(
    ("top", "payer"),
    [
        ("25%", "meter"),
        ("50%, at least 1, up to 3", "house"),
        *(pytest.param(top, "meter", marks=pytest.mark.slow) for top in ("100%", 3, "50% up to 2", "25%, at least 1")),
    ],
)
def test_the_long_run_agrees_with_the_games_own_chain_cent_by_cent(top, payer):
    pays = {"pair": "0.02", "two_pair": "0.25", **{hand.key: top for hand in list(Category)[3:]}}
    rules = table(bet="0.05", seed=1, contribution="60%", pays=pays, fixed_prizes_from=payer)
    value, jackpot, size = jackpot_value(rules), rules.jackpot, 2200
    chances = [([row.hand], row.probability) for row in value.prizes] + [([], 1 - value.hit_rate)]
    moves, paid = np.zeros((size, size)), np.zeros(size)
    for cents in range(size):
        for winners, chance in chances:
            prizes, after, _ = jackpot.award(winners, Money.from_cents(cents) + jackpot.to_meter)
            paid[cents] += float(chance) * sum(prize.cents for prize in prizes.values())
            moves[min(after.cents, size - 1), cents] += float(chance)
    moves -= np.eye(size)
    moves[0] = 1
    weights = np.linalg.solve(moves, np.eye(size)[0])
    average = weights @ np.arange(size) + jackpot.to_meter.cents
    assert value.house_margin == pytest.approx(1 - weights @ paid / 5, abs=2e-3)
    assert value.average_meter.cents == pytest.approx(average, abs=2)


def test_a_meter_whose_prizes_are_all_capped_may_grow_for_ever():
    capped = {"straight_flush": "10% up to 5,000", "royal_flush": "100% up to 50,000"}
    value = jackpot_value(table(pays=capped, fixed_prizes_from="house"))
    assert (value.average_meter, value.house_margin) == (None, pytest.approx(0.3 - 941_800 / HANDS))


def test_with_no_contribution_the_meter_stays_at_its_seed():
    value = jackpot_value(table(contribution="0%"))
    assert value.average_meter == Money(10_000)
    assert value.house_margin == pytest.approx(float(value.house_edge))


def test_with_no_share_prize_no_meter_breaks_even_and_the_meter_grows_for_ever():
    value = jackpot_value(table(pays=FIXED))
    assert (value.break_even_meter, value.average_meter) == (None, None)
    assert value.house_margin == pytest.approx(0.3)  # The rest is on the meter, or was won from it.


def test_fixed_prizes_can_beat_the_bet_at_any_meter():
    value = jackpot_value(table(pays={"flush": 1000}))
    assert value.break_even_meter == Money(0)
    assert value.house_edge < 0


def test_a_prize_on_a_hand_that_the_strategy_folds_is_lost_unless_it_survives():
    pays = {"pair": 1, "two_pair": 2, "trips": 3, "straight": 4}
    lost, kept = (
        jackpot_value(table(pays=pays, survives_fold=survives), strategy="two pair").prizes[-1]
        for survives in (False, True)
    )
    assert (lost.probability, lost.forfeited) == (kept.forfeited, kept.probability)
    assert (kept.forfeited, kept.probability) == (0, Fraction(1_098_240, HANDS))


def test_a_table_without_a_jackpot_is_refused():
    with pytest.raises(InputError, match="online table has no jackpot"):
        jackpot_value("online")
