"""A policy's exact worth: it is asked about every observation that it can meet, and the dealer's hands are counted."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from math import comb
from typing import Any, NamedTuple

import gymnasium
import numpy as np
from gymnasium.vector import VectorEnv

from caribbean_stud.game.errors import InputError, quoted
from caribbean_stud.game.money import Amount
from caribbean_stud.game.ranking import Category
from caribbean_stud.game.rules import RulesSource
from caribbean_stud.gym.observation import (
    CATEGORY,
    DISCARD,
    DISCARD_SUIT,
    EXCHANGE,
    FOLD,
    RAISE,
    UPCARD,
    Array,
    Observation,
    Suit,
    observe,
)
from caribbean_stud.gym.policies import COUNTED_SUITS, Policy, chances
from caribbean_stud.gym.table import Table
from caribbean_stud.odds.counting.classes import CATEGORIES, classes
from caribbean_stud.odds.counting.exchange.hands import exchanges
from caribbean_stud.odds.counting.exchange.values import AFTER, DEALS, PAT, dealer_counts
from caribbean_stud.odds.counting.pricing import round_edge
from caribbean_stud.odds.counting.upcard import unpack
from caribbean_stud.odds.strategy import OPTIMAL

_ALL_DEALS = comb(52, 5) * 47 * DEALS
"""Below 2**53, so floats count them exactly."""


@dataclass(frozen=True)
class Evaluation:
    house_edge: Fraction
    """Minus an episode's mean return: per ante, with any fee and jackpot bet."""
    optimal_house_edge: Fraction
    regret: Fraction
    """The antes a round that the policy loses beyond optimal play."""
    raise_rate: Fraction
    exchange_rate: Fraction

    def __str__(self) -> str:
        edges = f"House edge {self.house_edge:.4%} of the ante, against {self.optimal_house_edge:.4%} at best"
        return f"{edges}: a regret of {self.regret:.6f} antes a round."


class _Hands(NamedTuple):
    """Every hand that an observation tells apart."""

    seen: Array
    places: Array
    """Of each card seen, in `Dealt.cards`."""


def evaluate(
    policy: Policy,
    rules: RulesSource | gymnasium.Env[Any, Any] | VectorEnv[Any, Any, Any] = None,
    ante: Amount | None = None,
    *,
    jackpot: bool = False,
    meter: Amount | None = None,
    batched: bool = True,
) -> Evaluation:
    """The exact house edge and regret of a policy that depends only on the observation, at a table or environment.

    The policy takes a batch of observations or, with `batched=False`, one at a time.
    """
    if not callable(policy):
        raise InputError(f"a policy is a function of observations, not {quoted(policy)}: see policy_of")
    table = _read_table(rules, ante, jackpot, meter)
    best = round_edge(OPTIMAL.tally(table.stakes), table.stakes)
    counted = _count(policy if batched else lambda seen: np.array([policy(one) for one in seen]), table)
    shares = np.array([Fraction(deals) / _ALL_DEALS for deals in counted.flat]).reshape(counted.shape)
    edge = -(shares * table.cents).sum() / table.stakes.ante.cents
    return Evaluation(edge, best, edge - best, shares[..., :4].sum(), shares[0, :, -1].sum())


def _read_table(source: Any, ante: Amount | None, jackpot: bool, meter: Amount | None) -> Table:
    if not isinstance(source, gymnasium.Env | VectorEnv):
        return Table(source, ante, jackpot, meter)
    if ante is not None or jackpot or meter is not None:
        raise InputError("an environment has its own ante, jackpot bet and meter")
    if not isinstance(table := getattr(source.unwrapped, "table", None), Table):
        raise InputError("expected rules, CaribbeanStud-v0 or its native vector form")
    return table


def _count(policy: Policy, table: Table) -> Array:
    """The deals that earn each of `Table.cents`."""
    deals, dealt = np.zeros(table.cents.shape), exchanges()[0]
    hands, dealer = _hands(table.has_exchange), dealer_counts(table.stakes.rules.qualifier)
    for upcard in range(13):
        weights = (dealt if table.has_exchange else classes()).weights(upcard)
        which = np.flatnonzero(weights)
        seen = hands.seen.take(which, 0)
        seen[:, UPCARD] = upcard
        ways = chances(policy, seen, table) * weights[which, None]
        counts = unpack(dealer.against(upcard)[dealt.held[which]], PAT)
        deals[0] += DEALS // PAT * _endings(seen, ways, counts, PAT)
        if not ways[:, EXCHANGE:].any():
            continue
        plain, flushes = dealer.after(upcard)
        for discard, made, reached in _draws(upcard, which, ways[:, EXCHANGE:]):
            seen = _hands(False).seen.take(made, 0)
            seen[:, [UPCARD, DISCARD, DISCARD_SUIT]] = upcard, *divmod(discard, 2)
            counts = unpack(plain[classes().strength[made], discard] + flushes[dealer.flush_row[made], discard], AFTER)
            deals[1] += _endings(seen, chances(policy, seen, table) * reached[:, None], counts, AFTER)
    return deals


def _endings(seen: Array, ways: Array, counts: tuple[Array, ...], total: int) -> Array:
    """By category: the deals that are raised to each outcome, folded, and exchanged."""
    parts = [*(ways[:, RAISE] * count for count in counts), total * ways[:, FOLD], total * ways[:, EXCHANGE:].sum(1)]
    category = seen[:, CATEGORY].astype(np.intp)
    return np.column_stack([np.bincount(category, part, len(Category)) for part in parts])


def _draws(upcard: int, which: Array, ways: Array) -> Iterator[tuple[int, Array, Array]]:
    """For each discard (2 * rank + its `Suit`): the classes drawn to, and the ways to get to each."""
    (dealt, draws), kinds, new = exchanges(), classes(), Observation.of(_hands(False).seen)
    row, action = np.nonzero(ways)
    hand, ways = which[row], ways[row, action]
    place = _hands(True).places[hand, action]
    discards, without_upcard = dealt.discards[hand, place], kinds.weights(upcard) > 0
    for discard in np.unique(discards).tolist():
        these = np.flatnonzero(discards == discard)
        by_kept = np.bincount(dealt.kept[hand[these], place[these]], ways[these])
        kept = np.flatnonzero(by_kept)
        drawn = draws.ways[kept] * by_kept[kept, None]
        reached = np.bincount(draws.made[kept].ravel(), drawn.ravel(), len(kinds.strength))
        # That let the discard be drawn again, which would give back the hand first dealt.
        reached -= np.bincount(dealt.held[hand[these]], ways[these], len(kinds.strength))
        made = np.flatnonzero((reached > 0) & without_upcard)
        # Rounding may leave a trace of a hand that needs the discard, and no policy should be asked about that.
        rank, suit = divmod(discard, 2)
        alike = ((new.ranks[made] == rank) & (new.suits[made] == suit)).sum(1)
        if len(made := made[alike < (1 if suit == Suit.UPCARDS else 3)]):
            yield discard, made, reached[made]


@cache
def _hands(may_exchange: bool) -> _Hands:
    """Those of `Dealt`, or else just its first rows, which are the classes."""
    dealt, count = exchanges()[0], None if may_exchange else len(classes().strength)
    ranks, kinds = np.divmod(dealt.cards[:count].T.astype(np.uint8, order="C"), 3)
    suits = np.argsort(COUNTED_SUITS).astype(np.uint8)[kinds]
    if not may_exchange:
        suits[suits == Suit.DRAW] = Suit.OTHER
    category = CATEGORIES[classes().strength[dealt.held[:count]]]
    seen, places = observe(ranks, suits, np.arange(5, dtype=np.uint8)[:, None], category)
    return _Hands(seen.copy(), places.T.copy())
