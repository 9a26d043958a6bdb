"""Policies: asking one for its chances, and the odds engine's strategies as policies."""

from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike

from caribbean_stud.game.errors import InputError
from caribbean_stud.game.money import Amount
from caribbean_stud.game.rules import RulesSource
from caribbean_stud.gym.observation import EXCHANGE, Array, Observation, Suit
from caribbean_stud.gym.table import Table
from caribbean_stud.odds.counting.exchange import hands
from caribbean_stud.odds.strategy import Strategy, StrategySource

type Policy = Callable[[Array], ArrayLike]
"""From n observations to n actions, or to n rows with the probability of each action."""

COUNTED_SUITS = np.array([hands.Suit.OTHER, hands.Suit.UPCARDS, hands.Suit.SHARED])
"""What counting calls each `Suit`."""
_ASKED_TWICE = 32  # One observation in this many.


def chances(policy: Policy, observations: Array, table: Table) -> Array:
    """By observation and action."""
    first, again = (_read(policy, observations[::_ASKED_TWICE], table) for _ in range(2))
    if np.abs(first - again).max() > 1e-6:
        raise InputError(
            "the policy gave two answers for one observation: "
            "a random policy must return its probabilities, not an action drawn from them"
        )
    return _read(policy, observations, table)


def _read(policy: Policy, observations: Array, table: Table) -> Array:
    answer, count = np.asarray(policy(observations.astype(np.int64))), len(observations)
    if answer.shape == (count,):
        return np.eye(table.actions).take(table.read_actions(answer), 0)
    if answer.shape != (count, table.actions) or answer.dtype.kind not in "biuf":
        raise InputError(
            f"for {count:,} observations a policy returns as many actions, or as many rows of {table.actions} "
            f"probabilities, not {answer.dtype} of the shape {answer.shape}. "
            "If it takes one observation at a time, pass batched=False"
        )
    sums = answer @ np.ones(table.actions)
    if not (answer.min() >= 0 and np.abs(sums - 1).max() < 1e-3):
        raise InputError("a policy's probabilities can't be negative, and each row of them must sum to 1")
    return np.asarray(answer / sums[:, None])


def policy_of(
    strategy: StrategySource = "optimal",
    rules: RulesSource = None,
    ante: Amount | None = None,
    *,
    jackpot: bool = False,
    meter: Amount | None = None,
) -> Policy:
    """Any strategy that `analyze` takes, as a policy for one observation or a batch at this table."""
    strategy, stakes = Strategy.load(strategy), Table(rules, ante, jackpot, meter).stakes
    raises = strategy.table(stakes.rules, stakes.ante, jackpot=stakes.meter is not None, meter=stakes.meter)
    exchanges = strategy.exchange_play(stakes)

    def policy(observations: Array) -> Array:
        seen = Observation.of(observations)
        strength, in_suit = seen.strength, seen.suits == Suit.UPCARDS
        held = np.bitwise_or.reduce(1 << seen.ranks, -1, keepdims=True)
        lower = np.bitwise_count(held & (1 << seen.ranks) - 1)  # Each card's place among the distinct ranks.
        pattern = (in_suit << lower).sum(-1, np.int64)
        action = raises[strength, seen.upcard] >> pattern & 1
        if exchanges is None:
            return np.asarray(action)
        drawing = seen.suits == Suit.DRAW
        odd = (drawing.sum(-1) == 4) * (~drawing * (1 + lower)).max(-1)
        discard = exchanges.discard[odd, strength, seen.upcard, pattern]
        given_up = 3 * seen.ranks + COUNTED_SUITS[seen.suits] == discard[..., None]
        action = np.where(given_up.any(-1), EXCHANGE + given_up.argmax(-1), action)
        after = exchanges.after[strength, seen.upcard, (2 * seen.discard + seen.discard_suit) * seen.exchanged]
        return np.asarray(np.where(seen.exchanged, after >> pattern & 1, action))

    return policy
