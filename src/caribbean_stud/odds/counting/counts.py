"""How many deals end in each way, for any strategy at any table."""

from collections.abc import Iterator
from fractions import Fraction
from functools import cache, lru_cache
from math import gcd
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from caribbean_stud.game.money import Amount, Money
from caribbean_stud.game.ranking import SHAPES, Category
from caribbean_stud.game.rules import Rules, RulesSource
from caribbean_stud.odds.counting.keys import WEAKEST
from caribbean_stud.odds.counting.pricing import ByOutcome, net_cents, read_ante
from caribbean_stud.odds.counting.sweep import Integers, Sweep, completions, sweep
from caribbean_stud.odds.strategy import Strategy

Tally = tuple[ByOutcome, ...]
"""Deals by the player's `Category`."""

Advantage = tuple[int, ...]
"""What raising gains over folding when it ends in no qualify, win, push and lose, in any one unit."""

ALWAYS = np.uint32(0xFFFFFFFF)
_CATEGORY_SIZES = np.diff([*WEAKEST, len(SHAPES)])


class Game(NamedTuple):
    """The game with one card known, counted once for all paytables."""

    stingiest: Sweep
    """Optimal play if the raise paid nothing. At any real table, only its close folds can change."""
    stingiest_tally: Tally
    if_raised: Integers
    """Deals by strength, upcard rank, and how a raise ends."""
    close: list[NDArray[np.int32]]
    """The close folds of each category."""


def advantage(rules: Rules, category: Category, ante: Money, known_cards: int = 1) -> Advantage:
    *raised, folded = net_cents(rules, category, ante)
    no_qualify, win, push, lose = (net - folded for net in raised)
    # Past this, one win outweighs every loss. Stopping here keeps the sums within 64 bits.
    win = min(win, -lose * completions(known_cards))
    unit = gcd(no_qualify, win, push, lose)
    return no_qualify // unit, win // unit, push // unit, lose // unit


def _sweep(known_cards: int, advantages: tuple[Advantage, ...]) -> tuple[Sweep, Tally]:
    swept = sweep(known_cards, np.repeat(np.array(advantages, np.int64), _CATEGORY_SIZES, axis=0))
    folded, raised = np.add.reduceat(swept.deals, WEAKEST).sum(1).transpose(1, 0, 2)
    return swept, _tally(raised, folded)


def _tally(raised: Integers, folded: Integers) -> Tally:
    return tuple(ByOutcome(*row) for row in np.column_stack([raised, folded.sum(1)]).tolist())


@cache
def whole_game() -> Game:
    rules = Rules.load().with_changes(raise_pays=dict.fromkeys(Category, 0))
    swept, counted = _sweep(1, tuple(advantage(rules, category, rules.min_ante) for category in Category))
    close = np.split(swept.close, np.searchsorted(swept.close[:, 0], WEAKEST[1:]))
    return Game(swept, counted, swept.deals[:, :, 0] + swept.deals[:, :, 1], close)


def _close_raises(category: Category, gain: Advantage) -> NDArray[np.int32]:
    close = whole_game().close[category]
    return np.compress(np.einsum("ij,j->i", close[:, 4:], np.array(gain, np.int64)) >= 0, close, axis=0)


@lru_cache(maxsize=4096)
def _optimal_row(category: Category, gain: Advantage) -> ByOutcome:
    raises = _close_raises(category, gain)
    moved = np.einsum("i,ij->j", raises[:, 3], raises[:, 4:], dtype=np.int64)
    return ByOutcome(*np.add(whole_game().stingiest_tally[category], [*moved, -moved.sum()]).tolist())


@lru_cache(maxsize=256)
def _optimal_with_known_cards(known_cards: int, advantages: tuple[Advantage, ...]) -> Tally:
    return _sweep(known_cards, advantages)[1]


@lru_cache(maxsize=32)
def _raises(strategy: Strategy) -> NDArray[np.bool_]:
    raises = np.ones((len(SHAPES), 13), np.bool_)
    raises[: strategy.raise_from] = False
    for strength in range(strategy.rule_from, strategy.raise_from) if strategy.rule else ():
        raises[strength] = [strategy.raises(strength, upcard) for upcard in range(13)]
    return raises


@lru_cache(maxsize=32)
def _fixed_tally(strategy: Strategy) -> Tally:
    raised, folded = (
        np.add.reduceat(np.einsum("su,suo->so", played, whole_game().if_raised), WEAKEST)
        for played in (_raises(strategy), ~_raises(strategy))
    )
    return _tally(raised, folded)


def tally(strategy: Strategy, rules: Rules, ante: Money, known_cards: int = 1) -> Tally:
    """Only optimal play makes use of known cards beyond the upcard."""
    if not strategy.is_optimal:
        return _fixed_tally(strategy)
    advantages = tuple(advantage(rules, category, ante, known_cards) for category in Category)
    if known_cards > 1:
        return _optimal_with_known_cards(known_cards, advantages)
    return tuple(map(_optimal_row, Category, advantages, strict=True))


def total(counted: Tally) -> int:
    return sum(map(sum, counted))


def priced(counted: Tally, rules: Rules, ante: Money) -> Iterator[tuple[int, int]]:
    """Each count of deals, with the player's net on them in cents."""
    for category, row in zip(Category, counted, strict=True):
        yield from zip(row, net_cents(rules, category, ante), strict=True)


def edge(counted: Tally, rules: Rules, ante: Money) -> Fraction:
    """The house edge per ante."""
    won = sum(deals * net for deals, net in priced(counted, rules, ante))
    return Fraction(-won, total(counted) * ante.cents)


def decision_table(strategy: Strategy, rules: RulesSource, ante: Amount | None) -> NDArray[np.uint32]:
    """See `Strategy.table`."""
    rules = Rules.load(rules)
    ante = read_ante(rules, ante)
    if not strategy.is_optimal:
        return _raises(strategy) * ALWAYS
    folded, raised = whole_game().stingiest.patterns.transpose(2, 0, 1)
    possible, raised = folded | raised, raised.copy()
    for category in Category:
        strength, upcard, pattern = _close_raises(category, advantage(rules, category, ante))[:, :3].T
        np.bitwise_or.at(raised, (strength, upcard), np.uint32(1) << pattern.astype(np.uint32))
    return np.where(raised == possible, ALWAYS, raised)
