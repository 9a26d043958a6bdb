"""Plays the kernel's cards again, one round at a time, at the table in `game`."""

import statistics
from collections import Counter
from math import sqrt

import numpy as np
import pytest

from caribbean_stud import Deck, Money, Strategy, Wager, simulate
from caribbean_stud.game.bets import Bet
from caribbean_stud.game.round import Round
from caribbean_stud.game.showdown import Outcome
from caribbean_stud.odds.counting.pricing import Stakes
from caribbean_stud.odds.simulation.batches import Batch, play_batch
from caribbean_stud.odds.simulation.kernels.play import Workspace
from caribbean_stud.odds.simulation.plan import Plan, pack


def blocks_of(seed, seats, rounds, first=0, rules=None, ante=1, share_cards=False, jackpot=False):
    """The kernel's workspace after each block of 64 rounds."""
    stakes, work = Stakes.read(rules, ante, jackpot), Workspace.new()
    plan = Plan(stakes, Bet.at(stakes.rules, ante), seats, share_cards, seed, pack(Strategy.load("optimal"), stakes))
    for start in range(first - first % 64, first + rounds, 64):
        play_batch(plan, Batch(start, 64), work)
        yield work


def cards_of(seed, seats, rounds, first=0):
    """A row for each round: the seats' packets, then the dealer's."""
    cards = [work.cards[: 5 * seats + 5].T.copy() for work in blocks_of(seed, seats, rounds, first)]
    return np.concatenate(cards)[first % 64 :][:rounds]


def finished_rounds(rules, seed, seats, rounds, strategy, ante, meter, **side_bets):
    staked = Round(rules)
    for seat in range(1, seats + 1):
        staked = staked.bet(seat, ante, **side_bets)
    for packets in cards_of(seed, seats, rounds).reshape(rounds, -1, 5).tolist():
        played = staked.deal(Deck.stacked(*packets))
        for seat, hand in played.hands.items():
            action = Strategy.load(strategy).decide(
                hand, packets[-1][0], rules, ante, jackpot=meter is not None, meter=meter
            )
            played = played.act(seat, action)
        yield played.declare_winners()


def assert_settled_alike(rules, seats, rounds, strategy, ante, meter, bonus, seed=3):
    """There is a jackpot bet if there is a meter. Returns each finished round with its settlement."""
    side_bets = {"jackpot": meter is not None, "bonus": bonus}
    found = simulate(rules, rounds, seats, strategy, seed, 1, ante=ante, meter=meter, **side_bets)

    outcomes, wins, prizes, bonus_hands, totals = Counter(), Counter(), Counter(), Counter(), Counter()
    main, bonuses, meters, top_ups, history = [], [], [Money(meter or 0)], Money(0), []
    for played in finished_rounds(rules, seed, seats, rounds, strategy, ante, meter, **side_bets):
        settled = played.settle(None if meter is None else meters[-1] + played.contribution)
        history.append((played, settled))
        for seat, hand in played.hands.items():
            outcome = played.outcome(seat)
            outcomes[outcome, hand.category if outcome is Outcome.WIN else None] += 1
        nets = Counter()
        for line in settled.lines:
            nets[line.wager] -= line.net.cents
            if line.wager is Wager.JACKPOT and line.row:
                wins[line.row] += 1
                prizes[line.row] += line.paid.cents
            bonus_hands[line.row] += line.wager is Wager.BONUS
        totals.update(nets)
        main.append(nets[Wager.ANTE] + nets[Wager.EXCHANGE] + nets[Wager.RAISE])
        bonuses.append(nets[Wager.BONUS])
        if meter is not None:
            meters.append(settled.meter.after)
            top_ups += settled.meter.top_up

    def assert_sample(result, nets, stake):
        assert result.house_net.cents == sum(nets)
        assert result.house_edge == pytest.approx(sum(nets) / (stake * seats * rounds))
        assert result.standard_error == pytest.approx(statistics.stdev(nets) / sqrt(rounds) / stake / seats)

    assert Counter({(row.outcome, row.hand): row.count for row in found.outcomes}) == outcomes
    assert_sample(found, main, Money(ante).cents)
    alone = sum(row.count * row.net.cents for row in found.outcomes)
    assert found.cut_by_round_cap.cents - alone == totals[Wager.ANTE] + totals[Wager.RAISE]
    assert (found.table.worst.cents, found.table.best.cents) == (min(main), max(main))
    assert found.table.percentiles[50].cents == statistics.median_low(main)
    assert found.table.loss_rate == sum(net < 0 for net in main) / rounds
    for point in found.estimates:
        assert point.house_edge == pytest.approx(sum(main[: point.rounds]) / point.rounds / Money(ante).cents / seats)
    if bonus:
        assert Counter({getattr(row.hand, "key", None): row.count for row in found.bonus.outcomes}) == bonus_hands
        assert_sample(found.bonus, bonuses, Money(bonus).cents)
    if meter is not None:
        jackpot = found.jackpot
        assert Counter({row.hand.key: row.count for row in jackpot.prizes}) == wins
        assert Counter({row.hand.key: row.paid.cents for row in jackpot.prizes}) == prizes
        assert (jackpot.top_ups, jackpot.last_meter, jackpot.envy.cents) == (top_ups, meters[-1], -totals[Wager.ENVY])
        assert jackpot.house_net.cents == totals[Wager.JACKPOT] + totals[Wager.ENVY] - (meters[-1] - meters[0]).cents
        assert all(reading.meter == meters[reading.rounds] for reading in jackpot.meter_over_time)
    return history
