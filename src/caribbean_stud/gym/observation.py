"""What a seat observes, and what it may do. Suits are told apart only where that can change a play's worth."""

from enum import IntEnum
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from caribbean_stud.game.errors import InputError
from caribbean_stud.game.ranking import RANK_KEYS, SUITED, Category
from caribbean_stud.odds.counting.keys import strength_table

type Array = NDArray[Any]

FOLD, RAISE, EXCHANGE = range(3)
"""`EXCHANGE + i` gives up the observation's i-th card."""

UPCARD, CATEGORY, DISCARD, DISCARD_SUIT = range(10, 14)
NO_DISCARD = 13
SIZES = (*[13] * 5, *[3] * 5, 13, len(Category), NO_DISCARD + 1, 2)

_KEYS = np.array(RANK_KEYS, np.int32)
_IS_SUITED = np.array([category in SUITED for category in Category])
_SORTING_NETWORK = ((0, 1), (3, 4), (2, 4), (2, 3), (0, 3), (0, 2), (1, 4), (1, 3), (1, 2))


class Suit(IntEnum):
    OTHER = 0
    UPCARDS = 1
    DRAW = 2
    """Another suit that four or five of the cards share. It is shown only while an exchange is open."""


class Observation(NamedTuple):
    """The parts of one observation, or of a batch, by name. Ranks run from 0 for a deuce to 12 for an ace."""

    ranks: Array
    """Five: the most repeated first, then the highest."""
    suits: Array
    """The `Suit` of each."""
    upcard: Array
    category: Array
    discard: Array
    """The rank of the card given up, or 13."""
    discard_suit: Array

    @classmethod
    def of(cls, observations: ArrayLike) -> Self:
        seen = np.asarray(observations)
        if seen.shape[-1:] != (len(SIZES),):
            raise InputError(f"an observation is {len(SIZES)} numbers, and these have the shape {seen.shape}")
        return cls(seen[..., :5], seen[..., 5:UPCARD], *np.moveaxis(seen[..., UPCARD:], -1, 0))

    @property
    def strength(self) -> Array:
        """As `Hand.strength`."""
        return strengths(np.moveaxis(self.ranks, -1, 0), _IS_SUITED[self.category]).astype(np.int64)

    @property
    def exchanged(self) -> Array:
        return np.asarray(self.discard != NO_DISCARD)


def strengths(ranks: Array, is_flush: Array) -> Array:
    """Here and below a hand is a column, so that each step is one pass over a row."""
    table = strength_table()
    return np.asarray(table.take(_KEYS.take(ranks).sum(0, np.int32) + is_flush * table.shape[1]))


def repeats(values: Array) -> Array:
    """For each card, how many of its hand have the same value."""
    return np.asarray((values[:, None] == values).view(np.uint8).sum(1, np.uint8))


def observe(ranks: Array, suits: Array, labels: Array, category: Array) -> tuple[Array, Array]:
    """A row for each hand, with no discard and the upcard left blank; and the cards' `labels` (0 to 63) in order."""
    keys = (repeats(ranks) - 1 << 6 | ranks << 2 | suits).astype(np.uint16) << 6 | labels
    for high, low in _SORTING_NETWORK:
        keys[high], keys[low] = np.maximum(keys[high], keys[low]), np.minimum(keys[high], keys[low])
    columns = np.zeros((len(SIZES), len(category)), np.int8)
    columns[:5], columns[5:UPCARD] = keys >> 8 & 15, keys >> 6 & 3
    columns[CATEGORY], columns[DISCARD] = category, NO_DISCARD
    return columns.T, (keys & 63).astype(np.uint8)
