"""Plays the kernel's cards again, one round at a time, at the table in `game`."""

import statistics
from collections import Counter
from itertools import islice
from math import sqrt

import numpy as np
import pytest

from caribbean_stud import Card, Deck, Money, Strategy, Wager, simulate
from caribbean_stud.game.bets import Bet
from caribbean_stud.game.round import Round
from caribbean_stud.game.showdown import Outcome
from caribbean_stud.odds.counting.pricing import Stakes
from caribbean_stud.odds.simulation.batches import Batch, play_batch
from caribbean_stud.odds.simulation.kernels.play import Workspace
from caribbean_stud.odds.simulation.plan import Plan, pack, pack_exchanges
from caribbean_stud.odds.strategy import OPTIMAL


def blocks_of(seed, seats, rounds, first=0, rules=None, ante=1, share_cards=False, jackpot=False, meter=None):
    """The kernel's workspace after each block of 64 rounds."""
    stakes, work = Stakes.read(rules, ante, jackpot, meter), Workspace.new()
    decisions = pack(OPTIMAL, stakes), pack_exchanges(OPTIMAL, stakes)
    plan = Plan(stakes, Bet.at(stakes.rules, ante), seats, share_cards, seed, *decisions)
    for start in range(first - first % 64, first + rounds, 64):
        play_batch(plan, Batch(start, 64), work)
        yield work


def cards_of(seed, seats, rounds, first=0):
    """A row for each round: the seats' packets, then the dealer's."""
    cards = [work.cards[: 5 * seats + 5].T.copy() for work in blocks_of(seed, seats, rounds, first)]
    return np.concatenate(cards)[first % 64 :][:rounds]


def finished_rounds(rules, seed, seats, rounds, strategy, ante, meter, **side_bets):
    staked, terms = Round(rules), {"rules": rules, "ante": ante, "jackpot": meter is not None, "meter": meter}
    for seat in range(1, seats + 1):
        staked = staked.bet(seat, ante, **side_bets)
    if rules.exchange_fee is not None and strategy == "optimal":
        yield from islice(_as_the_kernel_played(staked, seed, rounds, terms), rounds)
        return
    for packets in cards_of(seed, seats, rounds).reshape(rounds, -1, 5).tolist():
        played = staked.deal(Deck.stacked(*packets))
        for seat, hand in played.hands.items():
            played = played.act(seat, Strategy.load(strategy).decide(hand, packets[-1][0], **terms))
        yield played.declare_winners()


def _as_the_kernel_played(staked, seed, rounds, terms):
    """Two exchanges can be worth the same, so these are its own moves. The table finds the cards that they draw."""
    seats = len(staked.seats)
    for work in blocks_of(seed, seats, rounds, **terms):
        for cards, discards, raises in zip(
            *(rows.T.tolist() for rows in (work.cards, work.discards, work.raises)), strict=True
        ):
            top = cards[: 6 * seats + 5]
            played = staked.deal(Deck(tuple(map(Card, top + sorted(set(range(52)) - set(top))))))
            for place in range(seats):
                if discards[place] >= 0:
                    played = played.exchange(place + 1, Card(discards[place]))
                played = played.act(place + 1, "raise" if raises[place] else "fold")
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
    if rules.exchange_fee is not None:
        assert found.exchange.fees.cents == totals[Wager.EXCHANGE]
        assert found.exchange.count == sum(seat.fee is not None for played, _ in history for seat in played.seats)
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
