"""How many deals end in each way, for any strategy at any table."""

from functools import lru_cache
from math import gcd
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from caribbean_stud.game.ranking import WEAKEST, Category
from caribbean_stud.game.rules import Rules
from caribbean_stud.odds.counting.classes import CATEGORIES, CHOOSE, Integers, classes, hand_ranks
from caribbean_stud.odds.counting.pricing import ByOutcome, Stakes, Tally, net_cents
from caribbean_stud.odds.counting.store import stored
from caribbean_stud.odds.counting.upcard import completions, count_dealer, gain, unpack
lazy from caribbean_stud.odds.counting.sweep import sweep

Advantage = tuple[int, ...]
"""What raising gains over folding when it ends in no qualify, win, push and lose, in any one unit."""

ALWAYS = np.uint32(0xFFFFFFFF)
_NO_REGRETS = (1, 1, 1, 0)  # Even a raise that loses is as good as a fold.


class Game(NamedTuple):
    """The game with one card known, counted once for all the tables with one qualifier."""

    stingiest_tally: Tally
    """Optimal play if the raise paid nothing. Better pays or a prize at stake only turn folds into raises."""
    patterns: NDArray[np.uint32]
    """By folded or raised in that play, strength and upcard rank: the patterns played that way, as bits."""
    if_raised: Integers
    """Deals by strength, upcard rank, and how a raise ends."""
    close: list[NDArray[np.int32]]
    """The folds of each category that could have won, or all of them: strength, upcard, pattern, weight, counts."""


def advantages(stakes: Stakes, known_cards: int = 1) -> tuple[Advantage, ...]:
    """By `Category`."""
    found = []
    for hand in Category:
        *raised, folded = net_cents(stakes.rules, hand, stakes.ante)
        folded -= stakes.forfeit(hand).cents
        no_qualify, win, push, lose = (net - folded for net in raised)
        # Past this, one win outweighs every loss. Stopping here keeps the sums within 64 bits.
        win = min(win, -lose * completions(known_cards))
        unit = gcd(no_qualify, win, push, lose)
        found.append((no_qualify // unit, win // unit, push // unit, lose // unit) if lose < 0 else _NO_REGRETS)
    return tuple(found)


def count_afresh(qualifier: int, known_cards: int, gains: tuple[Advantage, ...], first: int = 0) -> Tally:
    """Optimal play of the hands from the category `first` up."""
    if known_cards == 1:
        return count_game(qualifier, gains, False).stingiest_tally[first:]
    return _rows(np.add.reduceat(sweep(qualifier, known_cards, np.array(gains)[CATEGORIES], WEAKEST[first]), WEAKEST))[
        first:
    ]


def _rows(deals: Integers) -> Tally:
    return tuple(ByOutcome(*row) for row in deals.tolist())


def _played(counts: Integers, weights: Integers, raises: NDArray[np.bool_]) -> Integers:
    """Deals by category and outcome, from the four counts, the weight and the play of each class."""
    firsts = classes().starts[list(WEAKEST)]
    raised = np.add.reduceat(counts * (weights * raises), firsts, 1)
    return np.vstack([raised, np.add.reduceat(counts.sum(0) * (weights * ~raises), firsts)]).T


def _by_class(gains: tuple[Advantage, ...]) -> Integers:
    return np.array(gains).T.take(CATEGORIES[classes().strength], 1)


def count_game(qualifier: int, gains: tuple[Advantage, ...], every_fold: bool) -> Game:
    kinds, dealer, advantage = classes(), count_dealer(qualifier), _by_class(gains)
    bits, firsts = (1 << kinds.pattern).astype(np.uint32), kinds.starts[:-1]
    deals, patterns, if_raised, folds = np.zeros((len(Category), 5), np.int64), [], [], []
    for upcard in range(13):
        counts, weights = np.array(unpack(dealer.against(upcard), completions(1))), kinds.weights(upcard)
        raises = gain(counts, advantage) >= 0
        deals += _played(counts, weights, raises)
        played = np.array([~raises, raises]) & (weights > 0)
        patterns.append(np.bitwise_or.reduceat(bits * played, firsts, 1))
        if_raised.append(np.add.reduceat(counts * weights, firsts, 1).T)
        at = np.flatnonzero(played[0] & (every_fold | (counts[1] > 0)))
        columns = kinds.strength[at], np.full(len(at), upcard), kinds.pattern[at], weights[at], *counts[:, at]
        folds.append(np.stack(columns, 1, dtype=np.int32))
    close = np.concatenate(folds)
    by_hand = [close[CATEGORIES[close[:, 0]] == hand] for hand in Category]
    return Game(_rows(deals), np.stack(patterns, 2), np.ascontiguousarray(np.stack(if_raised, 1)), by_hand)


_stored_game = stored(count_game)


@lru_cache(maxsize=8)
def whole_game(qualifier: int, every_fold: bool = False) -> Game:
    rules = Rules.load().with_changes(raise_pays=dict.fromkeys(Category, 0))
    return _stored_game(qualifier, advantages(Stakes(rules, rules.min_ante)), every_fold)


def _close_raises(qualifier: int, hand: Category, worth: Advantage) -> NDArray[np.int32]:
    game = whole_game(qualifier)
    if worth[0] > -worth[3] and game.stingiest_tally[hand].fold:  # With a prize at stake, any fold may change.
        game = whole_game(qualifier, every_fold=True)
    close = game.close[hand]
    return np.compress(np.einsum("ij,j->i", close[:, 4:], np.array(worth, np.int64)) >= 0, close, axis=0)


@lru_cache(maxsize=4096)
def _optimal_row(qualifier: int, hand: Category, worth: Advantage) -> ByOutcome:
    raises = _close_raises(qualifier, hand, worth)
    moved = np.einsum("i,ij->j", raises[:, 3], raises[:, 4:], dtype=np.int64)
    return ByOutcome(*np.add(whole_game(qualifier).stingiest_tally[hand], [*moved, -moved.sum()]).tolist())


@lru_cache(maxsize=256)
def _optimal_rows(qualifier: int, known_cards: int, gains: tuple[Advantage, ...], first: int = 0) -> Tally:
    return count_afresh(qualifier, known_cards, gains, first)


def optimal_tally(stakes: Stakes, known_cards: int = 1) -> Tally:
    qualifier, gains = stakes.rules.qualifier, advantages(stakes, known_cards)
    if known_cards == 1:
        return tuple(_optimal_row(qualifier, hand, gains[hand]) for hand in Category)
    # Count without the jackpot bet, and again only from the lowest hand that would fold a prize away.
    counted = _optimal_rows(qualifier, known_cards, advantages(stakes._replace(meter=None), known_cards))
    first = next((hand for hand in Category if counted[hand].fold and stakes.forfeit(hand)), None)
    return counted if first is None else counted[:first] + _optimal_rows(qualifier, known_cards, gains, first)


def marked_tally(stakes: Stakes, marked: frozenset[int]) -> Tally:
    """Optimal play by one who knows how many of the hole cards have these ranks."""
    return _marked_rows(stakes.rules.qualifier, marked, advantages(stakes))


@lru_cache(maxsize=64)
def _marked_rows(qualifier: int, marked: frozenset[int], gains: tuple[Advantage, ...]) -> Tally:
    kinds, in_hand = classes(), np.isin(hand_ranks(), list(marked)).sum(1)
    advantage, deals = _by_class(gains), np.zeros((len(Category), 5), np.int64)
    for dealt in np.unique(in_hand).tolist():
        dealer = count_dealer(qualifier, among=in_hand == dealt)
        for upcard in range(13):
            if (hidden := dealt - (upcard in marked)) not in range(5):
                continue
            left = np.clip(4 * len(marked) - (upcard in marked) - in_hand, 0, 46)
            total = (CHOOSE[left, hidden] * CHOOSE[46 - left, 4 - hidden])[kinds.strength]
            counts = np.array(unpack(dealer.against(upcard), total))
            deals += _played(counts, kinds.weights(upcard), gain(counts, advantage) >= 0)
    return _rows(deals)


def fixed_tally(qualifier: int, raises: NDArray[np.bool_]) -> Tally:
    """For play that goes only by the hand's strength and the upcard's rank."""
    game = whole_game(qualifier)
    raised = np.add.reduceat(np.einsum("su,suo->so", raises, game.if_raised), WEAKEST)
    return _rows(np.column_stack([raised, np.sum(game.stingiest_tally, 1) - raised.sum(1)]))


def optimal_table(stakes: Stakes) -> NDArray[np.uint32]:
    """See `Strategy.table`."""
    qualifier = stakes.rules.qualifier
    folded, raised = whole_game(qualifier).patterns
    possible, raised = folded | raised, raised.copy()
    for hand, worth in zip(Category, advantages(stakes), strict=True):
        strength, upcard, pattern = _close_raises(qualifier, hand, worth)[:, :3].T
        np.bitwise_or.at(raised, (strength, upcard), np.uint32(1) << pattern.astype(np.uint32))
    return np.where(raised == possible, ALWAYS, raised)
