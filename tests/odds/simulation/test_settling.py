"""Rounds dealt by the kernel are decided and settled as `advise` and `game` would."""

from collections import Counter
from fractions import Fraction

import numpy as np
import pytest

from caribbean_stud import Action, Category, Money, Rules, Strategy, advise, rank_hands, simulate
from caribbean_stud.odds.counting.whole_game import ALWAYS
from caribbean_stud.odds.simulation.meter import Books, summarise
from caribbean_stud.odds.warm_up import warm_up
from tests.odds.simulation.replay import assert_settled_alike, blocks_of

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
POSTED = ODD.with_changes(
    max_round_payout=33,
    jackpot={
        "compulsory": True,
        "fixed_prizes_from": "house",
        "pays": {"two_pair": "3%, at least 1, up to 9"},
        "envy": {"two_pair": "0.15", "three_of_a_kind": 2},
    },
)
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
        (ODD, 7, 201, "optimal", "7.77", 20),
        (ODD, 1, 601, "three-rules", 1, 0),
        (ODD, 2, 7, "always-raise", 500, 5),
        (ODD, 3, 200, folds_small_pairs, 3, 5000),
        (ODD.with_changes(jackpot={"survives_fold": True}), 4, 150, folds_small_pairs, 3, 20),
        (ODD.with_changes(jackpot={"pays": {"two_pair": 9, "straight": 30}}), 5, 150, "pair", 1, 0),
        (WEAK_PRIZES, 3, 100, "optimal", 1, 20),
        (WEAK_PRIZES, 3, 100, "optimal", 7, 300),
        *((ODD.with_changes(qualifier=hand), 3, 70, "optimal", 2, 20) for hand in ("any", "pair of eights", "quads")),
        (POSTED, 7, 300, "always-raise", "7.77", 0),
        (POSTED, 1, 300, "optimal", 20, 500),
        (HUGE, 6, 70, "optimal", "999,999.99", 10**14),
    ],
)
def test_the_kernel_s_rounds_settle_the_same_way_in_game(rules, seats, rounds, strategy, ante, meter):
    assert_settled_alike(rules, seats, rounds, strategy, ante, meter, bonus=ante)


@pytest.mark.parametrize("rules", [ODD, POSTED])
@pytest.mark.parametrize("meter", [0, 500])
def test_long_stretches_between_readings_leave_the_meter_as_round_by_round(rules, meter):
    jackpot, first, rounds = rules.jackpot, 10**5, 3000
    hands = np.random.default_rng(1).choice(5, (rounds, 3), p=[0.6, 0.28, 0.002, 0.117, 0.001])
    prizes = (16 * np.arange(rounds)[:, None] + hands)[hands > 0].astype(np.uint32)
    books = Books.open(jackpot, meter).after(summarise(jackpot, 3, prizes, first, rounds))

    meters, top_ups, paid = [Money(meter)], 0, Counter()
    for table in hands.tolist():
        winners = [Category(hand) for hand in table if hand]
        award = jackpot.award(winners, meters[-1] + jackpot.to_meter * 3)
        meters.append(award.meter)
        top_ups += award.top_up.cents
        for hand in winners:
            paid[hand] += award.prizes[hand].cents
    assert (books.meter, books.top_ups, books.paid) == (meters[-1].cents, top_ups, tuple(paid[at] for at in Category))
    assert books.readings[1:] == tuple((at, meters[at - first].cents) for at in range(391 * 256, first + rounds, 256))


def test_a_round_s_cap_leaves_an_exact_edge_only_where_seats_cannot_cut_each_other():
    rules = Rules.load().with_changes(max_round_payout=400)
    one, two, three = (simulate(rules, 1000, seats, seed=1) for seats in (1, 2, 3))
    assert one.exact_house_edge == two.exact_house_edge == Fraction(142031221, 2718662100)
    assert three.exact_house_edge is None
    assert [row.probability for row in three.outcomes] == [row.probability for row in one.outcomes]


def test_sums_past_64_bits_stay_exact():
    found = simulate(HUGE, 100_000, 7, "always-raise", seed=1, ante=1_000_000, jackpot=True)
    jackpot = found.jackpot
    assert jackpot.paid == Money(10**12) * 700_000 > Money.from_cents(2**64)
    assert jackpot.first_meter + jackpot.to_meter + jackpot.top_ups - jackpot.paid == jackpot.last_meter == Money(0)
    assert found.house_net.cents == -sum(row.count * row.net.cents for row in found.outcomes) < -(2**64)


def test_optimal_play_looks_at_the_suits_where_they_matter():
    table, checked = Strategy.load("optimal").table(), Counter()
    by_suit = (table != 0) & (table != ALWAYS)
    for work in blocks_of(seed=2, seats=7, rounds=15_000):
        hands, upcards = work.cards[:35].reshape(7, 5, 64).transpose(0, 2, 1), work.cards[35]
        strengths = rank_hands(hands.reshape(-1, 5)).reshape(7, 64)
        for seat, lane in np.argwhere(by_suit[strengths, upcards >> 2]):
            action = advise(hands[seat, lane].tolist(), int(upcards[lane])).action
            assert work.raises[seat, lane] == (action is Action.RAISE)
            checked[action] += 1
    assert min(checked[Action.RAISE], checked[Action.FOLD]) > 25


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
    for work in blocks_of(seed=4, seats=seats, rounds=64, share_cards=True, **terms):
        for cards, raises in zip(work.cards.T.tolist(), work.raises.T, strict=True):
            for seat in range(seats):
                seen = cards[: 5 * seat] + cards[5 * seat + 5 : 5 * seats]
                advice = advise(cards[5 * seat : 5 * seat + 5], cards[5 * seats], seen=seen, **terms)
                assert raises[seat] == (advice.action is Action.RAISE)
