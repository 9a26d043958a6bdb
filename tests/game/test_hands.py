from collections import Counter
from itertools import combinations

import pytest
import treys

from caribbean_stud import Card, Category, Hand, InputError, strength_of
from caribbean_stud.game.cards import parse_cards
from caribbean_stud.game.ranking import ACE_KING, SHAPES, SUITED


def test_all_hands_fall_into_the_known_counts():
    strengths = Counter(map(strength_of, combinations(range(52), 5)))
    by_category = Counter()
    for strength, count in strengths.items():
        by_category[SHAPES[strength].category] += count
    counts = [1302540, 1098240, 123552, 54912, 10200, 5108, 3744, 624, 36, 4]
    assert [by_category[category] for category in Category] == counts
    assert sorted(strengths) == list(range(7462))
    assert sum(count for strength, count in strengths.items() if strength >= ACE_KING) == 1463700


def test_the_order_of_all_strengths_agrees_with_treys():
    evaluate = treys.Evaluator().evaluate
    for strength, (category, ranks) in enumerate(SHAPES):
        cards = [4 * rank + (0 if category in SUITED else place % 4) for place, rank in enumerate(ranks)]
        theirs = [treys.Card.new(str(Card(card))) for card in cards]
        assert Hand(cards).strength == strength == 7462 - evaluate(theirs, [])


@pytest.mark.parametrize(
    ("cards", "name"),
    [
        ("Qc 9d 7h 4s 2c", "queen high"),
        ("As Kd Jh 8c 3s", "ace-king high"),
        ("6c 6d 9s 5h 3d", "pair of sixes"),
        ("3c Td Ts 3h Ad", "two pair, tens and threes"),
        ("Qc Qd Qh 9s 7c", "three of a kind, queens"),
        ("Ad 2c 3s 4h 5d", "straight, five high"),
        ("Qd Kc As 2h 3d", "ace-king high"),
        ("2h 6h 9h Jh Kh", "flush, king high"),
        ("5s 5c Jc Jd Jh", "full house, jacks full of fives"),
        ("9d 9h 9s 9c Kd", "four of a kind, nines"),
        ("Ac 2c 3c 4c 5c", "straight flush, five high"),
        ("Td Jd Qd Kd Ad", "royal flush"),
    ],
)
def test_hands_are_named_as_a_dealer_says_them(cards, name):
    assert Hand(cards).name == name


def test_stronger_is_greater_and_suits_break_no_tie():
    assert Hand.parse("Ad 2c 3s 4h 5d") > Hand.parse("Qc Qd Qh 9s 7c")
    assert Hand("As Kd 9c 6h 3s") == Hand("Ah Kc 9d 6s 3c")
    assert Hand("As Kd 9c 6h 3s").deciding_cards(Hand("Ah Kc 9d 6s 3c")) is None


def test_the_first_card_that_differs_decides():
    assert Hand("8c 8d Ks 7h 4c").deciding_cards(Hand("3d 8h 8s Kd 7c")) == (Card("4c"), Card("3d"))


@pytest.mark.parametrize(
    "typed",
    [
        "Th As",
        "10h as",
        "TH AS",
        "t♥ a♠",
        "10♡,A♤",
        "Th-As",
        "ThAs",
        "10hAs",
        " Th ,\tAs\n",
        "T♥\ufe0fA♠\ufe0f",
    ],
)
def test_cards_are_read_as_people_type_them(typed):
    assert parse_cards(typed) == (34, 51)


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("1h 2c 3c 4c 5c", "'1h' is not a card"),
        ("Joker 2c 3c 4c 5c", "no jokers"),
        ("2c 2C 3c 4c 5c", "two of clubs .* twice"),
        ("2c 3c 4c 5c", "expected 5 cards, got 4"),
        ([0, 1, 2, 3, 52], "numbered 0 to 51"),
        (iter([0, 1, 2, 3, 3]), "twice"),
    ],
)
def test_bad_cards_are_refused_with_the_cause(typed, cause):
    with pytest.raises(InputError, match=cause):
        Hand(typed)
