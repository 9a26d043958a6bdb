from fractions import Fraction
from math import comb

import pytest

from caribbean_stud import Card, Hand, Rules, advise, analyze, risk, simulate
from caribbean_stud.odds.explain import explain


def table(qualifier):
    return Rules.load().with_changes(qualifier=qualifier)


@pytest.mark.parametrize(
    ("qualifier", "edge"), [("ace-queen", "-336807022/37752330525"), ("pair", "2360937797/21572760300")]
)
def test_each_qualifier_has_its_exact_edge(qualifier, edge):
    assert analyze(table(qualifier)).house_edge == Fraction(edge)
    sitting = risk(table(qualifier), bankroll=10**6, ante=100, rounds=10)
    assert (sitting.bankroll - sitting.mean).cents == round(Fraction(edge) * 100_000)


@pytest.mark.parametrize(
    ("qualifier", "hands"), [("any", 2_598_960), ("pair", 1_296_420), ("full house", 4408), ("royal flush", 4)]
)
def test_counting_and_dealing_agree_whatever_the_qualifier(qualifier, hands):
    exact, dealt = analyze(table(qualifier)), simulate(table(qualifier), 10**6, seed=1)
    assert exact.qualify_rate == Fraction(hands, comb(52, 5))
    for row, counted in zip(exact.outcomes, dealt.outcomes, strict=True):
        expected = float(row.probability) * dealt.hands
        assert abs(counted.count - expected) <= 5 * expected**0.5


def test_flashed_cards_follow_the_qualifier():
    blind = analyze(table("pair"), "always-raise")
    missed = {row.outcome: row.probability for row in analyze(table("pair"), known_cards=5).outcomes}["no_qualify"]
    assert missed == 1 - blind.qualify_rate


@pytest.mark.parametrize(
    ("qualifier", "hand", "upcard", "claim"),
    [
        ("pair", "As Kd Qh Jc 3s", "Td", "loses to every hand that qualifies"),
        ("two pair", "7s 5d 4h 3c 2s", "Td", "but the dealer fails to qualify 9"),
        ("ace-queen", "As Qd Jh 8c 3s", "8d", "winning 2.4% of the time"),
        ("any", "As Qd Jh 8c 3s", "Kd", "either way, but you win"),
        ("any", "7s 5d 4h 3c 2s", "Td", "Every hand that the dealer can hold beats"),
        ("any", "9s 7d 4h 3c 2s", "5d", "doesn't cover the losses"),
    ],
)
def test_the_reason_follows_the_qualifier(qualifier, hand, upcard, claim):
    assert claim in explain(Hand(hand), Card(upcard), advise(hand, upcard, rules=table(qualifier)))
