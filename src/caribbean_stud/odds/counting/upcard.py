"""Counts the dealer's hands for every hand and upcard, in one sweep up the strengths. It needs only NumPy.

docs/mathematics.md explains the method.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from caribbean_stud.odds.counting.classes import (
    IS_FLUSH,
    MULTISETS,
    SIGN,
    Integers,
    classes,
    hand_ranks,
    rank_multisets,
    subsets,
    with_ranks,
)

# Three counts share one integer, so that one look-up fetches them all.
NO_QUALIFY, WIN, PUSH = 1, 1 << 21, 1 << 42
_PAIRS = rank_multisets(2)
_PAIR_AT = np.zeros((13, 13), np.int64)
_PAIR_AT[*_PAIRS.T] = _PAIR_AT.T[*_PAIRS.T] = 13 + np.arange(len(_PAIRS))


def unpack(packed: Any, total: Any) -> tuple[Any, Any, Any, Any]:
    """No qualify, win, push and lose, of one situation or an array of them."""
    no_qualify, win, push = packed & WIN - 1, packed >> 21 & WIN - 1, packed >> 42
    return no_qualify, win, push, total - no_qualify - win - push


class DealerCounts(NamedTuple):
    """Packed counts of the dealer hands that share no card with the player's.

    The first index is a set of further cards: each rank alone, then each two ranks if they were asked for.
    """

    holding: Integers
    """By strength: the hands that hold those cards, as if no hand were a flush."""
    avoiding: Integers
    """By class: what flushes in the upcard's suit change, if they avoid those ranks. The last row avoids none."""

    def against(self, upcard: int) -> Integers:
        """By class."""
        return np.asarray(self.holding[upcard][classes().strength] + self.avoiding[-1] - self.avoiding[upcard])

    def after(self, upcard: int, held: Integers, discard: Integers, in_suit: Any) -> Integers:
        """For the classes `held`, with a card of the rank `discard` out of play, in the upcard's suit or not."""
        strength, both = classes().strength[held], _PAIR_AT[upcard, discard]
        flushes = self.avoiding[np.where(in_suit, discard, -1), held]
        flushes -= self.avoiding[np.where(in_suit, both, upcard), held]
        return np.asarray(self.holding[upcard, strength] - self.holding[both, strength] + flushes)


def count_dealer(qualifier: int, *, pairs: bool = False, among: NDArray[np.bool_] | None = None) -> DealerCounts:
    """`among` says, by strength, which hands the dealer may hold."""
    (multiset, ways), kinds = subsets(), classes()
    further = [np.arange(13)[:, None], *[_PAIRS] * pairs]
    with_further = np.full((MULTISETS, 13 + len(_PAIRS) * pairs), MULTISETS)
    for first, cards in zip((0, 13), further, strict=False):
        grown = with_ranks(cards)
        with_further[: len(grown), first : first + len(cards)] = grown
    further_ranks = np.concatenate([*(np.bitwise_or.reduce(1 << cards, 1) for cards in further), [0]])

    # The dealer hands so far: by the ranks of cards that they hold, and their flushes by ranks that they avoid.
    containing, flush_change = np.zeros(MULTISETS + 1, np.int64), np.zeros(1 << 13, np.int64)
    avoided, is_flush = _avoided(), IS_FLUSH.tolist()
    possible = [True] * len(ways) if among is None else among.tolist()

    def add(strength: int, unit: int) -> None:
        if not possible[strength]:
            return
        if not is_flush[strength]:
            np.add.at(containing, multiset[strength], unit * ways[strength])
        if strength in avoided:
            np.add.at(flush_change, avoided[strength], unit if is_flush[strength] else -unit)

    for strength in range(qualifier):
        add(strength, NO_QUALIFY)
    holding = np.empty((len(ways), with_further.shape[1]), np.int64)
    avoiding = np.empty((len(kinds.strength), len(further_ranks)), np.int64)
    starts, suited = kinds.starts.tolist(), kinds.suited[:, None]
    for strength in range(len(ways)):
        if strength >= qualifier:
            add(strength, PUSH)
        # Inclusion-exclusion leaves the dealer hands that hold none of the player's cards.
        holding[strength] = SIGN.dot(containing.take(with_further.take(multiset[strength], 0)))
        rows = slice(starts[strength], starts[strength + 1])
        avoiding[rows] = flush_change.take(suited[rows] | further_ranks)
        if strength >= qualifier:
            add(strength, WIN - PUSH)
    return DealerCounts(holding.T, avoiding.T)


def _avoided() -> dict[int, Integers]:
    """For each strength with five different ranks: every set of the other eight, as bits."""
    held = np.bitwise_or.reduce(1 << hand_ranks(), 1)
    strengths = np.flatnonzero(np.bitwise_count(held) == 5)
    others = np.nonzero(~held[strengths, None] >> np.arange(13) & 1)[1].reshape(-1, 8)
    sets = np.zeros((len(strengths), 1), np.int64)
    for rank in others.T[..., None]:
        sets = np.hstack([sets, sets | 1 << rank])
    return dict(zip(strengths.tolist(), sets, strict=True))
