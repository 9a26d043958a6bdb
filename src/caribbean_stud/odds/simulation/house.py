"""The house's result in each kind of round that came up, as `game` pays it."""

from collections.abc import Sequence
from functools import lru_cache
from math import sqrt

import numpy as np
from numpy.typing import NDArray

from caribbean_stud.game.money import Money
from caribbean_stud.game.ranking import Category
from caribbean_stud.game.rules import Rules
from caribbean_stud.game.showdown import Outcome
from caribbean_stud.odds.counting.pricing import net_cents
from caribbean_stud.odds.simulation.kernels import judging
from caribbean_stud.odds.simulation.kernels.multisets import in_number_order
from caribbean_stud.odds.simulation.plan import Plan
from caribbean_stud.odds.simulation.results import Spread

PERCENTILES = (1, 5, 25, 50, 75, 95, 99)

ENDINGS: dict[tuple[Outcome, Category | None], int] = {
    **{(Outcome.WIN, hand): judging.WIN + hand for hand in reversed(Category)},
    (Outcome.NO_QUALIFY, None): judging.NO_QUALIFY,
    (Outcome.PUSH, None): judging.PUSH,
    (Outcome.FOLD, None): judging.FOLD,
    (Outcome.LOSE, None): judging.LOSE,
}

Counts = NDArray[np.int64]
"""Rounds by the number of their multiset of endings, or of bonus hands; and so again for each number of exchanges."""


class Seen:
    """The kinds of round that came up: a row of the seats' values for each, its exchanges, and how often it came."""

    def __init__(self, counts: Counts, seats: int) -> None:
        numbers, multisets = np.flatnonzero(counts != 0), in_number_order(judging.ENDINGS, seats)
        self.exchanges, places = np.divmod(numbers, len(multisets))
        self.tables, self.rounds = multisets[places], counts[numbers]

    def hands(self) -> list[int]:
        """By value."""
        hands = np.zeros(judging.ENDINGS, np.int64)
        for seat in self.tables.T:
            np.add.at(hands, seat, self.rounds)
        return list(map(int, hands))

    def house_nets(self, player_nets: Sequence[int]) -> NDArray[np.int64]:
        return -np.array(player_nets, np.int64)[self.tables].sum(1)

    def total(self, cents: NDArray[np.int64]) -> int:
        """In Python's integers, which can't overflow."""
        return sum(map(int.__mul__, cents.tolist(), self.rounds.tolist(), strict=True))


def lone_nets(plan: Plan) -> list[int]:
    """By ending, a seat's net on ante and raise if no other seat wins."""
    nets = [0] * judging.ENDINGS
    for (outcome, hand), ending in ENDINGS.items():
        nets[ending] = getattr(net_cents(plan.stakes.rules, hand or Category.HIGH_CARD, plan.stakes.ante), outcome)
    return nets


def main_nets(plan: Plan, seen: Seen) -> NDArray[np.int64]:
    """The house's net on antes, raises and fees in each kind of round."""
    fees: NDArray[np.int64] = seen.exchanges * plan.fee.cents
    return seen.house_nets(lone_nets(plan)) + cut_by_round_cap(plan, seen) + fees


def cut_by_round_cap(plan: Plan, seen: Seen) -> NDArray[np.int64]:
    """What the winners of each kind of round get less than each would alone."""
    rules, ante, cuts = plan.stakes.rules, plan.stakes.ante, np.zeros_like(seen.rounds)
    if rules.max_round_payout:
        wins = [0] * judging.WIN + [rules.raise_win(hand, ante).cents for hand in Category]
        asked = -seen.house_nets(wins)
        over = np.flatnonzero(asked > rules.max_round_payout.cents)
        winners = (tuple(at for at in table if at >= judging.WIN) for table in seen.tables[over].tolist())
        cuts[over] = asked[over] - np.array([_paid(rules, ante, endings) for endings in winners], np.int64)
    return cuts


@lru_cache(maxsize=1 << 15)
def _paid(rules: Rules, ante: Money, endings: tuple[int, ...]) -> int:
    return sum(win.cents for win in rules.raise_wins((Category(at - judging.WIN), ante) for at in endings))


def seats_cut_each_other(plan: Plan) -> bool:
    """Whether the round's cap can pay a seat less than it would get alone."""
    rules, ante = plan.stakes.rules, plan.stakes.ante
    return any(rules.raise_wins([(hand, ante)] * plan.seats)[0] < rules.raise_win(hand, ante) for hand in Category)


class HouseResults:
    def __init__(self, seen: Seen, nets: NDArray[np.int64], stake: Money) -> None:
        order, self.seats = np.argsort(nets), seen.tables.shape[1]
        self.nets, self.times = nets[order], seen.rounds[order]
        pairs = zip(self.nets.tolist(), self.times.tolist(), strict=True)
        count, total = int(self.times.sum()), seen.total(nets)
        scatter = count * sum(net * net * times for net, times in pairs) - total**2
        self.total, self.edge = Money.from_cents(total), total / (count * self.seats * stake.cents)
        self.deviation = sqrt(scatter / (count * (count - 1))) / stake.cents if count > 1 else None
        self.error = None if self.deviation is None else self.deviation / sqrt(count) / self.seats

    def spread(self) -> Spread:
        so_far = np.cumsum(self.times)
        rounds = int(so_far[-1])

        def ranked(place: int) -> Money:
            return Money.from_cents(int(self.nets[np.searchsorted(so_far, place)]))

        return Spread(
            mean=self.edge * self.seats,
            standard_deviation=self.deviation,
            loss_rate=int(self.times[self.nets < 0].sum()) / rounds,
            worst=ranked(1),
            best=ranked(rounds),
            percentiles=frozendict((level, ranked(-(-rounds * level // 100))) for level in PERCENTILES),
        )
