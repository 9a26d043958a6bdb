"""The kernel's cards: fair, and the same as a plain reading of the documented method gives."""

import hashlib
from fractions import Fraction
from itertools import combinations

import numpy as np
import pytest
from scipy.stats import chi2, chisquare

from caribbean_stud.odds.simulation.kernels.multisets import in_number_order, number_of
from tests.odds.simulation.replay import cards_of


@pytest.fixture(scope="module")
def decks():
    return cards_of(seed=1, seats=7, rounds=200_000).astype(int)


def plain_deal(seed, round_number, packets):
    """One round, with Python's integers and a list for the deck."""
    key, mask = int.from_bytes(hashlib.sha256(str(seed).encode()).digest()[:8], "little"), 2**64 - 1
    (block, lane), deck, cards = divmod(round_number, 64), list(range(52)), []
    for packet in range(packets):
        fraction = Fraction()
        for limb in range(4):
            word = key + 0x9E3779B97F4A7C15 * (512 * block + 64 * packet + 16 * limb + lane // 4) & mask
            word = (word ^ word >> 30) * 0xBF58476D1CE4E5B9 & mask
            word = (word ^ word >> 27) * 0x94D049BB133111EB & mask
            fraction = (fraction + ((word ^ word >> 31) >> 16 * (lane % 4) & 0xFFFF)) / 2**16
        for place in range(5):
            if place == 2:
                fraction = Fraction(int(fraction * 2**48), 2**48)
            draw, fraction = divmod(fraction * len(deck), 1)
            cards.append(deck.pop(draw))
    return cards


@pytest.mark.parametrize(("seats", "first"), [(1, 0), (7, 61), (4, 10**15 - 300)])
def test_the_kernel_deals_what_plain_python_deals(seats, first):
    expected = [plain_deal(5, first + number, seats + 1) for number in range(300)]
    assert cards_of(seed=5, seats=seats, rounds=300, first=first).tolist() == expected


def test_no_round_holds_a_card_twice(decks):
    assert (np.diff(np.sort(decks), axis=1) > 0).all()


def test_every_card_is_uniform_at_every_position(decks):
    assert min(chisquare(np.bincount(position, minlength=52)).pvalue for position in decks.T) > 0.001 / 40


def test_every_two_positions_hold_every_two_cards_equally_often(decks):
    different = ~np.eye(52, dtype=bool).ravel()
    pairs = [np.bincount(52 * a + b, minlength=52 * 52)[different] for a, b in combinations(decks.T.copy(), 2)]
    assert chisquare(pairs, axis=1).pvalue.min() > 0.001 / len(pairs)


@pytest.mark.parametrize("gap", [1, 2, 3, 4, 64])
def test_a_round_tells_nothing_about_a_later_one(decks, gap):
    pairs = [np.bincount(52 * position[:-gap] + position[gap:], minlength=52 * 52) for position in decks.T]
    assert 0.001 < chi2.sf(chisquare(pairs, axis=1).statistic.sum(), 40 * (52 * 52 - 1)) < 0.999


def test_neighbouring_seeds_share_no_rounds():
    one, two = ({deck.tobytes() for deck in cards_of(seed=seed, seats=2, rounds=2000)} for seed in (1, 2))
    assert len(one | two) == 4000


def test_sixteen_bits_number_every_multiset_of_ranks():
    assert number_of(*in_number_order(13, 5).astype(np.uint16).T).tolist() == list(range(6188))
