"""The chances of a sitting: ruin, reaching a goal, finishing ahead."""

from collections import defaultdict
from dataclasses import dataclass
from fractions import Fraction

lazy import numpy as np

from caribbean_stud.game.errors import InputError
from caribbean_stud.game.money import Amount, Money
from caribbean_stud.game.rules import RAISE_MULTIPLE, RulesSource
from caribbean_stud.odds.counting.pricing import Stakes, priced, read_count, total
from caribbean_stud.odds.strategy import Strategy, StrategySource
lazy from caribbean_stud.odds.counting.walk import MAX_CENTS, TooLargeError, Walk

MAX_ROUNDS = 1_000_000
MAX_WORK = 5_000_000_000
"""Rounds times the balances that are still possible. 10,000 rounds from 1,000 antes take under 1% of it."""
PERCENTILES = (1, 5, 25, 50, 75, 95, 99)
_CHECKPOINTS = 60


@dataclass(frozen=True)
class Checkpoint:
    """How the sitting stands after some rounds. Those who have stopped keep their balance."""

    rounds: int
    ruin: float
    goal: float
    ahead: float
    mean: Money
    percentiles: frozendict[int, Money]


@dataclass(frozen=True)
class Risk:
    table: str
    """The name of the rules."""
    strategy: str
    bankroll: Money
    ante: Money
    rounds: int
    goal_balance: Money | None
    ruin: float
    """The chance that the balance can't cover ante and raise, by the end of the last round."""
    goal: float
    """The chance of reaching `goal_balance`; 0 if there is none."""
    ahead: float
    """The chance of finishing with more than the bankroll."""
    mean: Money
    """The average final balance, to the cent."""
    percentiles: frozendict[int, Money]
    """For each percent, the lowest final balance that so many sittings end at or below."""
    timeline: tuple[Checkpoint, ...]

    @property
    def terms(self) -> str:
        rounds = f"{self.rounds:,} round{'s' * (self.rounds > 1)}"
        return f"{rounds} at an ante of {self.ante:,}, from {self.bankroll:,}"


def risk(
    rules: RulesSource = None,
    *,
    bankroll: Amount,
    ante: Amount,
    rounds: int | str,
    goal: Amount | None = None,
    strategy: StrategySource = "optimal",
    max_work: int = MAX_WORK,
) -> Risk:
    """The chances of flat betting, without side bets, until ruin, the `goal` balance or the last round.

    A job forecast to pass `max_work` is refused. A server can lower it, to bound the time that a request takes.
    """
    rules, ante, _ = stakes = Stakes.read(rules, ante)
    strategy, bankroll = Strategy.load(strategy), Money.positive(bankroll, "the bankroll")
    rounds = read_count(rounds, "the number of rounds", MAX_ROUNDS)
    max_work = read_count(max_work, "max_work", MAX_WORK)
    goal = None if goal is None else Money(goal)
    if goal is not None and goal <= bankroll:
        raise InputError(f"the goal is a balance to stop at, so it must be above the bankroll ({bankroll:,})")

    counted = strategy.tally(stakes)
    steps: dict[int, Fraction] = defaultdict(Fraction)
    for deals, net in priced(counted, stakes):
        if deals:
            steps[net] += Fraction(deals, total(counted))
    try:
        timeline = _timeline(steps, bankroll, ante, rounds, goal, max_work)
    except TooLargeError, MemoryError:
        uneven = any(net % ante.cents for net in steps)
        advice = ", or an ante at which every win is a whole number of antes" if uneven else ""
        raise InputError(
            f"{rounds:,} rounds can end in too many different balances to work out exactly: "
            f"try fewer rounds, a nearer goal{advice or ' or a smaller bankroll'}"
        ) from None
    end = timeline[-1]
    return Risk(
        rules.name, strategy.name, bankroll, ante, rounds, goal,
        end.ruin, end.goal, end.ahead, end.mean, end.percentiles, timeline,
    )  # fmt: skip


def _timeline(
    steps: dict[int, Fraction], bankroll: Money, ante: Money, rounds: int, goal: Money | None, max_work: int
) -> tuple[Checkpoint, ...]:
    needed = (1 + RAISE_MULTIPLE) * ante.cents
    start = min(bankroll.cents, needed * (rounds + 1))
    spare = bankroll.cents - start  # It can't be lost in time, so the walk leaves it out.
    if start + rounds * max(steps) >= MAX_CENTS:
        raise TooLargeError
    high = MAX_CENTS if goal is None else goal.cents - spare
    walk = Walk(start, steps, ante.cents, needed, high)

    def checkpoint(played: int) -> Checkpoint:
        balances, chances = walk.distribution()
        places = np.searchsorted(chances.cumsum(), np.array(PERCENTILES) / 100)
        ruin, reached, ahead = (
            min(float(chances[which].sum()), 1.0)
            for which in (balances < min(needed, high), balances >= high, balances > start)
        )
        mean = bankroll + Money.from_cents(round((chances * (balances - start)).sum()))
        levels = [Money.from_cents(spare + balance) for balance in balances[places].tolist()]
        return Checkpoint(played, ruin, reached, ahead, mean, frozendict(zip(PERCENTILES, levels, strict=True)))

    return checkpoint(0), *map(checkpoint, walk.play(_checkpoints(rounds), max_work))


def _checkpoints(rounds: int) -> list[int]:
    """Closest at the start, where the fan opens fastest."""
    # Nearly every result is an odd number of antes, so a mix of odd and even rounds would draw a saw.
    stride = 2 if rounds > 20 else 1
    spaced = (rounds * point**2 // _CHECKPOINTS**2 for point in range(_CHECKPOINTS + 1))
    return sorted({played + (rounds - played) % stride for played in spaced} - {0})
