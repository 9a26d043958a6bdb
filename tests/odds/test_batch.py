from itertools import chain, combinations

import numpy as np
import pytest

from caribbean_stud import InputError, rank_hands, strength_of
from caribbean_stud.game.ranking import WEAKEST

HANDS = np.random.default_rng(1).permuted(np.tile(np.arange(52), (3000, 1)), axis=1)[:, :5]


def test_all_hands_fall_into_the_known_categories():
    hands = np.fromiter(chain.from_iterable(combinations(range(52), 5)), np.uint8).reshape(-1, 5)
    counts = np.bincount(rank_hands(hands))
    assert np.count_nonzero(counts) == 7462
    assert np.add.reduceat(counts, WEAKEST).tolist() == [
        *(1302540, 1098240, 123552, 54912, 10200, 5108, 3744, 624, 36, 4)
    ]


@pytest.mark.parametrize("form", [np.int8, np.asfortranarray, np.ndarray.tolist, lambda x: x.astype(">i8")])
def test_any_integer_array_is_ranked_as_the_game_ranks_it(form):
    assert rank_hands(form(HANDS)).tolist() == [strength_of(hand) for hand in HANDS.tolist()]


@pytest.mark.parametrize("count", [1, 63, 64, 65, 128, 200])
def test_any_number_of_hands_is_ranked(count):
    assert rank_hands(HANDS[:count]).tolist() == [strength_of(hand) for hand in HANDS[:count].tolist()]


def test_no_hands_have_no_strengths():
    assert rank_hands(np.empty((0, 5), int)).shape == (0,)


@pytest.mark.parametrize("row", [0, 63, 64, 2943, 2999])
def test_a_repeated_card_is_found_in_any_two_places(row):
    for first, second in combinations(range(5), 2):
        hands = HANDS.copy()
        hands[row, first] = hands[row, second]
        with pytest.raises(InputError, match=f"row {row}: .* appears twice"):
            rank_hands(hands)


@pytest.mark.parametrize("card", [-1, 52, 256, 2**40])
def test_a_number_that_is_no_card_is_refused(card):
    with pytest.raises(InputError, match=r"row 1: .* is not a card"):
        rank_hands([[1, 2, 3, 4, 5], [1, 2, 3, 4, card]])
    hands = HANDS.copy()
    hands[2990, 2] = card
    with pytest.raises(InputError, match=r"row 2990: .* is not a card"):
        rank_hands(hands)


@pytest.mark.parametrize("cards", [[0, 1, 2, 3, 4], [[0, 1, 2, 3]], [[0.5] * 5], [[0], [1, 2]], "As Kd", None])
def test_anything_but_rows_of_five_integers_is_refused(cards):
    with pytest.raises(InputError, match=r"\(n, 5\)|integers"):
        rank_hands(cards)
