"""Counts every deal for a player who knows several of the dealer's cards: the sweep of `upcard`, compiled.

There are hundreds of times as many situations, so each is decided as it is met, and only sums are kept.
"""

from functools import cache
from math import comb
from typing import Any

import numpy as np
lazy from numba.extending import register_jitable

from caribbean_stud.odds.counting.classes import (
    CHOOSE,
    IS_FLUSH,
    MULTISETS,
    SIGN,
    SIZE,
    Integers,
    classes,
    hand_ranks,
    rank_bits,
    rank_multisets,
    repeats_in,
    subsets,
    with_ranks,
)
from caribbean_stud.odds.counting.kernel import Kernel, require_numba
from caribbean_stud.odds.counting.pricing import completions
from caribbean_stud.odds.counting.upcard import NO_QUALIFY, PUSH, WIN, gain, unpack

require_numba()
# Helpers allocate nothing, so they need no reference counts.
_helper = register_jitable(_nrt=False, forceinline=True)
_helper(unpack)
_helper(gain)


def sweep(qualifier: int, known_cards: int, advantages: Integers, first: int) -> Integers:
    """Deals by strength, from `first` up, and outcome. A hand is raised where its `gain` reaches 0."""
    deals, ranks = np.zeros((len(advantages), 5), np.int64), hand_ranks()
    tables = ranks, rank_bits(ranks), IS_FLUSH, tuple(subsets()), tuple(classes()), _known(known_cards)
    _sweep(qualifier, first, 5 - known_cards, tables, (completions(known_cards), advantages, deals))
    return deals


@cache
def _known(known_cards: int) -> tuple[Any, ...]:
    """Describes each multiset of ranks that the known cards can be."""
    known = rank_multisets(known_cards)
    repeats = repeats_in(known)
    order = np.argsort(repeats.any(1), kind="stable")  # Those that can be one suit come first.
    known, repeats = known[order], repeats[order]
    # The last card of each rank stands for all of that rank: its place in a table of ways to draw them.
    draws = np.zeros((len(known), 5), np.uint8)
    draws[:, :known_cards] = np.where(np.diff(known, append=13), 6 * known + repeats + 1, 0)
    with_known = np.ascontiguousarray(with_ranks(known), np.uint16)
    return with_known, draws, rank_bits(known[: comb(13, known_cards)]).astype(np.uint16)


@_helper
def _add_dealer_hands(unit: int, strength: int, tables: Any, containing: Any, flush_change: Any) -> None:
    ranks, is_flush, (multiset, ways) = tables[1][strength], tables[2][strength], tables[3]
    for subset in range(0 if is_flush else 32):
        containing[multiset[strength, subset]] += unit * ways[strength, subset]
    part = ranks if SIZE[ranks] == 5 else 0
    while part:
        flush_change[part] += unit if is_flush else -unit
        part = (part - 1) & ranks


@_helper
def _enter_sum(strength: int, weights: Any, packed: Any, book: Any) -> None:
    """Decide many situations and enter their sum, in a loop that vectorises."""
    total, advantages, deals = book
    advantage = advantages[strength]
    no_qualify = win = push = lose = folded = 0
    for shown in range(len(weights)):
        counts = unpack(packed[shown], total)
        weight = weights[shown] * (gain(counts, advantage) >= 0)
        no_qualify += weight * counts[0]
        win += weight * counts[1]
        push += weight * counts[2]
        lose += weight * counts[3]
        folded += weights[shown] - weight
    for outcome, entered in enumerate((no_qualify, win, push, lose, folded * total)):
        deals[strength, outcome] += entered


@Kernel
def _sweep(qualifier: int, first: int, hidden: int, tables: Any, book: Any) -> None:
    hands, _, _, (multisets, _), (_, _, in_suit, holdings, starts), (with_known, known, suited_ranks) = tables
    # The dealer hands so far that hold given cards, by those cards' ranks, as if no hand were a flush;
    containing = np.zeros(MULTISETS, np.int64)
    # and what flushes change in that, by the given ranks in one suit.
    flush_change = np.zeros(1 << 13, np.int64)
    # For each choice of known cards, the packed counts and the weight: of mixed suits, and of one.
    mixed, mixed_weights = np.zeros(len(known), np.int64), np.zeros(len(known), np.int64)
    suited, suited_weights = np.zeros(len(suited_ranks), np.int64), np.zeros(len(suited_ranks), np.int64)
    unblocked = np.zeros(len(suited_ranks), np.int64)
    left, ways = np.zeros(13, np.int64), np.zeros(13 * 6, np.int64)

    for strength in range(max(qualifier, first)):
        _add_dealer_hands(NO_QUALIFY if strength < qualifier else WIN, strength, tables, containing, flush_change)

    for strength in range(first, len(hands)):
        qualifies = strength >= qualifier
        _add_dealer_hands(PUSH * qualifies, strength, tables, containing, flush_change)

        # Inclusion-exclusion leaves the dealer hands that hold the known cards and none of the player's.
        mixed[:] = mixed_weights[:] = 0
        for subset in range(32):
            if SIZE[subset] <= hidden:
                sign, multiset = SIGN[subset], multisets[strength, subset]
                for shown in range(len(known)):
                    mixed[shown] += sign * containing[with_known[multiset, shown]]

        # Known cards of one suit leave the dealer its flushes, less those that the player's cards block.
        left[:] = 4
        for place in range(5):
            left[hands[strength, place]] -= 1
        for shown in range(len(suited)):
            unblocked[shown] = mixed[shown] + flush_change[suited_ranks[shown]]
        all_holdings = 0
        for kind in range(starts[strength], starts[strength + 1]):
            all_holdings += holdings[kind]
            weight, held = 4 * holdings[kind], in_suit[kind]
            for shown in range(len(suited)):
                suited[shown] = unblocked[shown]
                suited_weights[shown] = weight * (suited_ranks[shown] & held == 0)
                mixed_weights[shown] -= suited_weights[shown]
            if hidden == 0:
                continue  # Nothing is left to block, so all the patterns are entered together below.
            part = held
            while part:
                if SIZE[part] <= hidden:
                    sign, blockers = SIGN[part], np.uint16(part)
                    for shown in range(len(suited)):
                        suited[shown] += sign * flush_change[suited_ranks[shown] | blockers]
                part = (part - 1) & held
            _enter_sum(strength, suited_weights, suited, book)

        if hidden == 0:
            for shown in range(len(suited)):
                suited_weights[shown] = -mixed_weights[shown]
            _enter_sum(strength, suited_weights, unblocked, book)
        for draw in range(len(ways)):
            ways[draw] = CHOOSE[left[draw // 6], draw % 6]
        for shown in range(len(known)):
            weight = all_holdings
            for place in range(5):
                weight *= ways[known[shown, place]]
            mixed_weights[shown] += weight
        _enter_sum(strength, mixed_weights, mixed, book)

        _add_dealer_hands((WIN - PUSH) * qualifies, strength, tables, containing, flush_change)
