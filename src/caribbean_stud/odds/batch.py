"""Ranks many hands at once."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from caribbean_stud.game.cards import parse_cards
from caribbean_stud.game.errors import InputError
from caribbean_stud.odds.counting.kernel import require_numba
from caribbean_stud.odds.simulation.hand_tables import strengths_by_slot
lazy from caribbean_stud.odds.simulation.kernels.lanes import LANES
lazy from caribbean_stud.odds.simulation.kernels.ranking import rank


def rank_hands(cards: ArrayLike) -> NDArray[np.uint16]:
    """The strengths (0 to 7461) of an (n, 5) array of integers, where card = 4 * rank + suit."""
    try:
        hands = np.asarray(cards)
    except ValueError:
        raise InputError("expected an (n, 5) array of cards, got rows of different lengths") from None
    if hands.ndim != 2 or hands.shape[1] != 5:
        raise InputError(f"expected an (n, 5) array of cards, got the shape {hands.shape}")
    if hands.size and hands.dtype.kind not in "iu":
        raise InputError(f"cards are integers from 0 to 51, not {hands.dtype}")
    require_numba()
    # Unsigned, a negative card is just one that is too large.
    flat = np.ascontiguousarray(hands, hands.dtype.newbyteorder("=")).view(f"u{hands.itemsize}").ravel()
    flat = np.resize(flat, 5 * LANES) if len(hands) < LANES else flat
    flat.flags.writeable = False
    strengths = np.empty(len(flat) // 5, np.uint16)
    ranked = rank(flat, strengths_by_slot(), strengths)
    for row, hand in enumerate(hands[ranked : ranked + LANES].tolist(), ranked):
        try:
            parse_cards(hand)
        except InputError as error:
            raise InputError(f"row {row}: {error}") from None
    return strengths[: len(hands)]
