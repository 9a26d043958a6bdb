"""The chances of a sitting: ruin, reaching a goal, finishing ahead."""

from collections.abc import Iterable
from dataclasses import dataclass

lazy import numpy as np
lazy from matplotlib.figure import Figure

from caribbean_stud.display import Result, Row
from caribbean_stud.game.bets import Bet
from caribbean_stud.game.errors import InputError, within
from caribbean_stud.game.money import Amount, Money
from caribbean_stud.game.rules import Rules, RulesSource
from caribbean_stud.odds.counting.pricing import Stakes, read_ante, read_count
from caribbean_stud.odds.strategy import Strategy, StrategySource
lazy from caribbean_stud.display.pages import Block, Title
lazy from caribbean_stud.odds import charts
lazy from caribbean_stud.odds.counting.sitting.grid import Grid
lazy from caribbean_stud.odds.counting.sitting.steps import round_steps
lazy from caribbean_stud.odds.counting.sitting.walk import MAX_CENTS, Distribution, Steps, TooLargeError, Walk
lazy from caribbean_stud.odds.plotting import drawn
lazy from caribbean_stud.odds.report.risk import risk_setting, risk_sheets

MAX_ROUNDS = 1_000_000
MAX_WORK = 5_000_000_000
"""Rounds times the balances that are still possible. 10,000 rounds from 1,000 antes take under 1% of it."""
PERCENTILES = (1, 5, 25, 50, 75, 95, 99)
_CHECKPOINTS = 60


@dataclass(frozen=True)
class Checkpoint(Row):
    """How the sitting stands after some rounds. Those who have stopped keep their balance."""

    rounds: int
    ruin: float
    goal: float
    ahead: float
    mean: Money
    percentiles: frozendict[int, Money]


@dataclass(frozen=True)
class Risk(Result):
    table: str
    """The name of the rules."""
    strategy: str
    bankroll: Money
    ante: Money
    jackpot_bet: Money | None
    meter: Money | None
    """It stays there, whatever is bet or won."""
    bonus: Money | None
    rounds: int
    goal_balance: Money | None
    ruin: float
    """The chance that the balance can't cover the bets and the raise, by the end of the last round."""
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

    @property
    def side_bets(self) -> str:
        """A sentence, or nothing if there are none."""
        bets = [f"the jackpot bet, with the meter held at {self.meter:,}"] if self.meter is not None else []
        bets = [f"{self.bonus:,} on the 5+1 bonus", *bets] if self.bonus else bets
        return f"Each round has {' and '.join(bets)}." if bets else ""

    def _blocks(self) -> Iterable[Block]:
        return [Title(self.terms), risk_setting(self), *risk_sheets(self)]

    def _rows(self) -> Iterable[object]:
        return self.timeline

    def plot(self) -> Figure:
        """The fan of balances, and the chances of having stopped."""
        return drawn(charts.risk_figure(self))


def risk(
    rules: RulesSource = None,
    *,
    bankroll: Amount,
    ante: Amount,
    rounds: int | str,
    goal: Amount | None = None,
    strategy: StrategySource = "optimal",
    jackpot: bool = False,
    meter: Amount | None = None,
    bonus: Amount | None = None,
    max_work: int = MAX_WORK,
) -> Risk:
    """The chances of flat betting at a table of one's own, until ruin, the `goal` balance or the last round.

    Each round has the side bets that are asked for or compulsory. The `meter` stays as given, by default at its seed.
    A job forecast to pass `max_work` is refused. A server can lower it, to bound the time that a request takes.
    """
    rules = Rules.load(rules)
    with within("strategy"):
        strategy = Strategy.load(strategy)
    with within("bankroll"):
        bankroll = Money.positive(bankroll, "the bankroll")
    with within("ante"):
        ante = read_ante(rules, ante)
    with within("jackpot"):
        bet = Bet.at(rules, ante, jackpot)
    with within("bonus"):
        bet = Bet.at(rules, ante, jackpot, bonus)
    with within("meter"):
        stakes = Stakes.read(rules, ante, bool(bet.jackpot), meter)
    with within("rounds"):
        rounds = read_count(rounds, "the number of rounds", MAX_ROUNDS)
    with within("goal"):
        goal = None if goal is None else Money(goal)
        if goal is not None and goal <= bankroll:
            raise InputError(f"it is a balance to stop at, so it must be above the bankroll ({bankroll:,})")
    max_work = read_count(max_work, "max_work", MAX_WORK)

    steps = round_steps(strategy, stakes, bet)
    try:
        timeline = _timeline(steps, bankroll, ante, rounds, goal, max_work)
    except TooLargeError, MemoryError:
        uneven = any(net % ante.cents for moves in steps.values() for net in moves)
        advice = ", or an ante at which every result is a whole number of antes" if uneven else ""
        raise InputError(
            f"{rounds:,} rounds can end in too many different balances to work out exactly: "
            f"try fewer rounds, a nearer goal{advice or ' or a smaller bankroll'}",
        ) from None
    end = timeline[-1]
    return Risk(
        rules.name, strategy.name, bankroll, ante, bet.jackpot or None, stakes.meter, bet.bonus or None, rounds, goal,
        end.ruin, end.goal, end.ahead, end.mean, end.percentiles, timeline,
    )  # fmt: skip


def _timeline(
    steps: Steps, bankroll: Money, ante: Money, rounds: int, goal: Money | None, max_work: int
) -> tuple[Checkpoint, ...]:
    needed, moves = min(steps), [move for moves in steps.values() for move in moves]
    start = min(bankroll.cents, max(steps) * (rounds + 1))
    spare = bankroll.cents - start  # It can't be lost in time, so the walk leaves it out.
    if start + rounds * max(moves) >= MAX_CENTS:
        raise TooLargeError
    high = MAX_CENTS if goal is None else goal.cents - spare
    stops, grid = [0, *_checkpoints(rounds)], Grid(start, steps, high, rounds)
    walked = grid.play(stops) if grid.is_quick(max_work) else Walk(start, steps, ante.cents, high).play(stops, max_work)

    def checkpoint(played: int, distribution: Distribution) -> Checkpoint:
        balances, chances = distribution
        places = np.searchsorted(chances.cumsum(), np.array(PERCENTILES) / 100)
        ruin, reached, ahead = (
            min(float(chances[which].sum()), 1.0)
            for which in (balances < min(needed, high), balances >= high, balances > start)
        )
        mean = bankroll + Money.from_cents(round((chances * (balances - start)).sum()))
        levels = [Money.from_cents(spare + balance) for balance in balances[places].tolist()]
        return Checkpoint(played, ruin, reached, ahead, mean, frozendict(zip(PERCENTILES, levels, strict=True)))

    return tuple(map(checkpoint, stops, walked, strict=True))


def _checkpoints(rounds: int) -> list[int]:
    """Closest at the start, where the fan opens fastest."""
    # Nearly every result is an odd number of antes, so a mix of odd and even rounds would draw a saw.
    stride = 2 if rounds > 20 else 1
    spaced = (rounds * point**2 // _CHECKPOINTS**2 for point in range(_CHECKPOINTS + 1))
    return sorted({played + (rounds - played) % stride for played in spaced} - {0})
