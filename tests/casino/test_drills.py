import json
from collections import Counter
from dataclasses import replace
from random import Random

import pytest

from caribbean_stud import Deck, Hand, Round, Rules, advise
from caribbean_stud.casino.drills import retries
from caribbean_stud.casino.drills.dealing import Dealing
from caribbean_stud.casino.drills.deciding import Deciding, decision, fresh_decision
from caribbean_stud.casino.drills.questions import Drill, Puzzle
from caribbean_stud.casino.drills.service import Trainer, progress
from caribbean_stud.casino.drills.shoe import WHEEL
from caribbean_stud.casino.drills.showdowns import full_table, one_hand
from caribbean_stud.game.cards import parse_cards
from caribbean_stud.game.errors import IllegalActionError, InputError
from caribbean_stud.game.money import ZERO, Money
from caribbean_stud.game.ranking import Category
from caribbean_stud.odds.strategy import STRATEGIES
from tests.casino.trainees import POSTED, any_answer
from tests.tabletop import FLUSH, JUNK, NO_QUALIFY, PAIR, QUALIFIES, bet, play, seat_players

RULES = Rules.load()
ODD_RULES = [
    RULES.with_changes(min_ante="0.01", max_ante="0.03", max_payout="0.05", raise_pays={"pair": "3 to 2"}),
    RULES.with_changes(min_ante=10**6, max_ante=10**6, raise_pays={"high_card": 0, "royal_flush": 10**6}),
    RULES.with_changes(jackpot={"must_declare": False, "survives_fold": True}, bonus_pays={"royal_flush": 9}),
    *(RULES.with_changes(qualifier=hand) for hand in ("any", "pair of eights", "royal flush")),
    Rules.load("oasis"),
    POSTED,
]


def cards_of(question):
    return {*question.layout.seats[0].hand.cards, *question.layout.dealer.cards}


def decide(trainer, rightly=True):
    question = trainer.ask(RULES)
    best = advise(question.layout.seats[0].hand.cards, question.layout.dealer.cards).action
    return trainer.answer(question.number, 0, best if rightly else {"raise": "fold", "fold": "raise"}[best])


def test_hard_cases_come_up_far_more_often_than_chance():
    random, seen = Random(1), Counter()
    for _ in range(400):
        hand = fresh_decision(RULES, random).round.hands[1]
        seen["pair" if hand.category else "ace-king" if Rules.load().qualifies(hand) else "fold"] += 1
        puzzle = one_hand(RULES, random)
        hand, dealer = puzzle.round.hands[1], puzzle.round.dealer
        seen["kickers"] += Rules.load().qualifies(dealer) and hand.name == dealer.name
        seen["tie"] += Rules.load().qualifies(dealer) and hand == dealer
        seen["no qualify"] += not Rules.load().qualifies(dealer)
        seen["wheel"] += WHEEL in (hand.strength, dealer.strength)
        seen["bonus"] += hand.category >= Category.FLUSH
        seen["capped"] += any("capped" in getattr(step, "why", "") for step in Dealing(puzzle).steps)
    least = {"ace-king": 250, "pair": 40, "fold": 40, "kickers": 80, "tie": 8, "no qualify": 70, "wheel": 15}
    assert seen >= Counter(least, bonus=80, capped=40)
    tables = [full_table(RULES, random) for _ in range(60)]
    assert 20 < sum(bool(table.wrong_raises) for table in tables) < 50


@pytest.mark.parametrize("rules", [RULES, Rules.load("live"), *ODD_RULES])
def test_what_the_game_pays_is_marked_right_and_unseen_hands_stay_unseen(rules):
    random = Random(2)
    for puzzle in [make(rules, random) for make in (one_hand, full_table) for _ in range(25)]:
        round = puzzle.round.replayed()
        round = replace(round, rules=replace(rules, max_payout=puzzle.posted_cap or rules.max_payout))
        lines = {(line.seat, line.wager): line for line in round.settle(puzzle.meter).lines}
        dealing, marks = Dealing(puzzle), []
        for step in dealing.steps:
            answer = any_answer(step.prompt)
            if line := lines.pop((step.prompt.seat, step.prompt.wager), None):
                won = line.paid if line.wager == "jackpot" else line.net
                answer = "take" if not line.paid else f"${won:,}" if won else "push"
                answer = str(line.stake) if line.wager == "exchange" else answer
            marks.append(step.mark(answer))
            assert marks[-1].correct or not line
            assert step.mark(marks[-1].expected).correct
        assert not any(line.paid for line in lines.values()), "a wager that pays was never asked about"
        if len(round.seats) > 1:
            turning_up = [mark.topic for mark in marks].index("Turn up")
            assert not any(seat.hand.cards or seat.swap for seat in dealing.layout(marks[:turning_up]).seats)
            assert all(round.seat(seat).bet.total > round.seat(seat).bet.ante for seat in puzzle.shown)
            assert {seat.number for seat in dealing.layout(marks).seats if seat.hand.cards} == {
                *round.public_view().turned_up,
                *puzzle.shown,
            }
            assert all(placed != round.seat(seat).bet.raise_stake for seat, placed in puzzle.wrong_raises.items())


def test_a_wrong_payment_is_named_and_priced():
    round = Round(RULES).bet(1, 100, jackpot=True).deal(Deck.stacked(FLUSH, QUALIFIES)).raise_(1)
    _, _, ante, raised, jackpot = Dealing(Puzzle(round, Money(800))).steps
    for step, answer, lost, fault in [
        (ante, "200", 100, "counts the stake"),
        (raised, "1,000", 200, "over the posted cap"),
        (raised, "500", 300, "not the ante"),
        (raised, "lose", 1000, "capped at 800.00"),
        (jackpot, "51", 1, "never returned"),
        (jackpot, "0", 50, "flush wins 50.00"),
    ]:
        mark = step.mark(answer)
        assert (mark.correct, mark.lost, fault in mark.why.lower()) == (False, Money(lost), True)
    for unreadable in ("", "lots", "0", "-3", "10,50", "1.001"):
        with pytest.raises(InputError):
            ante.mark(unreadable)


def test_a_full_table_is_checked_then_settled_from_the_highest_seat():
    round = Round(RULES).bet(1, 10, jackpot=True).bet(2, 15).bet(3, 25, jackpot=True)
    round = round.deal(Deck.stacked(FLUSH, JUNK, "6c 6d 6s 5h 5c", NO_QUALIFY)).raise_(1).fold(2).raise_(3)
    dealing = Dealing(Puzzle(round.declare(1).pass_(3), wrong_raises={3: Money(75)}))
    answers = ["seat 3", "no", "3, 1", "1", "25", "push", "take", "10", "push", "50"]
    marks = [step.mark(answer) for step, answer in zip(dealing.steps, answers, strict=True)]
    assert all(mark.correct for mark in marks)
    assert [dealing.layout(marks[:done]).seats[2].raised for done in (0, 1)] == [Money(75), Money(50)]
    assert [dealing.layout(marks[:done]).seats[0].declaration for done in (1, 2)] == [None, "declare"]
    assert "full house" not in repr([marks, dealing.layout(marks)])
    assert not dealing.steps[2].mark("1 3").correct
    assert "Seat 2 folded. Seat 3 didn't declare." in dealing.steps[3].mark("123").why


def test_leaving_a_simple_strategy_for_the_better_play_is_a_miss_that_loses_nothing():
    puzzle = decision(RULES, parse_cards("As Kd Jh 8c 3s 8d"))
    marks = {name: Deciding(puzzle, STRATEGIES[name]).mark for name in ("optimal", "pair")}
    assert (marks["optimal"]("f").correct, marks["optimal"]("f").lost) == (False, Money("1.38"))
    assert (marks["pair"]("r").correct, marks["pair"]("r").lost) == (False, ZERO)
    assert marks["pair"]("f").correct
    assert "gives up 1.38 against optimal" in marks["pair"]("f").why


def test_mistakes_come_back_until_they_are_got_right(casino, stack):
    [player] = seat_players(casino, 1)
    for hand, action in ((PAIR, "fold"), (FLUSH, "raise")):
        stack(hand, QUALIFIES)
        play(casino, player, action)
    trainer = Trainer(casino.db, player, Drill.DECIDE, seed=1)
    asked = [decide(trainer, rightly) for rightly in (False, False, True, True, True, *[True] * 6)]
    assert [question.again for question in asked] == ["table", None, None, "table", None, "drill", *[None] * 5]
    assert cards_of(asked[0]) == cards_of(asked[3]) == {*Hand(PAIR), Hand(QUALIFIES).cards[0]}
    assert cards_of(asked[1]) == cards_of(asked[5])
    [score] = progress(casino.db, player)
    assert (score.answered, score.correct, score.streak, score.to_retry) == (11, 9, 9, 0)
    assert score.lost == asked[0].lost + asked[1].lost > ZERO


def test_a_long_history_is_queued_a_batch_at_a_time_and_an_open_hand_never(casino, stack, monkeypatch):
    monkeypatch.setattr(retries, "BATCH", 2)
    [player] = seat_players(casino, 1)
    for rank in "23567":
        stack(f"{rank}h {rank}s Ah Qh Jh", QUALIFIES)
        play(casino, player, "fold")
    stack(PAIR, QUALIFIES)
    casino.act(player, bet(casino, player).table.round.id, "fold", warn=True)
    trainer = Trainer(casino.db, player, Drill.DECIDE)
    asked = [decide(trainer) for _ in range(14)]
    assert sum(question.again == "table" for question in asked) == 5
    assert max(question.progress.to_retry for question in asked) == 2


@pytest.mark.parametrize("drill", Drill)
def test_a_question_survives_counts_once_and_moves_no_money(casino, drill):
    player = casino.players.profile()
    books = "SELECT (SELECT count(*) FROM transfers), group_concat(balance) FROM accounts"
    before = tuple(casino.db.execute(books).fetchone())
    question = Trainer(casino.db, player, drill).ask(RULES)
    while prompt := question.prompt:
        trainer, step = Trainer(casino.db, player, drill), len(question.marks)
        with pytest.raises(InputError):
            trainer.answer(1, step, "?")
        with pytest.raises(IllegalActionError):
            trainer.answer(1, step + 1, any_answer(prompt))
        assert trainer.ask(RULES) == question
        question = trainer.answer(1, step, "9" * 16 if prompt.kind == "payment" else any_answer(prompt))
        assert trainer.answer(1, step, prompt.choices[-1]) == question
    assert question.progress.answered == 1
    assert trainer.ask(RULES).number == 2
    with pytest.raises(IllegalActionError):
        trainer.answer(1, 0, "r")
    assert tuple(casino.db.execute(books).fetchone()) == before


def test_the_api_keeps_answers_back_and_names_what_it_refuses(bot):
    me = bot()
    question = me.ok("/drills/question", drill="decide", rules="live", strategy="akj83")
    assert (question["marks"], len(question["layout"]["dealer"]["cards"])) == ([], 1)
    assert "best" not in json.dumps({**question, "progress": None})
    answer = {"drill": "decide", "strategy": "akj83", "question": 1, "step": 0, "answer": "raise"}
    for path, body, status, cause in [
        ("question", {"drill": "deal", "rules": "lvie"}, 422, "did you mean 'live'"),
        ("question", {"drill": "decide", "strategy": "best.py:f"}, 422, "unknown strategy"),
        ("question", {"drill": "deal", "strategy": "pair"}, 422, "only to the raise-or-fold"),
        ("answer", answer | {"answer": "\0"}, 422, "fold or raise"),
        ("answer", answer | {"question": 2}, 409, "not the one"),
        ("answer", answer | {"strategy": "pair"}, 409, "no question"),
    ]:
        refusal = me.post(f"/drills/{path}", json=body)
        assert (refusal.status_code, cause in refusal.json()["message"]) == (status, True)
    assert me.get("/drills").json()["progress"] == []
    assert [me.ok("/drills/answer", **answer)["progress"]] == me.get("/drills").json()["progress"]
    assert bot().get("/drills").json()["progress"] == []
