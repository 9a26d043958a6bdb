"""One seat at a table: deals many rounds at once, and prices them as `game` pays."""

from typing import Any, NamedTuple

import numpy as np
from gymnasium import spaces

from caribbean_stud.game.errors import InputError, quoted, unknown
from caribbean_stud.game.money import Amount
from caribbean_stud.game.ranking import Category
from caribbean_stud.game.rules import Rules, RulesSource
from caribbean_stud.game.showdown import showdown
from caribbean_stud.gym.observation import (
    DISCARD,
    DISCARD_SUIT,
    EXCHANGE,
    SIZES,
    UPCARD,
    Array,
    Suit,
    observe,
    repeats,
    strengths,
)
from caribbean_stud.odds.counting.classes import CATEGORIES
from caribbean_stud.odds.counting.pricing import ByOutcome, Stakes, net_cents

# Whether the dealer qualifies, and which hand is higher, is all that a showdown turns on.
_OUTCOMES = np.array(
    [ByOutcome._fields.index(showdown(player, 1, qualifier)) for qualifier in (2, 1) for player in range(3)]
)


class Rounds(NamedTuple):
    """Rounds that wait for a move. The last axis of each array is the round."""

    deck: Array
    """Its top: the seat's five cards, the dealer's five, and the one to draw."""
    hand: Array
    """In the observation's order."""
    seen: Array
    rewards: Array
    """For a fold, a raise and an exchange."""

    def observations(self) -> Array:
        """A row each, stored column by column: a copy in row order would take five times as long."""
        return self.seen.astype(np.int64).T

    def take(self, which: Array) -> Rounds:
        return Rounds(*(part.take(which, -1) for part in self))

    def put(self, which: Array, rounds: Rounds) -> None:
        for part, new in zip(self, rounds, strict=True):
            for row, values in zip(part, new, strict=True):  # Much faster than all the rows at once.
                row[which] = values


class Table:
    def __init__(self, rules: RulesSource, ante: Amount | None, jackpot: bool, meter: Amount | None) -> None:
        rules = Rules.load(rules)
        self.stakes = stakes = Stakes.read(rules, ante, jackpot, meter)
        self.has_exchange = rules.exchange_fee is not None
        self.actions = EXCHANGE + 5 * self.has_exchange
        self.masks = np.array([[1] * self.actions, np.arange(self.actions) < EXCHANGE], np.int8)
        """Before an exchange, and after it."""
        self.cents = np.array(
            [[_cents(stakes, hand, exchanged) for hand in Category] for exchanged in (False, True)], object
        )
        """By whether a card has been exchanged, and `Category`: the net for each of `ByOutcome`, then to exchange."""
        self._rewards = (self.cents / stakes.ante.cents).astype(float)

    def spaces(self) -> tuple[spaces.MultiDiscrete, spaces.Discrete[np.int64]]:
        """Of observations and of actions."""
        return spaces.MultiDiscrete(list(SIZES)), spaces.Discrete(self.actions)

    def deal(self, random: np.random.Generator, count: int) -> Rounds:
        # Each card is a place among those left. Working back from the last makes it a place among all 52.
        deck = np.array([random.integers(52 - dealt, size=count, dtype=np.uint8) for dealt in range(11)])
        for dealt in reversed(range(10)):
            deck[dealt + 1 :] += deck[dealt + 1 :] >= deck[dealt]
        return self._rounds(deck, deck[:5], exchanged=False)

    def exchange(self, rounds: Rounds, discard: Array) -> Rounds:
        deck = rounds.deck
        after = self._rounds(deck, np.where(deck[:5] == discard, deck[10], deck[:5]), exchanged=True)
        after.seen[DISCARD], after.seen[DISCARD_SUIT] = discard >> 2, discard & 3 == deck[5] & 3
        return after

    def read_actions(self, actions: Array) -> Array:
        if actions.dtype.kind not in "biu":
            raise InputError(f"actions are whole numbers, not {actions.dtype}")
        if actions.min() < 0 or actions.max() >= self.actions:
            raise self.bad_action(actions[(actions < 0) | (actions >= self.actions)][0])
        return actions.astype(np.int64)

    def bad_action(self, action: object) -> InputError:
        exchanges = ", or 2 to 6 to exchange a card" * self.has_exchange
        return InputError(f"an action is 0 to fold or 1 to raise{exchanges}, not {quoted(action)}")

    def _rounds(self, deck: Array, hand: Array, exchanged: bool) -> Rounds:
        player, dealer = _strengths(hand), _strengths(deck[5:10])
        category, suits = CATEGORIES.take(player), (hand & 3 == deck[5] & 3).view(np.uint8)
        if self.has_exchange and not exchanged:
            suits |= ((repeats(hand & 3) >= 4) & (suits == Suit.OTHER.value)) * np.uint8(Suit.DRAW)
        seen, hand = observe(hand >> 2, suits, hand, category)
        seen[:, UPCARD] = deck[5] >> 2
        outcome = _OUTCOMES.take(3 * (dealer >= self.stakes.rules.qualifier) + (player >= dealer) + (player > dealer))
        nets, row = self._rewards[int(exchanged)], 6 * category
        return Rounds(deck, hand, seen.T, nets.take([row + 4, row + outcome, row + 5]))


def read_render_mode(mode: str | None, metadata: dict[str, Any]) -> str | None:
    if mode is not None and mode not in metadata["render_modes"]:
        raise unknown("render mode", mode, metadata["render_modes"])
    return mode


def _strengths(cards: Array) -> Array:
    return strengths(cards >> 2, (cards & 3 == cards[0] & 3).all(0))


def _cents(stakes: Stakes, hand: Category, exchanged: bool) -> tuple[int, ...]:
    """An exchange settles its fee and the jackpot bet at once, so no later reward depends on the hand first dealt."""
    rules, ante = stakes.rules, stakes.ante
    *raised, folded = net_cents(rules, hand, ante)
    if exchanged:
        return *raised, folded, folded  # A second exchange is masked, and counts as a fold.
    kept = stakes.jackpot_net(hand)
    given_up = kept - stakes.forfeit(hand).cents
    fee = 0 if rules.exchange_fee is None else rules.fee(ante).cents
    return *(net + kept for net in raised), folded + given_up, given_up - fee
