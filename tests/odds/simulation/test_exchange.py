"""At a table with an exchange, the kernel draws the right cards and arrives at the exact count."""

from fractions import Fraction
from itertools import combinations

import numpy as np
import pytest
from scipy.stats import binomtest, chisquare

from caribbean_stud import Rules, advise, simulate
from tests.odds.simulation.replay import assert_settled_alike, blocks_of, finished_rounds

OASIS = Rules.load("oasis")


def test_dealing_confirms_the_exact_count():
    found = simulate(OASIS, 10**7, seed=1)
    assert found.exact_house_edge == Fraction(723583636439, 69766306810200)
    assert abs(found.house_edge - found.exact_house_edge) < 3 * found.standard_error
    assert found.exchange.exact_rate == Fraction(1399, 16660)
    assert binomtest(found.exchange.count, found.hands, 1399 / 16660).pvalue > 0.001
    expected = [float(row.probability * found.hands) for row in found.outcomes]
    assert chisquare([row.count for row in found.outcomes], expected).pvalue > 0.001


@pytest.mark.parametrize("seats", range(1, 8))
def test_each_seat_draws_the_card_that_the_table_would_give_it(seats):
    history = assert_settled_alike(OASIS, seats, 250 // seats, "optimal", 1, None, None)
    assert sum(len(played.discards or ()) for played, _ in history) > 10


def test_the_cards_to_draw_are_fair_and_unlike_the_next_rounds():
    decks = np.hstack([work.cards[:47].astype(int) for work in blocks_of(1, 7, 64_000, rules=OASIS)])
    assert (np.diff(np.sort(decks, axis=0), axis=0) > 0).all()
    different = ~np.eye(52, dtype=bool).ravel()
    pairs = [np.bincount(52 * a + b, minlength=52 * 52)[different] for a, b in combinations(decks[38:], 2)]
    later = [np.bincount(52 * decks[40 + at, :-64] + decks[at, 64:], minlength=52 * 52) for at in range(7)]
    assert min(chisquare(counts).pvalue for counts in pairs + later) > 0.001 / len(pairs + later)


def test_a_simple_strategy_never_exchanges():
    found, plain = (simulate(rules, 10_000, 2, "pair", seed=1) for rules in (OASIS, None))
    assert (found.exchange.count, found.exchange.exact_rate, found.house_net) == (0, 0, plain.house_net)


def test_the_command_shows_the_exchanges(run):
    assert "of hands; exactly 8.3974%" in run("simulate", "--rules=oasis", "--rounds=1000").out


def test_each_move_is_worth_as_much_as_the_one_advised():
    exchanges = 0
    for played in finished_rounds(OASIS, 2, 7, 30, "optimal", 1, None):
        for seat in played.seats:
            values = advise(played.dealt(seat.number), played.dealer.cards[0], rules=OASIS).values
            assert values[played.moves(seat.number)[0]] == max(values.values())
            if discard := played.discard(seat.number):
                assert seat.decision is advise(played.hand(seat.number), played.dealer.cards[0], seen=discard).action
                exchanges += 1
    assert exchanges > 5
