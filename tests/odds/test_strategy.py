import random

import numpy as np
import pytest

from caribbean_stud import Action, Category, Hand, InputError, Rules, Strategy, ace_king_chart, advise, analyze
from caribbean_stud.game.cards import ACE, CARDS, KING, RANKS
from caribbean_stud.odds.strategy import STRATEGIES

SHORT = Rules.load().with_changes(raise_pays={"high_card": "1 to 3", "pair": 0})


def close_deals(count):
    """Ace-king and small pairs, mostly in two suits, where the upcard and suits decide."""
    draw = random.Random(5)
    for _ in range(count):
        ranks = draw.choice([[ACE, KING], [ACE, KING], [0, 0]]) + draw.sample(range(1, 11), 3)
        cards = [4 * rank + draw.choice([0, 0, 1, 2]) for rank in ranks]
        if len(set(cards)) == 5:
            yield Hand(cards), draw.choice([card for card in CARDS if card not in cards and card.suit < 2])


@pytest.mark.parametrize(("name", "rules"), [*((name, None) for name in STRATEGIES), ("optimal", SHORT)], ids=str)
def test_a_strategys_table_holds_the_same_plays_as_it_decides(name, rules):
    strategy = Strategy.load(name)
    table = strategy.table(rules, 7)
    for hand, upcard in close_deals(1500):
        ranks = sorted(set(hand.ranks))
        pattern = sum(1 << ranks.index(card.rank) for card in hand if card.suit == upcard.suit)
        raises = table[hand.strength, upcard.rank] >> pattern & 1
        assert strategy.decide(hand, upcard, rules, 7) is (Action.RAISE if raises else Action.FOLD)


def test_optimal_play_depends_on_suits_and_on_the_paytable():
    optimal = Strategy.load("optimal")
    assert optimal.decide("Ac Kc Qc 9c 2d", "Jc") is Action.RAISE
    assert optimal.decide("Ac Kc Qc 9c 2d", "Jh") is Action.FOLD
    assert optimal.decide("2c 2d 5h 4s 3c", "9h") is Action.RAISE
    assert optimal.decide("2c 2d 5h 4s 3c", "9h", SHORT) is Action.FOLD


@pytest.mark.parametrize(
    ("source", "same_as"),
    [
        *((text, "akj83") for text in ("A-K-J-8-3", "38jka", "As Kd Jh 8c 3s", Hand("As Kd Jh 8c 3s"))),
        ("One Pair", "pair"),
        (Category.PAIR, "pair"),
        ("22345", "pair"),
        ("Three_Rules", "three-rules"),
        (lambda ranks, category, upcard: category >= Category.PAIR, "pair"),
        (lambda ranks, category, up: category > 0 or (ranks[:2] == (ACE, KING) and up in ranks), "match-upcard"),
        (lambda ranks, category, upcard: Action.RAISE, "always-raise"),
        (lambda ranks, category, upcard: np.True_, "always-raise"),
    ],
)
def test_thresholds_and_functions_are_strategies_too(source, same_as):
    assert analyze(strategy=source).outcomes == analyze(strategy=same_as).outcomes


def test_folding_everything_loses_the_ante():
    analysis = analyze(strategy=lambda ranks, category, upcard: False)
    assert (analysis.house_edge, analysis.standard_deviation, analysis.jackpot.hit_rate) == (1, 0, 0)
    assert analysis.strategies[-1].name == analysis.strategy


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("optmal", "did you mean 'optimal'"),
        ("AKJ8", "five ranks"),
        ("AAAAA", "five ranks"),
        ("As As Kd Jh 8c", "appears twice"),
        ("mine.py:play", "unknown strategy"),
        (7, "a name, a hand or a function"),
        (lambda ranks, category, upcard: None, "returned None"),
        (lambda ranks, category, upcard: 1 / upcard > 0, "7-5-4-3-2 against 2.*ZeroDivisionError"),
    ],
)
def test_a_bad_strategy_is_refused_with_its_cause(source, cause):
    with pytest.raises(InputError, match=cause):
        analyze(strategy=source)


def test_the_ace_king_chart_agrees_with_advice():
    rows = {row.kickers: row for row in ace_king_chart().rows}
    assert len(rows) == 164
    for hand, upcard in close_deals(1000):
        if hand.category is Category.HIGH_CARD:
            row, advice = rows["-".join(RANKS[rank] for rank in hand.ranks[2:])], advise(hand, upcard)
            assert row.plays[upcard.rank] in (advice.action, "suits")
            assert row.gains[upcard.rank] == pytest.approx(float(advice.raise_ev + 1), abs=0.01)
