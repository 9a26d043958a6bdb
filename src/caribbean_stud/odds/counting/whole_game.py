"""Every hand against every upcard, as arrays: counted once for a qualifier, and decided again for each table."""

from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from caribbean_stud.game.ranking import SHAPES, WEAKEST, Category
from caribbean_stud.odds.counting.classes import CATEGORIES, CHOOSE, Integers, classes, hand_ranks
from caribbean_stud.odds.counting.pricing import Advantage, ByOutcome, Tally, completions
from caribbean_stud.odds.counting.store import stored
from caribbean_stud.odds.counting.upcard import count_dealer, gain, unpack
lazy from caribbean_stud.odds.counting.sweep import sweep

ALWAYS = np.uint32(0xFFFFFFFF)
_STINGIEST = ((2, 2, 1, -2),) * len(Category)  # The advantages if the raise pays nothing.


class Folds(NamedTuple):
    """Those of one category that could have won, or all of them. Folds with the same counts are of one kind."""

    counts: Integers
    """By outcome and kind."""
    weights: Integers
    """By kind."""
    situations: NDArray[np.int32]
    """Four rows: each fold's strength, upcard rank, pattern and kind."""

    def raised(self, worth: Advantage) -> NDArray[np.bool_]:
        """By kind."""
        return np.asarray(gain(self.counts, worth) >= 0)


class Game(NamedTuple):
    """The game with one card known, counted once for all the tables with one qualifier."""

    stingiest_tally: Tally
    """Optimal play if the raise paid nothing. Better pays or a prize at stake only turn folds into raises."""
    patterns: NDArray[np.uint32]
    """By folded or raised in that play, strength and upcard rank: the patterns played that way, as bits."""
    if_raised: Integers
    """Deals by strength, upcard rank, and how a raise ends."""
    close: list[Folds]
    """By category."""


def count_afresh(qualifier: int, known_cards: int, gains: tuple[Advantage, ...], first: int = 0) -> Tally:
    """Optimal play of the hands from the category `first` up."""
    if known_cards == 1:
        return count_game(qualifier, gains, False).stingiest_tally[first:]
    by_strength = sweep(qualifier, known_cards, np.array(gains)[CATEGORIES], WEAKEST[first])
    return _rows(np.add.reduceat(by_strength, WEAKEST))[first:]


def _rows(deals: Integers) -> Tally:
    return tuple(ByOutcome(*row) for row in deals.tolist())


class _Played(NamedTuple):
    """Against one upcard."""

    raises: NDArray[np.bool_]
    """By class."""
    if_raised: Integers
    """Deals by strength, and how a raise ends."""
    deals: Integers
    """By category and outcome."""


def _play(counts: NDArray[np.signedinteger], weights: Integers, gains: tuple[Advantage, ...]) -> _Played:
    """From the four counts and the weight of each class."""
    starts, deals = classes().starts, np.multiply(counts, weights, dtype=np.int32)  # A strength's sum fits, too.
    raises, folded = np.empty(len(weights), np.bool_), np.zeros((len(Category), 4), np.int64)
    for hand, (first, end) in enumerate(pairwise(starts[[*WEAKEST, -1]])):
        worth = np.array(gains[hand], np.int32 if max(map(abs, gains[hand])) * completions(1) < 1 << 31 else np.int64)
        raises[first:end] = gain(counts[:, first:end], worth) >= 0
        if not raises[first:end].all():
            folded[hand] = (deals[:, first:end] * ~raises[first:end]).sum(1)
    if_raised = np.add.reduceat(deals, starts[:-1], 1, np.int32).T.astype(np.int64)
    return _Played(raises, if_raised, np.column_stack([np.add.reduceat(if_raised, WEAKEST) - folded, folded.sum(1)]))


def count_game(qualifier: int, gains: tuple[Advantage, ...], every_fold: bool) -> Game:
    kinds, dealer = classes(), count_dealer(qualifier)
    bits, firsts = (1 << kinds.pattern).astype(np.uint32), kinds.starts[:-1]
    deals, patterns, if_raised, folds = np.zeros((len(Category), 5), np.int64), [], [], []
    for upcard in range(13):
        packed, weights = dealer.against(upcard), kinds.weights(upcard)
        counts = np.array(unpack(packed, completions(1)), np.int32)
        play = _play(counts, weights, gains)
        deals += play.deals
        if_raised.append(play.if_raised)
        played = np.array([~play.raises, play.raises]) & (weights > 0)
        patterns.append(np.bitwise_or.reduceat(bits * played, firsts, 1))
        at = np.flatnonzero(played[0] & (every_fold | (counts[1] > 0)))
        folds.append([kinds.strength[at], np.full(len(at), upcard), kinds.pattern[at], weights[at], packed[at]])
    close = np.concatenate(folds, 1)
    hands = CATEGORIES[close[0]]
    by_hand = [_folds(close.compress(hands == hand, 1)) for hand in Category]
    return Game(_rows(deals), np.stack(patterns, 2), np.ascontiguousarray(np.stack(if_raised, 1)), by_hand)


def _folds(rows: Integers) -> Folds:
    *situations, weights, packed = rows
    distinct, kind = np.unique(packed, return_inverse=True)
    summed = np.zeros(len(distinct), np.int64)
    np.add.at(summed, kind, weights)
    return Folds(np.array(unpack(distinct, completions(1))), summed, np.array([*situations, kind], np.int32))


_stored_game = stored(count_game)


@lru_cache(maxsize=8)
def counted_game(qualifier: int, every_fold: bool = False) -> Game:
    return _stored_game(qualifier, _STINGIEST, every_fold)


def _close_folds(qualifier: int, hand: Category, worth: Advantage) -> Folds:
    game = counted_game(qualifier)
    if worth[0] > -worth[3] and game.stingiest_tally[hand].fold:  # With a prize at stake, any fold may change.
        game = counted_game(qualifier, every_fold=True)
    return game.close[hand]


@lru_cache(maxsize=4096)
def optimal_row(qualifier: int, hand: Category, worth: Advantage) -> ByOutcome:
    row = counted_game(qualifier).stingiest_tally[hand]
    if not row.fold:
        return row
    folds = _close_folds(qualifier, hand, worth)
    moved = folds.counts @ (folds.weights * folds.raised(worth))
    return ByOutcome(*np.add(row, [*moved, -moved.sum()]).tolist())


def optimal_table(qualifier: int, gains: tuple[Advantage, ...]) -> NDArray[np.uint32]:
    """See `Strategy.table`."""
    folded, raised = counted_game(qualifier).patterns
    possible, raised = folded | raised, raised.copy()
    for hand, worth in zip(Category, gains, strict=True):
        folds = _close_folds(qualifier, hand, worth)
        strength, upcard, pattern, _ = folds.situations.compress(folds.raised(worth)[folds.situations[3]], 1)
        np.bitwise_or.at(raised, (strength, upcard), np.uint32(1) << pattern.astype(np.uint32))
    return np.where(raised == possible, ALWAYS, raised)


@lru_cache(maxsize=64)
def marked_rows(qualifier: int, marked: frozenset[int], gains: tuple[Advantage, ...]) -> Tally:
    kinds, in_hand = classes(), np.isin(hand_ranks(), list(marked)).sum(1)
    deals = np.zeros((len(Category), 5), np.int64)
    for dealt in np.unique(in_hand).tolist():
        dealer = count_dealer(qualifier, among=in_hand == dealt)
        for upcard in range(13):
            if (hidden := dealt - (upcard in marked)) not in range(5):
                continue
            left = np.clip(4 * len(marked) - (upcard in marked) - in_hand, 0, 46)
            total = (CHOOSE[left, hidden] * CHOOSE[46 - left, 4 - hidden])[kinds.strength]
            counts = np.array(unpack(dealer.against(upcard), total))
            deals += _play(counts, kinds.weights(upcard), gains).deals
    return _rows(deals)


def fixed_raises(raise_from: int, raises_below: bytes) -> NDArray[np.bool_]:
    """By strength and upcard rank. The bytes are the plays of the hands just below `raise_from`, in that order."""
    raises, below = np.zeros((len(SHAPES), 13), np.bool_), np.frombuffer(raises_below, np.bool_).reshape(-1, 13)
    raises[raise_from - len(below) : raise_from], raises[raise_from:] = below, True
    return raises


def fixed_rows(qualifier: int, raises: NDArray[np.bool_]) -> Tally:
    game = counted_game(qualifier)
    raised = np.add.reduceat(np.vecmat(raises, game.if_raised), WEAKEST)
    return _rows(np.column_stack([raised, np.sum(game.stingiest_tally, 1) - raised.sum(1)]))
