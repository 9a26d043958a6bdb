"""The counts of deals and the antes lost by each strategy are Michael Shackleford's (Wizard of Odds)."""

import json
from fractions import Fraction
from math import comb

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from caribbean_stud import Action, Category, Deck, InputError, Money, Round, Rules, analyze
from caribbean_stud.game.formats.json_values import jsonable
from caribbean_stud.odds.analysis import optimal_edge
from caribbean_stud.odds.bonus import six_card_hands
from caribbean_stud.odds.counting.counts import advantages
from caribbean_stud.odds.counting.pricing import Stakes
from caribbean_stud.odds.counting.whole_game import count_afresh
from caribbean_stud.odds.strategy import OPTIMAL

DEALS = 19_933_230_517_200
CAPPED = Rules.load().with_changes(max_payout=5000)
WINNERS = [
    *("As Kd 9c 6h 3s", "7c 7d 9s 5h 3d", "7c 7d 9s 9h 3d", "7c 7d 7s 5h 3d", "5c 6d 7s 8h 9d"),
    *("2h 6h 9h Jh Kh", "7c 7d 7s 5h 5d", "7c 7d 7s 7h 3d", "5s 6s 7s 8s 9s", "Ts Js Qs Ks As"),
]
WEAKEST_QUALIFIER = "Ac Kc 4s 3h 2c"
odds = st.sampled_from([0, 1, 10**6]) | st.builds("{} to {}".format, st.integers(0, 40), st.integers(1, 9))
tables = st.builds(
    lambda pays, cap: Rules.load().with_changes(raise_pays=pays, max_payout=cap),
    st.dictionaries(st.sampled_from([hand.key for hand in Category]), odds),
    st.sampled_from([False, "0.01", 77, 5000]),
)
antes = st.integers(100, 50_000).map(Money.from_cents)


def test_every_outcome_has_its_published_count():
    analysis = analyze()
    counts = [row.count for row in analysis.outcomes]
    assert analysis.deals == sum(counts) == DEALS
    assert [*counts[:8], counts[8] + counts[9], *counts[10:]] == [
        *(16759740, 156929720, 2832435800, 16624475280, 21856990280, 43805516100, 234242908320),
        *(488012139360, 2343248003808, 4532514033720, 321623100, 9523005974460, 2726592727512),
    ]


def test_each_strategy_loses_its_published_antes():
    lost = {
        "optimal": 1041372912372,
        "three-rules": 1041417758724,
        "akj83": 1059715400580,
        "match-upcard": 1063176931284,
        "pair": 1090272101460,
        "ace-king": 1132600203540,
        "always-raise": 3310360338060,
    }
    assert {name: analyze(strategy=name).house_edge * DEALS for name in lost} == lost
    costs = [(row.name, row.cost * DEALS) for row in analyze().strategies]
    assert costs == [(name, antes - lost["optimal"]) for name, antes in lost.items()]


@pytest.mark.parametrize(
    ("preset", "edge", "deviation"),
    [
        ("progressive", "142031221/2718662100", 2.24295),
        ("online", "10688199413/237300363300", 2.34636),
        ("live", "184565677343/4983307629300", 2.35478),
    ],
)
def test_each_preset_has_its_exact_edge(preset, edge, deviation):
    analysis = analyze(preset)
    assert analysis.house_edge == optimal_edge(Rules.load(preset), Money(37)) == Fraction(edge)
    assert round(analysis.standard_deviation, 5) == deviation


def test_the_rates_follow_from_the_counts():
    analysis = analyze()
    assert analysis.qualify_rate == Fraction(1_463_700, comb(52, 5))
    assert analysis.raise_rate == 1 - Fraction(9523005974460, DEALS)
    assert analysis.win_rate == 1 - Fraction(321623100 + 9523005974460 + 2726592727512, DEALS)
    assert round(float(analysis.house_edge_per_wagered), 5) == 0.02555
    assert analysis.return_to_player + analysis.house_edge_per_wagered == 1


@pytest.mark.parametrize(
    ("ante", "edge"),
    [(50, "28973580177/553700847700"), (100, "11431884341/216665549100"), (500, "7757384057/127777118700")],
)
def test_a_cap_raises_the_edge_with_the_ante(ante, edge):
    assert analyze(CAPPED, ante=ante).house_edge == Fraction(edge)


def test_a_cap_shows_the_edge_at_the_maximum_and_the_largest_ante_that_it_leaves_alone():
    analysis = analyze(CAPPED)
    assert analysis.cap.house_edge_at_max_ante == Fraction("7757384057/127777118700")
    assert analysis.cap.largest_uncapped_ante == Money(25)
    assert analyze(CAPPED, ante=25).house_edge == analysis.house_edge < analyze(CAPPED, ante="25.01").house_edge
    pays_nothing = CAPPED.with_changes(raise_pays={hand.key: 0 for hand in Category})
    assert analyze(pays_nothing).cap.largest_uncapped_ante is None


@pytest.mark.parametrize(
    ("known", "edge"),
    [
        (2, "2558246932/415275635775"),
        (3, "-397558091753/3322205086200"),
        (4, "-439218068918/1245826907325"),
        (5, "-71185534689/110740169540"),
    ],
)
def test_each_flashed_card_has_its_exact_worth(known, edge):
    analysis = analyze(known_cards=known)
    assert analysis.house_edge == Fraction(edge)
    assert analysis.deals == comb(52, 5) * comb(47, 5) * comb(5, known)


def test_a_strategy_that_looks_only_at_the_upcard_gains_nothing_from_more_cards():
    assert analyze(strategy="pair", known_cards=2).house_edge == analyze(strategy="pair").house_edge


@settings(max_examples=8)
@given(tables, antes, st.sampled_from(["ace-king", "pair of eights"]), st.sampled_from([0, 10**4, 10**5]))
def test_repricing_the_close_folds_agrees_with_counting_the_game_afresh(rules, ante, qualifier, meter):
    prizes = {hand: "0.1%" for hand in Category if hand < Category.FLUSH}
    stakes = Stakes.read(rules.with_changes(qualifier=qualifier, jackpot={"pays": prizes}), ante, True, meter)
    assert OPTIMAL.tally(stakes) == count_afresh(stakes.rules.qualifier, 1, advantages(stakes))


@settings(max_examples=30)
@given(tables, antes)
def test_at_any_table_outcomes_pay_what_they_settle_for_and_no_strategy_beats_optimal(rules, ante):
    analysis = analyze(rules, ante=ante)
    plays = [(hand, WEAKEST_QUALIFIER, Action.RAISE) for hand in reversed(WINNERS)] + [
        (WINNERS[1], "Ac Qd Js 9h Tc", Action.RAISE),
        (WINNERS[0], "Ah Kc 9d 6s 3c", Action.RAISE),
        (WINNERS[1], WEAKEST_QUALIFIER, Action.FOLD),
        (WEAKEST_QUALIFIER, WINNERS[1], Action.RAISE),
    ]
    for row, (hand, dealer, action) in zip(analysis.outcomes, plays, strict=True):
        settled = Round(rules).bet(1, ante).deal(Deck.stacked(hand, dealer)).act(1, action).settle()
        assert row.net == settled.net() == ante.times(row.pays)
    assert sum(row.contribution for row in analysis.outcomes) == -analysis.house_edge
    assert (analysis.strategies[0].name, analysis.strategies[0].cost) == ("optimal", 0)


def test_the_largest_pays_at_the_largest_ante_do_not_overflow():
    pays = {hand.key: "999999999 to 1000" for hand in Category}
    rules = Rules.load().with_changes(raise_pays=pays, max_ante=10**6)
    for known in (1, 2):
        large, small = (analyze(rules, known_cards=known, ante=ante) for ante in ("999,999.99", 10))
        assert [row.count for row in large.outcomes] == [row.count for row in small.outcomes]
        assert large.house_edge < -100_000
    assert json.loads(json.dumps(jsonable(large), allow_nan=False))["house_edge_basis"] == "ante"


def test_the_bonus_counts_every_six_cards():
    assert six_card_hands() == [6612900, 9730740, 2532816, 732160, 361620, 205792, 165984, 14664, 1656, 188]
    assert analyze("live").bonus.house_edge == Fraction(12816, 149695)


def test_a_bonus_that_pays_nothing_returns_the_stake():
    bonus = analyze(Rules.load().with_changes(bonus_pays={"royal": 0})).bonus
    assert bonus.house_edge == 1 - bonus.hit_rate == 1 - Fraction(188, comb(52, 6))


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        *(({"known_cards": known}, "from 1 to 5") for known in (0, 6, 1.5, True, None)),
        ({"ante": 0}, "above zero"),
        ({"meter": -1}, "negative"),
        ({"rules": "online", "meter": 5}, "no jackpot"),
    ],
)
def test_bad_terms_are_refused_with_their_cause(arguments, cause):
    with pytest.raises(InputError, match=cause):
        analyze(**arguments)
