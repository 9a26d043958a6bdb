"""Prices a run's counts as `game` pays them."""

from collections.abc import Sequence
from fractions import Fraction
from math import sqrt

import numpy as np

from caribbean_stud.game.money import Money
from caribbean_stud.game.ranking import Category
from caribbean_stud.game.rules import RAISE_MULTIPLE
from caribbean_stud.game.showdown import Outcome
from caribbean_stud.odds.analysis import outcome_rows
from caribbean_stud.odds.bonus import bonus_value
from caribbean_stud.odds.counting.pricing import Tally, edge, net_cents
from caribbean_stud.odds.jackpot import value_as_played
from caribbean_stud.odds.simulation.batches import Counts, Totals, hands_by_kind, tables_seen
from caribbean_stud.odds.simulation.kernels import judging
from caribbean_stud.odds.simulation.meter import Books
from caribbean_stud.odds.simulation.plan import Plan
from caribbean_stud.odds.simulation.results import (
    BonusCount,
    BonusResult,
    Estimate,
    JackpotResult,
    MeterReading,
    OutcomeCount,
    PrizeCount,
    Simulation,
    Spread,
)
from caribbean_stud.odds.strategy import Strategy

PERCENTILES = (1, 5, 25, 50, 75, 95, 99)

_ENDINGS: dict[tuple[Outcome, Category | None], int] = {
    **{(Outcome.WIN, hand): judging.WIN + hand for hand in reversed(Category)},
    (Outcome.NO_QUALIFY, None): judging.NO_QUALIFY,
    (Outcome.PUSH, None): judging.PUSH,
    (Outcome.FOLD, None): judging.FOLD,
    (Outcome.LOSE, None): judging.LOSE,
}


class _HouseResults:
    """The house's net in each kind of round that came up. Sums are Python's integers, which can't overflow."""

    def __init__(self, counts: Counts, seats: int, player_nets: Sequence[int], stake: Money) -> None:
        tables, rounds = tables_seen(counts, seats)
        nets = -np.array(player_nets, np.int64)[tables].sum(1)
        order = np.argsort(nets)
        self.nets, self.times = nets[order], rounds[order]
        pairs = list(zip(self.nets.tolist(), self.times.tolist(), strict=True))
        count, total = int(rounds.sum()), sum(net * times for net, times in pairs)
        scatter = count * sum(net * net * times for net, times in pairs) - total**2
        self.total, self.edge = Money.from_cents(total), total / (count * seats * stake.cents)
        self.deviation = sqrt(scatter / (count * (count - 1))) / stake.cents if count > 1 else None
        self.error = None if self.deviation is None else self.deviation / sqrt(count) / seats

    def spread(self, seats: int) -> Spread:
        so_far = np.cumsum(self.times)
        rounds = int(so_far[-1])

        def ranked(place: int) -> Money:
            return Money.from_cents(int(self.nets[np.searchsorted(so_far, place)]))

        return Spread(
            mean=self.edge * seats,
            standard_deviation=self.deviation,
            loss_rate=int(self.times[self.nets < 0].sum()) / rounds,
            worst=ranked(1),
            best=ranked(rounds),
            percentiles=frozendict((level, ranked(-(-rounds * level // 100))) for level in PERCENTILES),
        )


def report(plan: Plan, strategy: Strategy, totals: Totals, exact: Tally | None, interrupted: bool) -> Simulation:
    rules, ante, seats, hands = plan.stakes.rules, plan.stakes.ante, plan.seats, plan.seats * totals.rounds
    nets = [0] * judging.ENDINGS
    for (outcome, hand), ending in _ENDINGS.items():
        nets[ending] = getattr(net_cents(rules, hand or Category.HIGH_CARD, ante), outcome)
    house, counted = _HouseResults(totals.counts, seats, nets, ante), hands_by_kind(totals.counts, seats)
    chances = {(row.outcome, row.hand): row.probability for row in outcome_rows(exact, rules, ante)} if exact else {}
    raise_rate = 1 - counted[judging.FOLD] / hands
    return Simulation(
        rules=rules,
        strategy=strategy.name,
        seats=seats,
        share_cards=plan.share_cards,
        ante=ante,
        seed=plan.seed,
        rounds=totals.rounds,
        hands=hands,
        interrupted=interrupted,
        house_edge=house.edge,
        standard_error=house.error,
        exact_house_edge=edge(exact, plan.stakes) if exact else None,
        house_edge_per_wagered=house.edge / (1 + RAISE_MULTIPLE * raise_rate),
        raise_rate=raise_rate,
        house_net=house.total,
        outcomes=tuple(
            OutcomeCount(*way, counted[at], counted[at] / hands, chances.get(way), Money.from_cents(nets[at]))
            for way, at in _ENDINGS.items()
        ),
        table=house.spread(seats),
        jackpot=_jackpot(plan, totals.rounds, totals.books, strategy) if totals.books else None,
        bonus=_bonus(rules.bonus_pays, plan.bet.bonus, totals) if rules.bonus_pays and plan.bet.bonus else None,
        estimates=tuple(
            Estimate(rounds, -sum(map(int.__mul__, by_ending, nets, strict=True)) / (rounds * seats * ante.cents))
            for rounds, by_ending in {**dict(totals.milestones), totals.rounds: counted}.items()
        ),
    )


def _bonus(pays: Sequence[Fraction | None], stake: Money, totals: Totals) -> BonusResult:
    exact, hands = bonus_value(pays, stake), totals.rounds * totals.seats
    stakes = {row.hand: row.pays for row in exact.outcomes}
    nets = [int(stakes.get(hand, stakes[None]) * stake.cents) for hand in Category]
    house = _HouseResults(totals.bonus_counts, totals.seats, nets, stake)
    counted = dict.fromkeys(stakes, 0)
    for hand, count in zip(Category, hands_by_kind(totals.bonus_counts, totals.seats), strict=False):
        counted[hand if hand in stakes else None] += count
    rows = (
        BonusCount(row.hand, counted[row.hand], counted[row.hand] / hands, row.probability) for row in exact.outcomes
    )
    return BonusResult(stake, tuple(rows), house.edge, house.error, exact.house_edge, house.total)


def _jackpot(plan: Plan, rounds: int, books: Books, strategy: Strategy) -> JackpotResult:
    jackpot, cents = books.jackpot, Money.from_cents
    staked, to_meter = jackpot.bet * rounds * plan.seats, jackpot.to_meter * rounds * plan.seats
    house_net = staked - to_meter - cents(books.top_ups)
    long_run = None if plan.share_cards else value_as_played(strategy, plan.stakes)
    readings = {**dict(books.readings), rounds: books.meter}
    return JackpotResult(
        staked=staked,
        to_meter=to_meter,
        prizes=tuple(
            PrizeCount(hand, books.wins[hand], cents(books.paid[hand]))
            for hand in reversed(Category)
            if jackpot.pays[hand] is not None
        ),
        paid=cents(sum(books.paid)),
        top_ups=cents(books.top_ups),
        house_net=house_net,
        house_margin=house_net.cents / staked.cents,
        long_run_house_margin=long_run.house_margin if long_run else None,
        long_run_average_meter=long_run.average_meter if long_run else None,
        first_meter=cents(readings[0]),
        last_meter=cents(books.meter),
        meter_over_time=tuple(MeterReading(played, cents(meter)) for played, meter in readings.items()),
    )
