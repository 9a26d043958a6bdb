"""Rounds dealt by the kernel are decided and settled as `advise` and `game` would."""

import statistics
from collections import Counter
from math import sqrt

import numpy as np
import pytest

from caribbean_stud import Action, Category, Money, Rules, Strategy, Wager, advise, rank_hands, simulate
from caribbean_stud.game.showdown import Outcome
from caribbean_stud.odds.counting.counts import ALWAYS
from caribbean_stud.odds.warm_up import warm_up
from tests.odds.simulation.replay import blocks_of, finished_rounds

BONUS = {hand: f"{7 * hand} to 3" for hand in Category if hand >= Category.TWO_PAIR}
# Prizes so common that a short run has top-ups, split shares and several winners in a round.
COMMON = {"pair": "0.35", "two_pair": "3%", "three_of_a_kind": "7 for 1", "straight": "100%"}
ODD = Rules.load().with_changes(
    raise_pays={"high_card": 0, "pair": "4 to 3", "two_pair": "22 to 7"},
    max_payout=40,
    bonus_pays=BONUS,
    jackpot={"seed": 20, "contribution": "47%", "pays": COMMON},
)
WEAK_PRIZES = ODD.with_changes(jackpot={"pays": {"high_card": "1%"}})
HUGE = Rules.load().with_changes(
    max_ante=1_000_000,
    raise_pays=dict.fromkeys(Category, 1_000_000),
    bonus_pays=dict.fromkeys(Category, 1_000_000),
    jackpot={"bet": 1_000_000, "seed": 0, "pays": dict.fromkeys(Category, "1,000,000 for 1")},
)


def folds_small_pairs(ranks, category, upcard):
    return category >= Category.PAIR and ranks[0] >= upcard


@pytest.fixture(scope="module", autouse=True)
def compiled_advice():
    warm_up().join()


@pytest.mark.parametrize(
    ("rules", "seats", "rounds", "strategy", "ante", "meter"),
    [
        (ODD, 7, 701, "optimal", "7.77", 20),
        (ODD, 1, 1001, "three-rules", 1, 0),
        (ODD, 2, 7, "always-raise", 500, 5),
        (ODD, 3, 600, folds_small_pairs, 3, 5000),
        (ODD.with_changes(jackpot={"survives_fold": True}), 4, 400, folds_small_pairs, 3, 20),
        (ODD.with_changes(jackpot={"pays": {"two_pair": 9, "straight": 30}}), 5, 400, "pair", 1, 0),
        (WEAK_PRIZES, 3, 300, "optimal", 1, 20),
        (WEAK_PRIZES, 3, 300, "optimal", 7, 300),
        *((ODD.with_changes(qualifier=hand), 3, 200, "optimal", 2, 20) for hand in ("any", "pair of eights", "quads")),
        (HUGE, 6, 200, "optimal", "999,999.99", 10**14),
    ],
)
def test_the_kernel_s_rounds_settle_the_same_way_in_game(rules, seats, rounds, strategy, ante, meter, monkeypatch):
    monkeypatch.setattr("caribbean_stud.odds.simulation.meter.MOST_READINGS", 9)  # For long stretches.
    found = simulate(rules, rounds, seats, strategy, seed=3, ante=ante, jackpot=True, meter=meter, bonus=ante)

    outcomes, wins, prizes, bonus_hands = Counter(), Counter(), Counter(), Counter()
    main, bonus, meters, top_ups = [], [], [Money(meter)], Money(0)
    for played in finished_rounds(rules, 3, seats, rounds, strategy, ante, meter, jackpot=True, bonus=ante):
        settled = played.settle(meters[-1] + played.contribution)
        for seat in played.seats:
            hand = played.hands[seat.number]
            outcome = played.outcome(seat.number)
            outcomes[outcome, hand.category if outcome is Outcome.WIN else None] += 1
        nets = Counter()
        for line in settled.lines:
            nets[line.wager] -= line.net.cents
            if line.wager is Wager.JACKPOT and line.row:
                wins[line.row] += 1
                prizes[line.row] += line.paid.cents
            bonus_hands[line.row] += line.wager is Wager.BONUS
        main.append(nets[Wager.ANTE] + nets[Wager.RAISE])
        bonus.append(nets[Wager.BONUS])
        meters.append(settled.meter.after)
        top_ups += settled.meter.top_up

    stake = Money(ante).cents
    assert Counter({(row.outcome, row.hand): row.count for row in found.outcomes}) == outcomes
    assert Counter({getattr(row.hand, "key", None): row.count for row in found.bonus.outcomes}) == bonus_hands
    for result, nets in ((found, main), (found.bonus, bonus)):
        assert result.house_net.cents == sum(nets)
        assert result.house_edge == pytest.approx(sum(nets) / (stake * seats * rounds))
        assert result.standard_error == pytest.approx(statistics.stdev(nets) / sqrt(rounds) / stake / seats)
    assert (found.table.worst.cents, found.table.best.cents) == (min(main), max(main))
    assert found.table.percentiles[50].cents == statistics.median_low(main)
    assert found.table.loss_rate == sum(net < 0 for net in main) / rounds
    for point in found.estimates:
        assert point.house_edge == pytest.approx(statistics.mean(main[: point.rounds]) / stake / seats)

    jackpot = found.jackpot
    assert Counter({row.hand.key: row.count for row in jackpot.prizes}) == wins
    assert Counter({row.hand.key: row.paid.cents for row in jackpot.prizes}) == prizes
    assert jackpot.top_ups == top_ups
    assert [reading.meter for reading in jackpot.meter_over_time] == [
        meters[reading.rounds] for reading in jackpot.meter_over_time
    ]
    assert jackpot.last_meter == meters[-1]


def test_sums_past_64_bits_stay_exact():
    found = simulate(HUGE, 100_000, 7, "always-raise", seed=1, ante=1_000_000, jackpot=True)
    jackpot = found.jackpot
    assert jackpot.paid == Money(10**12) * 700_000 > Money.from_cents(2**64)
    assert jackpot.first_meter + jackpot.to_meter + jackpot.top_ups - jackpot.paid == jackpot.last_meter == Money(0)
    assert found.house_net.cents == -sum(row.count * row.net.cents for row in found.outcomes) < -(2**64)


def test_optimal_play_looks_at_the_suits_where_they_matter():
    table, checked = Strategy.load("optimal").table(), Counter()
    by_suit = (table != 0) & (table != ALWAYS)
    for work in blocks_of(seed=2, seats=7, rounds=30_000):
        hands, upcards = work.cards[:35].reshape(7, 5, 64).transpose(0, 2, 1), work.cards[35]
        strengths = rank_hands(hands.reshape(-1, 5)).reshape(7, 64)
        for seat, lane in np.argwhere(by_suit[strengths, upcards >> 2]):
            action = advise(hands[seat, lane].tolist(), int(upcards[lane])).action
            assert work.raises[seat, lane] == (action is Action.RAISE)
            checked[action] += 1
    assert min(checked[Action.RAISE], checked[Action.FOLD]) > 50


@pytest.mark.parametrize(
    ("seats", "terms"),
    [
        *((seats, {}) for seats in range(2, 8)),
        *((seats, {"rules": ODD, "ante": "33.33"}) for seats in (2, 7)),
        *((seats, {"rules": HUGE, "ante": "999,999.99"}) for seats in (2, 7)),
        (5, {"rules": WEAK_PRIZES, "ante": 1, "jackpot": True}),
        *(
            (seats, {"rules": ODD.with_changes(qualifier=hand)})
            for seats in (2, 7)
            for hand in ("any", "pair of eights", "straight", "full house")
        ),
    ],
)
def test_seats_that_share_cards_play_as_advised_on_all_they_see(seats, terms):
    for work in blocks_of(seed=4, seats=seats, rounds=256, share_cards=True, **terms):
        for cards, raises in zip(work.cards.T.tolist(), work.raises.T, strict=True):
            for seat in range(seats):
                seen = cards[: 5 * seat] + cards[5 * seat + 5 : 5 * seats]
                advice = advise(cards[5 * seat : 5 * seat + 5], cards[5 * seats], seen=seen, **terms)
                assert raises[seat] == (advice.action is Action.RAISE)
