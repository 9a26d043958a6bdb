"""`simulate`: reads the terms, plays the rounds and reports."""

import re
import secrets
from collections.abc import Callable
from concurrent.futures import Executor
from contextlib import closing
from dataclasses import replace

from caribbean_stud.game.bets import Bet
from caribbean_stud.game.errors import InputError, quoted
from caribbean_stud.game.money import Amount
from caribbean_stud.game.rules import SEATS, Rules, RulesSource
from caribbean_stud.game.rules.jackpot import Share
from caribbean_stud.odds.counting.kernel import require_numba
from caribbean_stud.odds.counting.pricing import Stakes, Tally, read_ante, read_count, total
from caribbean_stud.odds.simulation.results import Simulation
from caribbean_stud.odds.strategy import Strategy, StrategySource
lazy from caribbean_stud.odds.simulation.accounts import report
lazy from caribbean_stud.odds.simulation.batches import Totals, batches
lazy from caribbean_stud.odds.simulation.meter import Books
lazy from caribbean_stud.odds.simulation.plan import Plan, pack, pack_exchanges
lazy from caribbean_stud.odds.simulation.workers import play_all, usable_cores

MAX_ROUNDS = 10**15
MAX_WORKERS = 4096
_EXECUTOR_WORKERS = 32  # An executor doesn't tell its size.


class Interrupted(KeyboardInterrupt):
    """Ctrl-C in a simulation. `result` covers the rounds that were done: the first so many of the run."""

    def __init__(self, result: Simulation) -> None:
        super().__init__(f"stopped after {result.rounds:,} rounds")
        self.result = result


def simulate(
    rules: RulesSource = None,
    rounds: int | float | str = 1_000_000,
    seats: int = 1,
    strategy: StrategySource = "optimal",
    seed: int | str | None = None,
    workers: int | None = None,
    *,
    share_cards: bool = False,
    ante: Amount | None = None,
    jackpot: bool = False,
    meter: Amount | None = None,
    bonus: Amount | None = None,
    executor: Executor | None = None,
    progress: Callable[[int, int], object] | None = None,
) -> Simulation:
    """Deal and play `rounds` rounds. A seed gives the same result on any workers, machine or `executor`.

    Every seat stakes `ante`, by default the table minimum, and the side bets that are asked for or compulsory.
    Optimal play counts the prize that a fold would give up, at the meter that the run starts from.
    `progress` is called with the rounds done and the rounds in all.
    """
    require_numba()
    rules, strategy = Rules.load(rules), Strategy.load(strategy)
    bet = Bet.at(rules, read_ante(rules, ante), jackpot, bonus)
    stakes = Stakes.read(rules, bet.ante, bool(bet.jackpot), meter)
    rounds, seats = read_count(rounds, "the number of rounds", MAX_ROUNDS), read_count(seats, "seats", SEATS[-1])
    if workers is None:
        workers = _EXECUTOR_WORKERS if executor else usable_cores()
    workers, seed = read_count(workers, "the number of workers", MAX_WORKERS), _read_seed(seed)
    if share_cards and not strategy.is_optimal:
        raise InputError(f"seats that share their cards play optimally, not by the strategy {quoted(strategy.name)}")
    if share_cards and rules.exchange_fee is not None:
        raise InputError("a table with an exchange can't be simulated with shared cards")
    if executor is not None and not hasattr(executor, "submit"):
        raise InputError(f"{quoted(executor)} is not an executor: with Dask, pass client.get_executor()")

    # A lone seat has nobody to share with, and its table of decisions is much quicker.
    sharing = bool(share_cards) and seats > 1
    plan = Plan(stakes, bet, seats, sharing, seed, pack(strategy, stakes), pack_exchanges(strategy, stakes))
    exact = strategy.tally(stakes)
    totals = Totals.start(plan, Books.open(plan.jackpot, meter) if plan.jackpot else None)

    def result() -> Simulation:
        found = report(plan, strategy, totals, None if sharing else exact, totals.rounds < rounds)
        return replace(found, share_cards=bool(share_cards))

    work = batches(rounds, _batch_size(plan, exact, remote=executor is not None))
    try:
        with closing(play_all(plan, work, workers, executor)) as finished:
            for played in finished:
                totals = totals.after(played)
                if progress:
                    progress(totals.rounds, rounds)
    except KeyboardInterrupt:
        if not totals.rounds:
            raise
        raise Interrupted(result()) from None
    return result()


def _read_seed(seed: int | str | None) -> int:
    if seed is None:
        return secrets.randbits(48)  # JavaScript can read it from JSON.
    if (isinstance(seed, int) and seed.bit_length() > 256) or not re.fullmatch(r"\s*[0-9]{1,78}\s*", str(seed)):
        raise InputError(f"the seed must be a whole number from 0 up, of at most 256 bits, not {quoted(seed)}")
    return int(seed)


def _batch_size(plan: Plan, exact: Tally, remote: bool) -> int:
    """Rounds that take some 40 ms, or eight times that where each batch costs a trip to another process."""
    each = 1 + bool(plan.bet.bonus) + 3 * bool(plan.exchanges)
    cost = plan.seats * each + 160 * plan.share_cards  # In hands of the plain game.
    for prize, deals in zip(plan.jackpot.pays if plan.jackpot else (), exact, strict=False):
        if prize is not None:  # Rules with frequent prizes would otherwise list millions of them.
            cost += plan.seats * sum(deals) * (4000 if isinstance(prize, Share) else 30) // total(exact)
    return (1 << 26 if remote else 1 << 23) // cost
