"""Counts the dealer's hands for every hand and upcard, in one sweep up the strengths. It needs only NumPy.

docs/mathematics.md explains the method.
"""

from functools import cache
from math import comb
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from caribbean_stud.odds.counting.classes import (
    CATEGORIES,
    IS_FLUSH,
    MULTISETS,
    SIGN,
    Integers,
    classes,
    hand_ranks,
    rank_bits,
    rank_multisets,
    subsets,
    with_ranks,
)

# Three counts share one integer, so that one look-up fetches them all.
NO_QUALIFY, WIN, PUSH = 1, 1 << 21, 1 << 42
_PAIRS = rank_multisets(2)
_PAIR_AT = np.zeros((13, 13), np.int64)
_PAIR_AT[*_PAIRS.T] = _PAIR_AT.T[*_PAIRS.T] = 13 + np.arange(len(_PAIRS))


def completions(known_cards: int) -> int:
    """The dealer hands that fit one situation."""
    return comb(47 - known_cards, 5 - known_cards)


def unpack(packed: Any, total: Any) -> tuple[Any, Any, Any, Any]:
    """No qualify, win, push and lose, of one situation or an array of them."""
    no_qualify, win, push = packed & WIN - 1, packed >> 21 & WIN - 1, packed >> 42
    return no_qualify, win, push, total - no_qualify - win - push


def gain(counts: Any, advantage: Any) -> Any:
    """Of raising over folding, given the four counts and what each outcome gains."""
    return counts[0] * advantage[0] + counts[1] * advantage[1] + counts[2] * advantage[2] + counts[3] * advantage[3]


class DealerCounts(NamedTuple):
    """Packed counts of the dealer hands that share no card with the player's, or anything linear in those.

    A column is a set of further cards: each rank alone, then each two ranks if they were asked for.
    """

    holding: Integers
    """By strength: the hands that hold those cards, as if no hand were a flush."""
    avoiding: Integers
    """What flushes in the upcard's suit change, if they avoid those ranks. The last column avoids none."""
    flush_row: Integers
    """By class, its row of `avoiding`. Classes that share one are of one category."""

    def against(self, upcard: int) -> Integers:
        """By class."""
        flushes = self.avoiding[:, -1] - self.avoiding[:, upcard]
        return np.asarray(self.holding[:, upcard].take(classes().strength) + flushes.take(self.flush_row))

    def after(self, upcard: int) -> tuple[Integers, Integers]:
        """The two parts to add, by strength and by `flush_row`, with one more card out of play.

        That card's column is 2 * its rank, plus 1 if it is in the upcard's suit.
        """
        rank, in_suit = np.divmod(np.arange(26), 2)
        both = _PAIR_AT[upcard, rank]
        all_flushes, without_upcard = np.where(in_suit, rank, -1), np.where(in_suit, both, upcard)
        return (
            self.holding[:, [upcard]] - self.holding.take(both, 1),
            self.avoiding.take(all_flushes, 1) - self.avoiding.take(without_upcard, 1),
        )


def count_dealer(qualifier: int, *, pairs: bool = False, among: NDArray[np.bool_] | None = None) -> DealerCounts:
    """`among` says, by strength, which hands the dealer may hold."""
    (multiset, ways), kinds = subsets(), classes()
    further = [np.arange(13)[:, None], *[_PAIRS] * pairs]
    with_further = np.full((MULTISETS, 13 + len(_PAIRS) * pairs), MULTISETS)
    for first, cards in zip((0, 13), further, strict=False):
        grown = with_ranks(cards)
        with_further[: len(grown), first : first + len(cards)] = grown
    further_ranks = np.concatenate([*(rank_bits(cards) for cards in further), [0]])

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
    # The flushes stay the same through long stretches of strengths, whose classes then share rows.
    changes = np.isin(np.arange(len(ways)), [strength for strength in avoided if strength >= qualifier])
    is_first = changes | np.roll(changes, 1) | (np.diff(CATEGORIES, prepend=-1) > 0)
    stretch = np.maximum.accumulate(np.arange(len(ways)) * is_first)
    suited, flush_row = np.unique(stretch[kinds.strength] << 13 | kinds.suited, return_inverse=True)
    starts = np.searchsorted(suited >> 13, range(len(ways) + 1)).tolist()
    avoiding = (suited[:, None] & (1 << 13) - 1) | further_ranks
    signs = SIGN[:32]
    for strength in range(len(ways)):
        if strength >= qualifier:
            add(strength, PUSH)
        # Inclusion-exclusion leaves the dealer hands that hold none of the player's cards.
        holding[strength] = signs.dot(containing.take(with_further.take(multiset[strength], 0)))
        if starts[strength] < starts[strength + 1]:
            rows = slice(starts[strength], starts[strength + 1])
            avoiding[rows] = flush_change.take(avoiding[rows])
        if strength >= qualifier:
            add(strength, WIN - PUSH)
    return DealerCounts(holding, avoiding, flush_row)


@cache
def _avoided() -> dict[int, Integers]:
    """For each strength with five different ranks: every set of the other eight, as bits."""
    held = rank_bits(hand_ranks())
    strengths = np.flatnonzero(np.bitwise_count(held) == 5)
    others = np.nonzero(~held[strengths, None] >> np.arange(13) & 1)[1].reshape(-1, 8)
    sets = np.zeros((len(strengths), 1), np.int64)
    for rank in others.T[..., None]:
        sets = np.hstack([sets, sets | 1 << rank])
    return dict(zip(strengths.tolist(), sets, strict=True))
