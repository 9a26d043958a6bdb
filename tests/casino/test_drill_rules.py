"""The drills at tables with rules of their own."""

import shutil
from collections import Counter
from dataclasses import replace
from itertools import count
from pathlib import Path
from random import Random

import pytest

from caribbean_stud import Casino, Deck, Money, Round, Rules, advise
from caribbean_stud.casino.drills.dealing import Dealing
from caribbean_stud.casino.drills.deciding import Deciding, decision, fresh_decision
from caribbean_stud.casino.drills.questions import Drill, Puzzle
from caribbean_stud.casino.drills.service import Trainer
from caribbean_stud.casino.drills.showdowns import full_table, one_hand
from caribbean_stud.game.cards import parse_cards
from caribbean_stud.game.errors import InputError
from caribbean_stud.game.ranking import Category
from caribbean_stud.odds.strategy import OPTIMAL
from tests.casino.trainees import POSTED, any_answer
from tests.tabletop import act, bet

RULES, OASIS = Rules.load(), Rules.load("oasis")
DEALER, STRAIGHT_FLUSH = "2c 2d Kh 4s 3c", "5h 6h 7h 8h 9h"


def answered(puzzle, *answers):
    return [step.mark(answer) for step, answer in zip(Dealing(puzzle).steps, answers, strict=True)]


def step_for(puzzle, seat, wager):
    [step] = [each for each in Dealing(puzzle).steps if (each.prompt.seat, each.prompt.wager) == (seat, wager)]
    return step


def raised(rules, hands, ante=10, dealer=DEALER, **bets):
    round = Round(rules)
    for seat in range(1, len(hands) + 1):
        round = round.bet(seat, ante, **bets)
    round = round.deal(Deck.stacked(*hands, dealer))
    return round.after((seat, "raise") for seat in round.waiting_for)


def test_a_tables_own_rules_come_up_often():
    random, seen = Random(1), Counter()
    for puzzle in (full_table(POSTED, random) for _ in range(80)):
        lines = puzzle.round.settle(puzzle.meter).lines
        seen.update({line.row for line in lines if line.wager == "jackpot"} | {line.wager for line in lines})
        seen["shared cap"] += any("cut to" in line.reason for line in lines)
        seen["folded bonus"] += any(line.row and puzzle.round.outcome(line.seat) == "fold" for line in lines)
        seen.update("no jackpot" if not bet.jackpot else "off limits" for bet in puzzle.wrong_bets.values())
    least = {"shared cap": 20, "folded bonus": 10, "no jackpot": 5, "off limits": 15}
    assert seen >= Counter(least, straight_flush=10, royal_flush=10, envy=25, exchange=50)
    tables = [full_table(RULES, random).round.hands.values() for _ in range(40)]
    assert sum(hand.category is Category.STRAIGHT_FLUSH for hands in tables for hand in hands) >= 4


@pytest.mark.parametrize("qualifier", ["ace-queen", "pair of eights"])
def test_close_cases_and_sentences_follow_the_qualifier(qualifier):
    rules, random, near = RULES.with_changes(qualifier=qualifier), Random(1), Counter()
    for _ in range(150):
        puzzle = one_hand(rules, random)
        for who, hand in (("dealer", puzzle.round.dealer), ("player", fresh_decision(rules, random).round.hand(1))):
            near[who, rules.qualifies(hand)] += abs(hand.strength - rules.qualifier) < 170
    assert min(near.values()) >= 8
    assert near["player", True] > 30
    assert f"{qualifier} or better" in Dealing(puzzle).steps[0].why
    assert f"{qualifier} or better" in Dealing(puzzle).layout([]).notices[0]


def test_a_folded_hands_bonus_is_read_and_settled_last():
    round = Round("live").bet(1, 10).bet(2, 10, bonus=5).deal(Deck.stacked(STRAIGHT_FLUSH, "2h 2s 9c Jd Qd", DEALER))
    puzzle = Puzzle(round.raise_(1).fold(2), shown=(2,))
    marks = answered(puzzle, "none", "qualifies", "1", "1", "pay 10", "Pays $1,000", "35")
    assert all(mark.correct for mark in marks)
    assert "fold or not" in marks[-1].why
    assert [len(Dealing(puzzle).layout(marks[:done]).seats[1].hand.cards) for done in (3, 4)] == [0, 5]


@pytest.mark.parametrize(
    ("rules", "other", "meter", "prize", "working"),
    [
        (RULES, "Ad Ac As Ah 3d", 20_500, "2,000", "come off first, leaving 20,000.00. 10% of 20,000.00 is 2,000.00."),
        (RULES, "5s 6s 7s 8s 9s", 20_000, "1,900", "take 10% of 20,000.00 in turn, and split it: 1,900.00 each."),
        (POSTED, "Ad Ac 9s Jd 3d", 80_000, "5,000", "is 8,000.00, held to the most that it pays."),
    ],
)
def test_a_share_prize_shows_its_working(rules, other, meter, prize, working):
    mark = step_for(Puzzle(raised(rules, [STRAIGHT_FLUSH, other], jackpot=True), meter=Money(meter)), 1, "jackpot").mark
    assert mark(prize).correct
    assert mark("take").why.endswith(working)


def test_bets_fees_a_rounds_cap_and_envy_are_asked_and_priced():
    round = Round(POSTED).bet(1, 100, bonus=25).bet(2, "100.01").bet(3, 10)
    round = round.deal(Deck.stacked(STRAIGHT_FLUSH, "Ad Jd 9d 3d 7c", "Qs Js 8c 6c 4d", DEALER, draws="Tc 5d"))
    round = round.raise_(1).exchange(2, "7c").raise_(2).fold(3)
    puzzle = Puzzle(round, meter=Money(10_000), wrong_bets={1: replace(round.seat(1).bet, bonus=Money(30))})
    answers = ["1", "take 50.01", "none", "yes", "2 1", "1 2", "100.01", "454.59", "take"]
    marks = answered(puzzle, *answers, "100", "10,000", "1,000", "5,000", "all", "300", "0")
    wrong = {mark.topic: (mark.expected, str(mark.lost), mark.why) for mark in marks if not mark.correct}
    assert {topic: found[:2] for topic, found in wrong.items()} == {
        "Exchange fee": ("50.00", "0.01"),
        "Seat 1 raise": ("pay 4,545.42", "5454.58"),
        "Envy": ("seats 2, 3", "0.00"),
        "Seat 2 envy bonus": ("pay 300.00", "300.00"),
    }
    assert "leaves out the round's cap" in wrong["Seat 1 raise"][2]
    assert "They come to 11,000.10" in wrong["Seat 1 raise"][2]
    felts = [Dealing(puzzle).layout(marks[:done]) for done in (0, 1, 2, 6)]
    assert [str(felt.seats[0].bet.bonus) for felt in felts[:2]] == ["30.00", "25.00"]
    assert [felt.seats[1].fee for felt in felts[1:3]] == [None, Money(50)]
    assert [str(card) for card in vars(felts[3].seats[1].swap).values()] == ["7c", "5d"]
    for rule in ("ace-queen", "0.5 times the ante", "5,000.00 at most", "5.00 to 25.00", "straight flush 300.00"):
        assert rule in " ".join(felts[0].notices)
    assert "Jackpot for a straight flush: 10% up to 5,000." in felts[0].notices


@pytest.mark.parametrize(
    ("hand", "dealer", "note"),
    [
        ("9c 9d Ah 8s 3c", "9h 9s Ad 7c 4d", "The second kicker plays."),
        ("Ac Kd Qh 8s 3c", "Ah Ks Jd 7c 4d", "The first kicker plays."),
        ("9c 9d 4h 4s Kc", "9h 9s 4d 4c 2d", "The kicker plays."),
        ("9c 9d 4h 4s Kc", "9h 9s 4d 4c Kd", "it is a push."),
    ],
)
def test_a_close_hand_is_explained_in_a_dealers_words(hand, dealer, note):
    mark = Dealing(Puzzle(raised(RULES, [hand], dealer=dealer))).steps[1].mark("stand-off")
    assert (mark.given, mark.why.endswith(note)) == ("tie", True)


def test_an_exchange_table_sets_close_cases_at_both_decisions():
    random = Random(1)
    scripts = [Deciding(fresh_decision(OASIS, random), OPTIMAL) for _ in range(30)]
    marks = [script.mark("fold") for script in scripts]
    assert {mark.expected.split()[0] for mark in marks} == {"fold", "raise", "exchange"}
    assert {"After an exchange", "Four to a flush", "Four to a straight"} <= {script.skill for script in scripts}
    assert sum(mark.advice.cost < 3 for mark in marks) >= 20


def test_an_exchange_is_read_as_people_type_it_and_priced_as_advised():
    hand = "Ah Jh 9h 4h 8c"
    mark = Deciding(decision(OASIS, parse_cards(f"{hand} Kd")), OPTIMAL).mark
    for typed in ("exchange 8c", "e 8c", "E8C", "x 8♣", "8c", "eight of clubs", "swap the eight of clubs"):
        assert mark(typed).correct
    values = advise(hand, "Kd", rules=OASIS, ante=10).values
    assert float(mark("f").lost) == pytest.approx(10 * float(max(values.values()) + 1), abs=0.01)
    for typed in ("e", "e 2c", "maybe"):
        with pytest.raises(InputError, match="one card of Ah Jh 9h 8c 4h"):
            mark(typed)


def test_both_mistakes_of_an_exchange_come_back_but_only_at_such_a_table(casino, stack):
    player = casino.players.profile()
    stack("9c 9d Ah 8s 3d", DEALER)
    casino.sit(player, OASIS)
    bet(casino, player)
    act(casino, player, "exchange 3d")
    act(casino, player, "fold")
    trainer, again = Trainer(casino.db, player, Drill.DECIDE, seed=1), []
    assert trainer.ask(RULES).again is None
    for _ in range(3):
        question = trainer.ask(OASIS)
        progress = trainer.answer(question.number, 0, "raise").progress
        if question.again:
            again.append((question.again, len(question.prompt.choices), question.layout.seats[0].exchanged))
    assert sorted(again) == [("table", 2, True), ("table", 7, False)]
    assert progress.to_retry == 3 - progress.correct


def test_only_time_at_a_question_counts(casino, clock):
    trainer = Trainer(casino.db, casino.players.profile(), Drill.DECIDE, seed=1, sources=casino.tables.sources)
    for seconds in (4, 600, 6):
        trainer.ask(RULES)
        clock.advance(3600)
        number = trainer.ask(RULES).number
        clock.advance(seconds)
        question = trainer.answer(number, 0, "f")
    assert (question.seconds, question.progress.pace) == (6, 6)


@pytest.mark.parametrize("drill", Drill)
def test_a_question_left_open_in_release_1_can_be_finished(db, drill):
    shutil.copy(Path(__file__).parents[1] / "fixtures" / "format-1.db", db)
    with Casino.open(db) as casino:
        trainer = Trainer(casino.db, casino.players.find_profile("ann"), drill)
        question = before = trainer.ask(RULES)
        for step in count(len(question.marks)):
            if not (question := trainer.answer(question.number, step, any_answer(question.prompt))).prompt:
                break
        assert question.progress.answered == before.progress.answered + 1
