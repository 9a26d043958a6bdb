"""On random rules, the exact counts, the simulator and rounds settled at the table all agree."""

import random
from fractions import Fraction

import pytest
from scipy.stats import binom

from caribbean_stud import Casino, Category, Money, Rules, Strategy, simulate
from caribbean_stud.casino.storage.audit import audit
from caribbean_stud.casino.table.sources import Sources
from caribbean_stud.game.bets import Bet
from caribbean_stud.odds.bonus import bonus_value
from caribbean_stud.odds.counting.pricing import Stakes, given_up, lines, round_edge, total
from caribbean_stud.odds.counting.sitting.steps import round_steps
from tests.odds.simulation.replay import assert_settled_alike, finished_rounds
from tests.tabletop import act, bet, seat_players

QUALIFIERS = ("ace-king", "ace-queen", "pair of eights", "any", "AKJ83", "two pair")


def random_table(seed, exchange):
    """Rules that use any of the keys, and bets at them. Prizes are common, and caps low, so that they matter."""
    dice = random.Random(seed)

    def amount(least, most):
        return Money.from_cents(dice.randint(100 * least, 100 * most))

    def odds(hand):
        return f"{dice.randint(1, 3 + hand**2)} to {dice.choice([1, 1, 2, 3])}"

    def prize():
        share = f"{dice.choice([1, 10, 35, 100])}%"
        bounds = [f", at least {amount(1, 9)}", f", up to {amount(9, 40)}"]
        bounded = share + "".join(bound for bound in bounds if dice.random() < 0.6)
        return dice.choice([str(amount(1, 20)), f"{dice.randint(1, 9)} for 1", bounded, bounded])

    def some(**keys):
        return {key: value for key, value in keys.items() if dice.random() < 0.7}

    prized, ante = list(Category)[dice.randint(0, 3) :], amount(1, 20)
    jackpot = {
        "bet": amount(1, 2),
        "seed": amount(1, 50),
        "contribution": f"{dice.randint(1, 99)}%",
        "pays": {hand: prize() for hand in prized},
        **{key: dice.random() < 0.5 for key in ("must_declare", "survives_fold", "compulsory")},
        **some(fixed_prizes_from="house", envy={hand: amount(1, 5) for hand in prized[1:]}),
    }
    rules = Rules.load("online").with_changes(
        qualifier=QUALIFIERS[seed % len(QUALIFIERS)],
        raise_pays={hand: odds(hand) for hand in Category},
        bonus_pays={hand: odds(hand) for hand in list(Category)[dice.randint(1, 4) :]},
        jackpot=jackpot,
        **some(max_payout=ante * 7, max_round_payout=ante * dice.randint(3, 12), min_bonus="0.50", max_bonus=9),
    )
    if exchange:
        rules = rules.with_changes(exchange_fee=dice.choice([0, "0.25", "0.3333", 1]))
    meter = amount(1, 200) if rules.jackpot.compulsory or dice.random() < 0.8 else None
    strategy = dice.choice(["optimal"] * (30 if exchange else 3) + ["three-rules", "always-raise"])
    return (
        rules,
        dice.randint(2, 7),
        strategy,
        ante,
        meter,
        dice.choice([None, *[rules.bonus_limits[0]] * 3]),
    )


def assert_likely(count, trials, chance):
    assert min(binom.cdf(count, trials, float(chance)), binom.sf(count - 1, trials, float(chance))) > 1e-7


def assert_the_casino_pays_the_same(rules, meter, history):
    decks = iter([played.deck for played, _ in history])
    with Casino.practice(rules, 10**6, meter) as casino:
        casino.tables.sources = Sources(deck=lambda secret, seeds: next(decks))
        players = seat_players(casino, len(history[0][0].seats), rules)
        for played, settled in history:
            before = [casino.look(player).you.balance for player in players]
            for player, seat in zip(players, played.seats, strict=True):
                chosen = bool(seat.bet.jackpot) and not rules.jackpot.compulsory
                bet(casino, player, seat.bet.ante, jackpot=chosen, bonus=seat.bet.bonus or None)
            for player, seat in zip(players, played.seats, strict=True):
                for move in played.moves(seat.number)[: 1 + (seat.fee is not None)]:  # The casino declares for them.
                    scene = act(casino, player, move)
            nets = [casino.look(player).you.balance - balance for player, balance in zip(players, before, strict=True)]
            assert nets == [settled.net(seat.number) for seat in played.seats]
            assert scene.meter == settled.meter.after
        assert not audit(casino.db).problems


def assert_routes_agree(seed, at_the_table, simulated, exchange=False):
    rules, seats, strategy, ante, meter, bonus = random_table(seed, exchange)
    terms = {"ante": ante, "jackpot": meter is not None, "meter": meter}

    history = assert_settled_alike(rules, seats, at_the_table, strategy, ante, meter, bonus, seed)
    assert_the_casino_pays_the_same(rules, meter, history[: at_the_table // 6])

    stakes = Stakes.read(rules, **terms)
    exact = Strategy.load(strategy).tally(stakes)
    found = simulate(rules, simulated, 1, strategy, seed, bonus=bonus, **terms)
    assert abs(found.house_edge - found.exact_house_edge) < 5 * found.standard_error
    for row in (*found.outcomes, *(found.bonus.outcomes if bonus else ())):
        assert_likely(row.count, simulated, row.probability)
    for won in found.jackpot.prizes if meter else ():
        dealt = [line for line in lines(exact) if line.dealt is won.hand]
        paid = sum(sum(line.deals) - given_up(line) * (not rules.jackpot.survives_fold) for line in dealt)
        assert_likely(won.count, simulated, paid / total(exact))

    # The whole round, as `risk` takes it: the meter is held.
    placed = Bet.at(rules, ante, meter is not None, bonus)
    *_, steps = round_steps(Strategy.load(strategy), stakes, placed).values()
    on_bonus = bonus_value(rules.bonus_pays, bonus).house_edge * bonus.cents if bonus else Fraction()
    assert sum(net * chance for net, chance in steps.items()) == -round_edge(exact, stakes) * ante.cents - on_bonus
    alone = finished_rounds(rules, seed, 1, at_the_table, strategy, ante, meter, jackpot=bool(meter), bonus=bonus)
    nets = [played.settle(meter).net().cents for played in alone]
    for net in set(nets):
        assert_likely(nets.count(net), at_the_table, steps[net])


@pytest.mark.parametrize("seed", [0, 6, 12, 18, 24, 2, 8, 14])  # Two qualifiers, as each is counted afresh.
def test_the_three_routes_agree_on_random_rules(seed):
    assert_routes_agree(seed, at_the_table=40, simulated=20_000)


@pytest.mark.slow
def test_they_agree_with_an_exchange():
    assert_routes_agree(6, at_the_table=40, simulated=50_000, exchange=True)


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(100, 135))
def test_they_agree_on_many_more_and_over_longer_runs(seed):
    assert_routes_agree(seed, at_the_table=600, simulated=200_000, exchange=seed % 5 == 0)
