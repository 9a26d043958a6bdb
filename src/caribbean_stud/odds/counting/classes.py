"""Hands in classes that count alike: by their ranks, and by which of them are in the upcard's suit."""

from functools import cache
from itertools import chain, combinations_with_replacement
from math import comb
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from caribbean_stud.game.ranking import SHAPES, SUITED, WEAKEST, Category

Integers = NDArray[np.int64]

CATEGORIES = np.repeat(np.arange(len(Category)), np.diff([*WEAKEST, len(SHAPES)]))
"""By strength."""
IS_FLUSH = np.isin(CATEGORIES, list(SUITED))
CHOOSE = np.array([[comb(cards, drawn) for drawn in range(6)] for cards in range(53)])
SIZE = np.bitwise_count(np.arange(1 << 13)).astype(np.int64)
"""Of a set held as bits."""
SIGN = 1 - 2 * (SIZE % 2)
MULTISETS = comb(18, 5)
"""Of up to five ranks. They are numbered smallest first, and this number stands for any larger one."""


class Subsets(NamedTuple):
    """By strength, and subset of the five cards."""

    multiset: Integers
    ways: Integers
    """To fill it out to the hand's ranks. A subset that only repeats the ranks of another has none."""


class Classes(NamedTuple):
    """In order of strength and pattern.

    A pattern has bit i set if the hand holds its i-th lowest distinct rank in the upcard's suit.
    """

    strength: Integers
    pattern: Integers
    suited: Integers
    """The same ranks, as bits 0 to 12."""
    hands: Integers
    """How many hands the class has, for an upcard of a given suit."""
    starts: Integers
    """The first class of each strength, and then the number of classes."""

    def weights(self, upcard: int | Integers) -> Integers:
        """The ways to deal each class and an upcard of this rank."""
        return 4 * self.hands * (~self.suited >> upcard & 1)


@cache
def hand_ranks() -> Integers:
    """By strength, in ascending order."""
    return np.sort(np.fromiter(chain.from_iterable(shape.ranks for shape in SHAPES), np.int64).reshape(-1, 5))


def rank_bits(ranks: Integers) -> Integers:
    """The set of ranks in each row."""
    return np.asarray(np.bitwise_or.reduce(1 << ranks, 1))


def rank_multisets(size: int) -> Integers:
    """Every multiset of this many ranks, each in ascending order."""
    ranks = np.fromiter(chain.from_iterable(combinations_with_replacement(range(13), size)), np.int64)
    return ranks.reshape(comb(12 + size, size), size)


def repeats_in(multisets: Integers) -> Integers:
    """For each card, how many before it share its rank."""
    repeats = np.zeros_like(multisets)
    for place in range(1, multisets.shape[1]):
        repeats[:, place] = (repeats[:, place - 1] + 1) * (multisets[:, place] == multisets[:, place - 1])
    return repeats


@cache
def _with_rank() -> Integers:
    code = 6 ** np.arange(13) + 6**13  # Sums of these identify a multiset, and sort by its size.
    codes = np.sort(np.concatenate([code[rank_multisets(size)].sum(1) for size in range(6)]))
    grown = np.full((MULTISETS + 1, 13), MULTISETS)
    grown[: comb(17, 4)] = np.searchsorted(codes, codes[: comb(17, 4), None] + code)
    return grown


def with_ranks(added: Integers) -> Integers:
    """By multiset and row of `added`: the multiset with those ranks too. The rows stop where none has room."""
    grown = np.arange(comb(18 - added.shape[1], 13))[:, None]
    for ranks in added.T:
        grown = _with_rank()[grown, ranks]
    return grown


@cache
def subsets() -> Subsets:
    ranks = hand_ranks()
    multiset, ways = np.zeros((32, len(ranks)), np.int64), np.ones((32, len(ranks)), np.int64)
    for place, earlier in enumerate(repeats_in(ranks).T):
        old, grown = slice(1 << place), slice(1 << place, 2 << place)
        left_out = earlier - SIZE[np.arange(1 << place)[:, None] >> place - earlier]
        multiset[grown] = _with_rank()[multiset[old], ranks[:, place]]
        ways[grown] = ways[old] * (left_out == 0)
        ways[old] = ways[old] * (4 - earlier) // (left_out + 1)
    return Subsets(multiset.T.copy(), ways.T.copy())


@cache
def classes() -> Classes:
    ranks = hand_ranks()
    is_new = repeats_in(ranks) == 0
    distinct, held = np.zeros_like(ranks), np.zeros_like(ranks)
    places = np.arange(len(ranks))[:, None], is_new.cumsum(1) - 1
    distinct[places] = ranks
    np.add.at(held, places, 1)
    suited, hands = np.zeros((len(ranks), 1), np.int64), np.ones((len(ranks), 1), np.int64)
    for rank, cards in zip(distinct.T[..., None], held.T[..., None], strict=True):
        suited = np.hstack([suited, suited | 1 << rank])
        hands = np.hstack([hands * CHOOSE[3, cards], hands * CHOOSE[3, cards - 1]])
    flushes = np.zeros(32, np.int64)
    flushes[[0, 31]] = 3, 1  # Five ranks are a flush in another suit three ways, and in this suit one way.
    hands[is_new.all(1)] -= flushes
    hands[IS_FLUSH] = flushes
    strength, pattern = found = np.nonzero(hands)
    return Classes(strength, pattern, suited[found], hands[found], np.searchsorted(strength, range(len(ranks) + 1)))
