import pytest

from caribbean_stud import Action, Hand, Money, Rules, Strategy, advise
from caribbean_stud.casino.coach.coaching import appraise
from caribbean_stud.game.cards import Card
from caribbean_stud.odds.ace_king import ace_king_chart, close_decisions

LOW_HANDS = "high_card", "pair", "two_pair", "three_of_a_kind", "straight"
OPTIONAL = Rules.load().with_changes(jackpot={"pays": dict.fromkeys(LOW_HANDS, "0.01%")})
COMPULSORY = OPTIONAL.with_changes(jackpot={"compulsory": True})
WEAK = "Qs 9d 7h 4c 2s", "Ad"


def test_advice_counts_a_compulsory_bet_without_being_asked():
    forced = advise(*WEAK, rules=COMPULSORY, meter=100_000)
    assert forced == advise(*WEAK, rules=OPTIONAL, jackpot=True, meter=100_000)
    assert (forced.action, forced.forfeit) == (Action.RAISE, Money(10))
    assert advise(*WEAK, rules=OPTIONAL).action is Action.FOLD
    assert Strategy.load("optimal").decide(*WEAK, COMPULSORY, meter=100_000) is Action.RAISE


@pytest.mark.parametrize("chart", [ace_king_chart, close_decisions])
def test_so_does_each_chart(chart):
    assert chart(COMPULSORY) == chart(OPTIONAL, jackpot=True) != chart(OPTIONAL)


def test_an_exchange_has_settled_it():
    forced, chosen = (rules.with_changes(exchange_fee=1) for rules in (COMPULSORY, OPTIONAL))
    assert advise(*WEAK, discarded="3c", rules=forced) == advise(*WEAK, discarded="3c", rules=chosen)


def test_the_coach_counts_the_prize_once_and_the_bet_not_at_all():
    question = Hand(WEAK[0]).cards, Card(WEAK[1]), Money(5), Money(10)
    assert appraise(COMPULSORY, *question) == appraise(OPTIONAL, *question)
    assert appraise(COMPULSORY, *question)[0].fold_value == Money(-15)


def test_the_command_takes_a_meter_and_says_that_the_bet_counts(run, tmp_path):
    (path := tmp_path / "forced.toml").write_text(COMPULSORY.to_toml())
    ran = run("advise", WEAK[0], "--dealer", WEAK[1], "--rules", path, "--meter=100000")
    assert "Both count the jackpot bet. A fold forfeits 10.00." in ran.out
