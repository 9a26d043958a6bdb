"""The hands that can be dealt, the four cards that each can keep, and the hands that those can draw to.

Here a card is 3 * rank + its `Suit`, which is all that an exchange depends on.
"""

from enum import IntEnum
from functools import cache
from typing import NamedTuple

import numpy as np

from caribbean_stud.game.ranking import RANK_KEYS
from caribbean_stud.odds.counting.classes import IS_FLUSH, Integers, classes, hand_ranks, repeats_in
from caribbean_stud.odds.counting.keys import strength_table

_KEYS = np.array(RANK_KEYS)


class Suit(IntEnum):
    UPCARDS = 0
    SHARED = 1
    """Not the upcard's, and shared by four or five cards of the hand."""
    OTHER = 2


class Dealt(NamedTuple):
    """The classes of `classes`, with the hands that have four cards of another suit set apart."""

    held: Integers
    """Its class."""
    odd: Integers
    """If just four cards are `SHARED`, 1 + the fifth's place among the hand's distinct ranks; otherwise 0."""
    hands: Integers
    cards: Integers
    """Five, lowest rank first."""
    kept: Integers
    """For each card, the `Draws` row of the other four."""
    discards: Integers
    """For each card, all that matters of it once it is gone: 2 * its rank, plus 1 if it is in the upcard's suit."""

    def weights(self, upcard: int) -> Integers:
        """The ways to deal each kind of hand and an upcard of this rank."""
        return 4 * self.hands * (classes().weights(upcard) > 0)[self.held]


class Draws(NamedTuple):
    """By the four cards kept, and the kind of card drawn. Kinds that can't be drawn come last in a row."""

    made: Integers
    """The new hand's class."""
    ways: Integers
    """The cards of that kind outside the four, which include the discard and the upcard."""

    def of(self, kept: Integers | slice) -> Draws:
        """Those rows, no wider than they need be."""
        ways = self.ways[kept]
        width = np.count_nonzero(ways.any(0))
        return Draws(self.made[kept, :width], ways[:, :width])


@cache
def exchanges() -> tuple[Dealt, Draws]:
    held, odd, hands, cards = _dealt()
    ranks, suits = np.divmod(cards, 3)
    key, suited, shared = (
        each.sum(1, keepdims=True) - each
        for each in (_KEYS[ranks], (suits == Suit.UPCARDS) << ranks, 1 * (suits == Suit.SHARED))
    )
    _, first, kept = np.unique((shared == 4) << 32 | key << 13 | suited, return_index=True, return_inverse=True)
    hand, place = np.divmod(first, 5)
    four = cards[hand][np.arange(5) != place[:, None]].reshape(-1, 4)
    return Dealt(held, odd, hands, cards, kept.reshape(-1, 5), 2 * ranks + (suits == Suit.UPCARDS)), _draws(four)


def _dealt() -> tuple[Integers, Integers, Integers, Integers]:
    kinds = classes()
    ranks, is_new = hand_ranks()[kinds.strength], (repeats_in(hand_ranks()) == 0)[kinds.strength]
    in_suit = is_new & (kinds.suited[:, None] >> ranks & 1 == 1)
    is_flush = IS_FLUSH[kinds.strength, None]
    suits = np.where(in_suit, Suit.UPCARDS, np.where(is_flush, Suit.SHARED, Suit.OTHER))

    # A card is the odd one out if the other four have different ranks, and none is in the upcard's suit.
    distinct, is_paired = is_new.sum(1, keepdims=True), np.diff(ranks, append=13) == 0
    fits = ((distinct == 5) | (distinct == 4) & is_paired) & (in_suit.sum(1, keepdims=True) == in_suit) & ~is_flush
    held, place = np.nonzero(fits)
    apart = np.where(in_suit[held, place], 3, 6)
    rest = kinds.hands.copy()
    np.subtract.at(rest, held, apart)
    four_suited = np.where(np.arange(5) == place[:, None], suits[held], Suit.SHARED)
    return (
        np.concatenate([np.arange(len(rest)), held]),
        np.concatenate([np.zeros_like(rest), is_new.cumsum(1)[held, place]]),
        np.concatenate([rest, apart]),
        np.concatenate([3 * ranks + suits, 3 * ranks[held] + four_suited]),
    )


def _draws(four: Integers) -> Draws:
    ranks, suits = np.divmod(four, 3)
    shared = (suits == Suit.SHARED).all(1, keepdims=True)
    suits[(suits == Suit.SHARED) & ~shared] = Suit.OTHER
    rank, suit = np.divmod(np.arange(39), 3)
    ways = np.choose(suit, [1, shared, 3 - shared])
    np.subtract.at(ways, (np.arange(len(four))[:, None], 3 * ranks + suits), 1)

    is_flush = (suits[:, :, None] == suit).all(1) & (suit != Suit.OTHER)
    strength = strength_table()[1 * is_flush, _KEYS[ranks].sum(1, keepdims=True) + _KEYS[rank]].astype(np.int64)
    suited = ((suits == Suit.UPCARDS) << ranks).sum(1, keepdims=True) | (suit == Suit.UPCARDS) << rank
    kinds = classes()
    made = np.searchsorted(kinds.strength << 13 | kinds.suited, (strength << 13 | suited) * (ways > 0))
    order = np.argsort(ways == 0, kind="stable")
    return Draws(np.take_along_axis(made, order, 1), np.take_along_axis(ways, order, 1))
