"""What a developer who embeds the engine is likely to try."""

import copy
import pickle
from decimal import Decimal

import numpy as np
import pytest

from caribbean_stud import (
    Card,
    Category,
    Deck,
    IllegalActionError,
    InputError,
    Money,
    Round,
    Rules,
    Strategy,
    advise,
    analyze,
    jsonable,
    to_json,
)


def test_values_behave_as_python_values():
    assert Card("2c")
    assert f"{Card('As'):>4}" == "  As"
    assert sum([Money(1), Money("2.50")]) == abs(Money("-3.50")) > 0 == Money(0)
    assert (float(Money("2.50")), Money(Decimal(1000).normalize())) == (2.5, Money(1000))
    round = Round("live").bet(1, 10).deal()
    assert pickle.loads(pickle.dumps(round)) == copy.deepcopy(round) == round


def test_numpy_integers_are_integers():
    one, ten = np.int64(1), np.int64(10)
    assert to_json(Round().bet(one, ten).deal(Deck.shuffled(one))) == to_json(Round().bet(1, 10).deal(Deck.shuffled(1)))
    assert Rules.load().with_changes(raise_pays={"flush": ten}).raise_pays[5] == 10


@pytest.mark.parametrize(
    ("attempt", "cause"),
    [
        (lambda: Round().bet(1, 10).deal(0), "not a deck"),
        (lambda: Round().bet(1, 10, jackpot="false"), "True or False"),
        (lambda: Round().bet(1, 10).deal().fold(1).settle().net(3), "no bet"),
        (lambda: Deck.fair(b"", {}), "32 bytes"),
        (lambda: Rules.load({"extends": "live"}), "from_dict"),
        (lambda: to_json(advise("As Kd Jh 8c 3s", "Qd")), "use jsonable"),
    ],
)
def test_a_wrong_argument_is_refused_rather_than_misread(attempt, cause):
    with pytest.raises((InputError, IllegalActionError), match=cause):
        attempt()


def test_odds_go_to_json_as_the_command_prints_them():
    assert jsonable(advise("As Kd Jh 8c 3s", "Qd"))["raise_ev_exact"] == "-5791/4945"


def test_a_strategy_function_is_asked_afresh_and_a_named_one_survives_pickling():
    lowest = [Category.PAIR]

    def mine(ranks, category, upcard):
        return category >= lowest[0]

    before = analyze(strategy=mine).house_edge
    lowest[0] = Category.TWO_PAIR
    assert analyze(strategy=mine).house_edge > before
    assert pickle.loads(pickle.dumps(Strategy.load("akj83"))) is Strategy.load("akj83")


def test_views_compare_by_their_cards_though_hands_that_tie_are_equal():
    dealer = "9c 9d Ts 8c 4d"
    one, same, tied = (
        Round().bet(1, 10).deal(Deck.stacked(hand, dealer)).raise_(1)
        for hand in ("As Kd Jh 8d 3s", "As Kd Jh 8d 3s", "Ah Kc Js 8h 3d")
    )
    assert one.hand(1) == tied.hand(1)
    assert one.view(1) == same.view(1) != tied.view(1)
    assert len({one.public_view(), same.public_view(), tied.public_view()}) == 2
