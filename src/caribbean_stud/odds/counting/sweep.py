"""Counts every deal of the game in one sweep up the strengths. docs/mathematics.md explains the method."""

from functools import cache
from itertools import chain, combinations_with_replacement
from math import comb
from typing import Any, NamedTuple

import numpy as np
from numba.extending import register_jitable
from numpy.typing import NDArray

from caribbean_stud.game.ranking import SHAPES, SUITED
from caribbean_stud.odds.counting.kernel import Kernel

Integers = NDArray[np.int64]

# Three counts share one integer, so that one look-up fetches them all.
_FIELD = (1 << 21) - 1
_NO_QUALIFY, _WIN, _PUSH = 1, 1 << 21, 1 << 42
_CHOOSE = np.array([[comb(cards, drawn) for drawn in range(6)] for cards in range(5)])
_SIZE = np.array([subset.bit_count() for subset in range(32)])
_SIGN = (-1) ** _SIZE
_MULTISETS = comb(18, 5)

# Helpers allocate nothing, so they need no reference counts.
_helper = register_jitable(_nrt=False, forceinline=True)


class Sweep(NamedTuple):
    """A pattern has bit i set if the hand holds its i-th lowest distinct rank in the upcard's suit.

    With several dealer cards known only `deals` is filled, with one column for all upcards, and with
    folds not split by how a raise would have ended.
    """

    deals: Integers
    """By strength, upcard rank, folded or raised, and how a raise ends: no qualify, win, push, lose."""
    patterns: NDArray[np.uint32]
    """By strength, upcard rank, and folded or raised: the patterns played that way, as bits."""
    close: NDArray[np.int32]
    """A row for each fold that could have won, or `every_fold`: strength, upcard rank, pattern, weight, four counts."""


def completions(known_cards: int) -> int:
    """The dealer hands that fit one situation."""
    return comb(47 - known_cards, 5 - known_cards)


def sweep(qualifier: int, known_cards: int, advantages: Integers, first: int, every_fold: bool) -> Sweep:
    """Play the deals from the strength `first` up, raising where the four counts times `advantages` reach 0."""
    columns = 13 if known_cards == 1 else 1
    deals = np.zeros((len(SHAPES), columns, 2, 4), np.int64)
    patterns = np.zeros((len(SHAPES), columns, 2), np.uint32)
    close = np.empty((len(SHAPES) * 13 * 32 if known_cards == 1 else 0, 8), np.int32)
    tables = (*_hands(), *_multisets(known_cards))
    book = completions(known_cards), advantages, deals, patterns, close, every_fold
    found = _sweep(qualifier, first, 5 - known_cards, tables, book)
    return Sweep(deals, patterns, close[:found].copy())


@cache
def _hands() -> tuple[Integers, NDArray[np.bool_]]:
    ranks = np.fromiter(chain.from_iterable(shape.ranks for shape in SHAPES), np.int64).reshape(-1, 5)
    return np.sort(ranks), np.array([shape.category in SUITED for shape in SHAPES])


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
def _multisets(known_cards: int) -> tuple[Any, ...]:
    """Numbers the multisets of up to five ranks, smallest first, and describes the known cards."""
    code = 6 ** np.arange(13) + 6**13  # Sums of these identify a multiset, and sort by its size.
    codes = np.sort(np.concatenate([code[rank_multisets(size)].sum(1) for size in range(6)]))
    known = rank_multisets(known_cards)
    repeats = repeats_in(known)
    order = np.argsort(repeats.any(1), kind="stable")  # Those that can be one suit come first.
    known, repeats = known[order], repeats[order]
    with_rank = np.searchsorted(codes, codes[: comb(17, 4), None] + code)
    with_known = np.searchsorted(codes, codes[: comb(18 - known_cards, 13), None] + code[known].sum(1))
    suited_ranks = (1 << known[: comb(13, known_cards)]).sum(1).astype(np.uint16)
    # The last card of each rank stands for all of that rank: its place in a table of ways to draw them.
    draws = np.zeros((len(known), 5), np.uint8)
    draws[:, :known_cards] = np.where(np.diff(known, append=13), 6 * known + repeats + 1, 0)
    return with_rank, with_known.astype(np.uint16), draws, suited_ranks


@_helper
def _list_subsets(hand: Any, with_rank: Any, subsets: Any) -> None:
    """For each subset of five cards: its multiset, its ranks as bits, and the ways to fill it out to the hand.

    A subset that only repeats the ranks of another has no ways.
    """
    multiset, rank_bits, ways = subsets
    ways[0] = 1
    earlier = 0
    for place in range(5):
        rank = hand[place]
        earlier = earlier + 1 if place and rank == hand[place - 1] else 0
        for subset in range(1 << place):
            grown = subset | 1 << place
            left_out = earlier - _SIZE[subset >> place - earlier]
            multiset[grown] = with_rank[multiset[subset], rank]
            rank_bits[grown] = rank_bits[subset] | 1 << rank
            ways[grown] = 0 if left_out else ways[subset]
            ways[subset] = ways[subset] * (4 - earlier) // (left_out + 1)


@_helper
def _add_dealer_hands(unit: int, is_flush: bool, subsets: Any, containing: Any, flush_change: Any) -> None:
    multiset, rank_bits, ways = subsets
    five_ranks = ways[0] == 4**5
    for subset in range(32):
        if is_flush:
            flush_change[rank_bits[subset]] += unit
        else:
            containing[multiset[subset]] += unit * ways[subset]
            flush_change[rank_bits[subset]] -= unit * five_ranks


@_helper
def _list_patterns(left: Any, is_flush: bool, ranks: Any, holdings: Any) -> int:
    """For each pattern: its ranks as bits, and the ways to hold the hand with just those in a given suit."""
    count, holdings[0] = 1, 1
    for rank in range(13):
        held = 4 - left[rank]
        if held:
            for pattern in range(count):
                ranks[count + pattern] = ranks[pattern] | 1 << rank
                holdings[count + pattern] = holdings[pattern] * _CHOOSE[3, held - 1]
                holdings[pattern] *= _CHOOSE[3, held]
            count *= 2
    if count == 32:  # Five ranks are a flush in this suit one way, and in another suit three ways.
        for pattern in range(32):
            flushes = 3 * (pattern == 0) + (pattern == 31)
            holdings[pattern] = flushes if is_flush else holdings[pattern] - flushes
    return count


@_helper
def _decide(packed: int, total: int, advantage: Any) -> tuple[tuple[int, int, int, int], bool]:
    """A situation's four counts, and whether to raise."""
    no_qualify, win, push = packed & _FIELD, packed >> 21 & _FIELD, packed >> 42
    lose = total - no_qualify - win - push
    gain = no_qualify * advantage[0] + win * advantage[1] + push * advantage[2] + lose * advantage[3]
    return (no_qualify, win, push, lose), gain >= 0


@_helper
def _enter_each(strength: int, pattern: int, weights: Any, packed: Any, book: Any, found: int) -> int:
    """Enter the situation against each upcard on its own. Returns the number of close folds so far."""
    total, advantages, deals, patterns, close, every_fold = book
    for upcard in range(13):
        if weights[upcard]:
            counts, raises = _decide(packed[upcard], total, advantages[strength])
            for outcome in range(4):
                deals[strength, upcard, int(raises), outcome] += weights[upcard] * counts[outcome]
            patterns[strength, upcard, int(raises)] |= 1 << pattern
            if (every_fold or counts[1] > 0) and not raises:
                row = (strength, upcard, pattern, weights[upcard], *counts)
                for place in range(8):
                    close[found, place] = row[place]
                found += 1
    return found


@_helper
def _enter_sum(strength: int, weights: Any, packed: Any, book: Any) -> None:
    """Enter only the sum of many situations, in a loop that vectorises. Folds all go in one place."""
    total, advantages, deals = book[:3]
    advantage = advantages[strength]
    no_qualify = win = push = lose = folded = 0
    for shown in range(len(weights)):
        counts, raises = _decide(packed[shown], total, advantage)
        weight = weights[shown] * raises
        no_qualify += weight * counts[0]
        win += weight * counts[1]
        push += weight * counts[2]
        lose += weight * counts[3]
        folded += weights[shown] - weight
    for outcome, raised in enumerate((no_qualify, win, push, lose)):
        deals[strength, 0, 1, outcome] += raised
    deals[strength, 0, 0, 0] += folded * total


@Kernel
def _sweep(qualifier: int, first: int, hidden: int, tables: Any, book: Any) -> int:
    hands, is_flush, with_rank, with_known, known, suited_ranks = tables
    # The dealer hands so far that hold given cards, by those cards' ranks, as if no hand were a flush;
    containing = np.zeros(_MULTISETS, np.int64)
    # and what flushes change in that, by the given ranks in one suit.
    flush_change = np.zeros(1 << 13, np.int64)
    subsets = np.zeros(32, np.int64), np.zeros(32, np.int64), np.zeros(32, np.int64)
    pattern_ranks, holdings = np.zeros(32, np.int64), np.zeros(32, np.int64)
    # For each choice of known cards, the packed counts and the weight: of mixed suits, and of one.
    mixed, mixed_weights = np.zeros(len(known), np.int64), np.zeros(len(known), np.int64)
    suited, suited_weights = np.zeros(len(suited_ranks), np.int64), np.zeros(len(suited_ranks), np.int64)
    unblocked = np.zeros(len(suited_ranks), np.int64)
    left, ways = np.zeros(13, np.int64), np.zeros(13 * 6, np.int64)

    for strength in range(max(qualifier, first)):
        _list_subsets(hands[strength], with_rank, subsets)
        _add_dealer_hands(
            _NO_QUALIFY if strength < qualifier else _WIN, is_flush[strength], subsets, containing, flush_change
        )

    found = 0
    for strength in range(first, len(hands)):
        qualifies, flush = strength >= qualifier, is_flush[strength]
        _list_subsets(hands[strength], with_rank, subsets)
        _add_dealer_hands(_PUSH * qualifies, flush, subsets, containing, flush_change)

        # Inclusion-exclusion leaves the dealer hands that hold the known cards and none of the player's.
        mixed[:] = mixed_weights[:] = 0
        for subset in range(32):
            if _SIZE[subset] <= hidden:
                sign, multiset = _SIGN[subset], subsets[0][subset]
                for shown in range(len(known)):
                    mixed[shown] += sign * containing[with_known[multiset, shown]]

        # Known cards of one suit leave the dealer its flushes, less those that the player's cards block.
        left[:] = 4
        for place in range(5):
            left[hands[strength, place]] -= 1
        for shown in range(len(suited)):
            unblocked[shown] = mixed[shown] + flush_change[suited_ranks[shown]]
        all_holdings = 0
        for pattern in range(_list_patterns(left, flush, pattern_ranks, holdings)):
            if holdings[pattern] == 0:
                continue
            all_holdings += holdings[pattern]
            weight, held = 4 * holdings[pattern], pattern_ranks[pattern]
            for shown in range(len(suited)):
                suited[shown] = unblocked[shown]
                suited_weights[shown] = weight * (suited_ranks[shown] & held == 0)
                mixed_weights[shown] -= suited_weights[shown]
            if hidden == 0:
                continue  # Nothing is left to block, so all the patterns are entered together below.
            part = pattern
            while part:
                if _SIZE[part] <= hidden:
                    sign, blockers = _SIGN[part], np.uint16(pattern_ranks[part])
                    for shown in range(len(suited)):
                        suited[shown] += sign * flush_change[suited_ranks[shown] | blockers]
                part = (part - 1) & pattern
            if hidden == 4:
                found = _enter_each(strength, pattern, suited_weights, suited, book, found)
            else:
                _enter_sum(strength, suited_weights, suited, book)

        if hidden == 0:
            for shown in range(len(suited)):
                suited_weights[shown] = -mixed_weights[shown]
            _enter_sum(strength, suited_weights, unblocked, book)
        if hidden < 4:
            for draw in range(len(ways)):
                ways[draw] = _CHOOSE[left[draw // 6], draw % 6]
            for shown in range(len(known)):
                weight = all_holdings
                for place in range(5):
                    weight *= ways[known[shown, place]]
                mixed_weights[shown] += weight
            _enter_sum(strength, mixed_weights, mixed, book)

        _add_dealer_hands((_WIN - _PUSH) * qualifies, flush, subsets, containing, flush_change)
    return found
