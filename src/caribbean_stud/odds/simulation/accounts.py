"""Prices a run's counts as `game` pays them."""

from collections.abc import Sequence
from fractions import Fraction

from caribbean_stud.game.money import ZERO, Money
from caribbean_stud.game.ranking import Category
from caribbean_stud.game.rules import RAISE_MULTIPLE
from caribbean_stud.game.showdown import Outcome
from caribbean_stud.odds.bonus import bonus_value
from caribbean_stud.odds.counting.pricing import Tally, edge, exchange_rate, total
from caribbean_stud.odds.jackpot import value_as_played
from caribbean_stud.odds.simulation.batches import Totals
from caribbean_stud.odds.simulation.house import (
    ENDINGS,
    HouseResults,
    Seen,
    cut_by_round_cap,
    lone_nets,
    main_nets,
    seats_cut_each_other,
)
from caribbean_stud.odds.simulation.kernels import judging
from caribbean_stud.odds.simulation.meter import Books
from caribbean_stud.odds.simulation.plan import Plan
from caribbean_stud.odds.simulation.results import (
    BonusCount,
    BonusResult,
    Estimate,
    ExchangeResult,
    JackpotResult,
    MeterReading,
    OutcomeCount,
    PrizeCount,
    Simulation,
)
from caribbean_stud.odds.strategy import Strategy


def report(plan: Plan, strategy: Strategy, totals: Totals, exact: Tally | None, interrupted: bool) -> Simulation:
    rules, ante, seats, hands = plan.stakes.rules, plan.stakes.ante, plan.seats, plan.seats * totals.rounds
    seen, nets = Seen(totals.counts, seats), lone_nets(plan)
    house, counted = HouseResults(seen, main_nets(plan, seen), ante), seen.hands()
    raise_rate, exchanges = 1 - counted[judging.FOLD] / hands, seen.total(seen.exchanges)
    wagered = 1 + RAISE_MULTIPLE * raise_rate + exchanges / hands * plan.fee.cents / ante.cents
    exchange = None
    if exact and rules.exchange_fee is not None:
        exchange = ExchangeResult(plan.fee, exchanges, exchanges / hands, exchange_rate(exact), plan.fee * exchanges)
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
        exact_house_edge=edge(exact, plan.stakes) if exact and not seats_cut_each_other(plan) else None,
        house_edge_per_wagered=house.edge / wagered,
        raise_rate=raise_rate,
        house_net=house.total,
        cut_by_round_cap=Money.from_cents(seen.total(cut_by_round_cap(plan, seen))),
        outcomes=tuple(
            OutcomeCount(*way, counted[at], counted[at] / hands, _chance(exact, *way), Money.from_cents(nets[at]))
            for way, at in ENDINGS.items()
        ),
        table=house.spread(),
        exchange=exchange,
        jackpot=_jackpot(plan, totals.rounds, totals.books, strategy) if totals.books else None,
        bonus=_bonus(rules.bonus_pays, plan.bet.bonus, totals) if rules.bonus_pays and plan.bet.bonus else None,
        estimates=tuple(
            Estimate(rounds, net / (rounds * seats * ante.cents))
            for rounds, net in {**dict(totals.milestones), totals.rounds: house.total.cents}.items()
        ),
    )


def _chance(exact: Tally | None, outcome: Outcome, hand: Category | None) -> Fraction | None:
    if exact is None:
        return None
    return Fraction(sum(getattr(deals, outcome) for deals in (exact if hand is None else [exact[hand]])), total(exact))


def _bonus(pays: Sequence[Fraction | None], stake: Money, totals: Totals) -> BonusResult:
    exact, hands = bonus_value(pays, stake), totals.rounds * totals.plan.seats
    stakes = {row.hand: row.pays for row in exact.outcomes}
    nets = [int(stakes.get(hand, stakes[None]) * stake.cents) for hand in Category]
    seen = Seen(totals.bonus_counts, totals.plan.seats)
    house = HouseResults(seen, seen.house_nets(nets), stake)
    counted = dict.fromkeys(stakes, 0)
    for hand, count in zip(Category, seen.hands(), strict=False):
        counted[hand if hand in stakes else None] += count
    rows = (
        BonusCount(row.hand, counted[row.hand], counted[row.hand] / hands, row.probability) for row in exact.outcomes
    )
    return BonusResult(stake, tuple(rows), house.edge, house.error, exact.house_edge, house.total)


def _jackpot(plan: Plan, rounds: int, books: Books, strategy: Strategy) -> JackpotResult:
    jackpot, cents = books.jackpot, Money.from_cents
    staked, to_meter = jackpot.bet * rounds * plan.seats, jackpot.to_meter * rounds * plan.seats
    from_house = cents(sum(books.paid[hand] for hand in Category if not jackpot.comes_off_meter(hand)))
    envy = sum((jackpot.envy_for(hand) * books.wins[hand] for hand in Category), ZERO) * (plan.seats - 1)
    house_net = staked - to_meter - cents(books.top_ups) - from_house - envy
    long_run = None if plan.share_cards else value_as_played(strategy, plan.stakes, plan.seats)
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
        paid_by_house=from_house,
        envy=envy,
        top_ups=cents(books.top_ups),
        house_net=house_net,
        house_margin=house_net.cents / staked.cents,
        long_run_house_margin=long_run.house_margin if long_run else None,
        long_run_average_meter=long_run.average_meter if long_run else None,
        first_meter=cents(readings[0]),
        last_meter=cents(books.meter),
        meter_over_time=tuple(MeterReading(played, cents(meter)) for played, meter in readings.items()),
    )
