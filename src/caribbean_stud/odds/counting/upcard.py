"""Counts the dealer's hands for every hand and upcard, in one sweep up the strengths. It needs only NumPy.

docs/mathematics.md explains the method.
"""

from functools import cache, lru_cache
from itertools import pairwise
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
from caribbean_stud.odds.counting.store import stored

# Three counts share one integer, so that one look-up fetches them all.
NO_QUALIFY, WIN, PUSH = 1, 1 << 21, 1 << 42
_PAIRS = rank_multisets(2)
_PAIR_AT = np.zeros((13, 13), np.int64)
_PAIR_AT[*_PAIRS.T] = _PAIR_AT.T[*_PAIRS.T] = 13 + np.arange(len(_PAIRS))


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
    possible = np.ones(len(IS_FLUSH), np.bool_) if among is None else among
    (multiset, ways), plain = subsets(), possible & ~IS_FLUSH
    weak = np.flatnonzero(plain[:qualifier])
    containing = np.zeros(MULTISETS + 1, np.int64)
    np.add.at(containing, multiset[weak].ravel(), ways[weak].ravel())
    holding_more = containing.take(_with_further(pairs))
    # A qualifier only turns some of the hands that a player beats, or all of them, into ones that don't qualify.
    unqualified = np.zeros((len(ways), holding_more.shape[1]), np.int64)
    for subset in range(32):
        (np.add if SIGN[subset] > 0 else np.subtract)(
            unqualified, holding_more.take(multiset[:, subset], 0), out=unqualified
        )
    holding = NO_QUALIFY * unqualified
    holding[qualifier:] += _showdowns(pairs, plain.tobytes())[qualifier:] - WIN * unqualified[qualifier:]
    return DealerCounts(holding, *_flushes(qualifier, pairs, possible))


def _further(pairs: bool) -> list[Integers]:
    return [np.arange(13)[:, None], *[_PAIRS] * pairs]


def _with_further(pairs: bool) -> Integers:
    """By multiset and column: the multiset with that column's cards too."""
    grown = np.full((MULTISETS, 13 + len(_PAIRS) * pairs), MULTISETS)
    for first, cards in zip((0, 13), _further(pairs), strict=False):
        with_cards = with_ranks(cards)
        grown[: len(with_cards), first : first + len(cards)] = with_cards
    return grown


@lru_cache(maxsize=2)
@stored
def _showdowns(pairs: bool, possible: bytes) -> Integers:
    """`DealerCounts.holding` if every hand qualified. `possible` has a byte for each strength."""
    (multiset, ways), with_further, signs = subsets(), _with_further(pairs), SIGN[:32]
    containing = np.zeros(MULTISETS + 1, np.int64)  # The dealer hands so far, by the ranks of cards that they hold.
    holding = np.empty((len(ways), with_further.shape[1]), np.int64)
    steps = zip(possible, multiset, PUSH * ways, (WIN - PUSH) * ways, holding, strict=True)
    for is_possible, held, as_pushes, as_wins, row in steps:
        if is_possible:
            np.add.at(containing, held, as_pushes)
        # Inclusion-exclusion leaves the dealer hands that hold none of the player's cards.
        signs.dot(containing.take(with_further.take(held, 0)), row)
        if is_possible:
            np.add.at(containing, held, as_wins)
    return holding


def _flushes(qualifier: int, pairs: bool, possible: NDArray[np.bool_]) -> tuple[Integers, Integers]:
    """`DealerCounts.avoiding` and `flush_row`."""
    kinds, (unpaired, avoided), strengths = classes(), _avoided(), np.arange(len(possible))
    signs = np.where(IS_FLUSH, 1, -1) * possible
    flush_change = np.zeros(1 << 13, np.int64)  # What the dealer's flushes so far change, by ranks that they avoid.
    weak = unpaired < qualifier
    np.add.at(flush_change, avoided[weak].ravel(), (NO_QUALIFY * signs[unpaired[weak]]).repeat(avoided.shape[1]))
    changes = dict(zip(unpaired[~weak].tolist(), avoided[~weak], strict=True))

    # The flushes stay the same through long stretches of strengths, whose classes then share rows.
    is_change = np.isin(strengths, unpaired[~weak])
    is_first = is_change | np.roll(is_change, 1) | (np.diff(CATEGORIES, prepend=-1) > 0)
    stretch = np.maximum.accumulate(strengths * is_first)
    suited, flush_row = np.unique(stretch[kinds.strength] << 13 | kinds.suited, return_inverse=True)
    further_ranks = np.concatenate([*map(rank_bits, _further(pairs)), [0]])
    avoiding, firsts = (suited[:, None] & (1 << 13) - 1) | further_ranks, np.flatnonzero(is_first)
    bounds = pairwise([*np.searchsorted(suited >> 13, firsts).tolist(), len(suited)])
    for strength, sign, (start, end) in zip(firsts.tolist(), signs[firsts].tolist(), bounds, strict=True):
        if strength in changes:
            np.add.at(flush_change, changes[strength], PUSH * sign)
        avoiding[start:end] = flush_change.take(avoiding[start:end])
        if strength in changes:
            np.add.at(flush_change, changes[strength], (WIN - PUSH) * sign)
    return avoiding, flush_row


@cache
def _avoided() -> tuple[Integers, Integers]:
    """The strengths with five different ranks, and for each every set of the other eight, as bits."""
    held = rank_bits(hand_ranks())
    strengths = np.flatnonzero(np.bitwise_count(held) == 5)
    others = np.nonzero(~held[strengths, None] >> np.arange(13) & 1)[1].reshape(-1, 8)
    sets = np.zeros((len(strengths), 1), np.int64)
    for rank in others.T[..., None]:
        sets = np.hstack([sets, sets | 1 << rank])
    return strengths, sets
