"""With a jackpot bet, optimal play counts the prize that a fold would give up."""

import json
import random
from fractions import Fraction

import pytest

from caribbean_stud import (
    Action,
    Hand,
    Money,
    Rules,
    Strategy,
    ace_king_chart,
    advise,
    analyze,
    jackpot_value,
    simulate,
)
from caribbean_stud.game.cards import CARDS
from caribbean_stud.odds.analysis import optimal_edge
from caribbean_stud.odds.counting.counts import advantages
from caribbean_stud.odds.counting.pricing import Stakes
from caribbean_stud.odds.counting.whole_game import count_afresh
from caribbean_stud.odds.strategy import OPTIMAL

PRIZES = {"high_card": 2, "pair": 2, "two_pair": 3, "trips": 5, "straight": 10}
GENEROUS = Rules.load().with_changes(jackpot={"pays": PRIZES})


def test_a_prize_as_large_as_the_raise_makes_every_hand_worth_it():
    analysis = analyze(GENEROUS, ante=1, jackpot=True)
    assert analysis.outcomes == analyze(strategy="always-raise").outcomes
    assert (
        analysis.house_edge == optimal_edge(GENEROUS, Money(1), jackpot=True) == Fraction(3310360338060, analysis.deals)
    )
    assert analysis.round_house_edge == analysis.house_edge + analysis.jackpot.house_edge
    assert [row.name for row in analysis.strategies if not row.cost] == ["optimal", "always-raise"]
    assert jackpot_value(GENEROUS, ante=1).hit_rate == 1
    assert simulate(GENEROUS, 1000, ante=1, jackpot=True).raise_rate == 1
    assert {play for row in ace_king_chart(GENEROUS, jackpot=True).rows for play in row.plays} == {"raise"}


def test_without_the_bet_the_main_game_is_unchanged_and_the_bet_is_valued_for_one_who_makes_it():
    analysis = analyze(GENEROUS)
    assert analysis.house_edge == analysis.round_house_edge == analyze().house_edge
    assert analysis.jackpot == jackpot_value(GENEROUS)


@pytest.mark.parametrize("ante", [3, 10])
@pytest.mark.parametrize("qualifier", ["ace-king", "any", "pair of eights"])
def test_the_counted_play_is_the_advised_one_and_no_strategy_does_better(ante, qualifier):
    rules, draw = GENEROUS.with_changes(qualifier=qualifier), random.Random(ante)
    table = Strategy.load("optimal").table(rules, ante, jackpot=True)
    for _ in range(150):
        upcard, *cards = draw.sample(CARDS, 6)
        hand = Hand(cards)
        ranks = sorted(set(hand.ranks))
        pattern = sum(1 << ranks.index(card.rank) for card in hand if card.suit == upcard.suit)
        advised = advise(hand, upcard, rules=rules, ante=ante, jackpot=True).action
        assert table[hand.strength, upcard.rank] >> pattern & 1 == (advised is Action.RAISE)
    assert analyze(rules, ante=ante, jackpot=True).strategies[0].name == "optimal"


def test_a_flashed_hand_does_not_make_a_player_fold_a_larger_prize():
    assert analyze(known_cards=5, ante=1).jackpot.hit_rate == jackpot_value().hit_rate
    stakes = Stakes.read(None, 30, True)  # A flush's prize is now less than the raise.
    assert OPTIMAL.tally(stakes, 5) == count_afresh(stakes.rules.qualifier, 5, advantages(stakes, 5))


def test_the_break_even_meter_allows_for_the_play_changing_as_the_meter_rises():
    rules = Rules.load().with_changes(jackpot={"seed": 0, "pays": dict.fromkeys(PRIZES, "1%")})
    (even,) = {jackpot_value(rules, ante=5, meter=meter).break_even_meter for meter in (0, 100, 10**6)}
    below, at = (jackpot_value(rules, ante=5, meter=meter).house_edge for meter in (even - Money(1), even))
    assert at <= 0 < below


def test_the_commands_take_the_bet_and_the_ante(run, tmp_path):
    (path := tmp_path / "generous.toml").write_text(GENEROUS.to_toml())

    def answer(*arguments):
        return json.loads(run(*arguments, "--rules", path, "--json").out)

    assert answer("analyze", "--jackpot")["raise_rate"] == 1 > answer("analyze")["raise_rate"]
    assert answer("strategies", "--jackpot")["strategies"][0]["raise_rate"] == 1
    assert answer("jackpot", "--ante=1")["hit_rate"] == 1 > answer("jackpot", "--ante=100")["hit_rate"]
    assert "with the jackpot bet" in run("analyze", "--jackpot", "--rules", path).out
