from itertools import count

import pytest

from caribbean_stud import Money, Rules, jsonable
from caribbean_stud.casino.drills.dealing import Dealing
from caribbean_stud.casino.drills.exam import service
from caribbean_stud.casino.drills.exam.papers import Role, set_question
from caribbean_stud.casino.drills.exam.service import Examiner
from caribbean_stud.casino.drills.steps import Skill
from caribbean_stud.casino.errors import NotFoundError
from caribbean_stud.game.errors import IllegalActionError, InputError
from tests.casino.trainees import POSTED, any_answer

RULES = Rules.load()


def examiner(casino, name="Ann", role=Role.DEALER):
    return Examiner(casino.db, casino.players.profile(name), role, sources=casino.tables.sources)


def sit(examiner, rules, answer):
    """All that the candidate is sent, in order."""
    sent = [examiner.start(rules, 7)]
    while question := sent[-1].question:
        sent.append(examiner.answer(sent[-1].id, question.number, answer(question)))
    return sent


@pytest.mark.parametrize(("role", "rules"), [(Role.DEALER, POSTED), (Role.PLAYER, RULES)])
def test_a_class_gets_one_paper_and_nothing_tells_right_from_wrong_until_the_end(casino, role, rules):
    *guessed, last = sit(examiner(casino, "Ann", role), rules, lambda question: any_answer(question.prompt))
    key = {each.number: each.mark.expected for each in last.sheet.questions}
    *known, perfect = sit(examiner(casino, "Bob", role), rules, lambda question: key[question.number])
    assert (len(key), perfect.sheet.correct, perfect.sheet.lost, perfect.sheet.weakest) == (20, 20, 0, ())
    assert last.sheet.correct < 18
    for wrong, right in zip(jsonable(guessed), jsonable(known), strict=True):
        assert wrong | {"id": 0, "name": ""} == right | {"id": 0, "name": ""}
        felt = wrong["question"]["layout"]
        assert not any(hand["name"] for hand in (felt["dealer"], *(seat["hand"] for seat in felt["seats"])))
        assert not any(seat["results"] for seat in felt["seats"])
    assert examiner(casino, "Bob", role).start(rules, 8).question != known[0].question


@pytest.mark.parametrize(
    ("rules", "absent"),
    [(POSTED, set()), (Rules.load("online"), {Skill.BETS, Skill.FEE, Skill.JACKPOT, Skill.ENVY, Skill.BONUS})],
)
def test_a_dealers_paper_covers_all_that_the_table_calls_for(rules, absent):
    for paper in range(3):
        puzzles = [set_question(Role.DEALER, rules, paper, number) for number in range(1, 21)]
        assert {step.skill for puzzle in puzzles for step in Dealing(puzzle).steps} == set(Skill) - absent


def test_the_sheet_adds_up_times_money_and_weak_spots(casino, clock):
    seconds = count(1)

    def slowly(question):
        clock.advance(next(seconds))
        return any_answer(question.prompt)

    exam = sit(examiner(casino), RULES, slowly)[-1]
    sheet, misses = exam.sheet, [each for each in exam.sheet.questions if not each.mark.correct]
    assert ([each.seconds for each in sheet.questions], exam.seconds) == (list(range(1, 21)), 210)
    assert sheet.lost == sum(each.mark.lost for each in misses) > Money(0)
    assert sum(kind.asked - kind.correct for kind in sheet.weakest) == len(misses) == 20 - sheet.correct
    rates = [kind.correct / kind.asked for kind in sheet.weakest]
    assert rates == sorted(rates)
    assert all(each.mark.why for each in misses)


def test_an_exam_is_resumed_with_its_clock_running_and_each_answer_counts_once(casino, clock):
    ann = examiner(casino, role=Role.PLAYER)
    exam = ann.start(RULES)
    with pytest.raises(InputError):
        ann.answer(exam.id, 1, "maybe")
    with pytest.raises(IllegalActionError):
        ann.answer(exam.id, 2, "fold")
    with pytest.raises(NotFoundError):
        examiner(casino, "Bob", Role.PLAYER).hand_in(exam.id)
    assert ann.answer(exam.id, 1, "fold") == ann.answer(exam.id, 1, "raise")
    clock.advance(90)
    back = examiner(casino, role=Role.PLAYER).start(RULES)
    assert (back.id, back.question.number, back.seconds) == (exam.id, 2, 90)
    over = ann.hand_in(exam.id)
    clock.advance(90)
    assert over == ann.hand_in(exam.id) == ann.answer(exam.id, 2, "fold") == ann.latest(RULES)
    assert [each.mark.given for each in over.sheet.questions] == ["fold"]
    assert ann.start(RULES, exam.paper).attempt == 2
    assert ann.latest(Rules.load("live")) is None


def test_only_the_latest_exams_are_kept(casino, monkeypatch):
    monkeypatch.setattr(service, "KEPT", 2)
    for paper in range(4):
        examiner(casino).start(RULES, paper)
    assert [bool(examiner(casino).latest(RULES, paper)) for paper in range(4)] == [False, False, True, True]
    assert casino.db.value("SELECT count(*) FROM exam_questions") == 2


def test_the_api_runs_an_exam_and_names_what_it_refuses(bot):
    me, paper = bot(), {"role": "player", "rules": "oasis", "paper": 5}
    assert me.get("/drills/exam", params=paper).json() is None
    exam = me.ok("/drills/exam", **paper, name="Zoë")
    assert me.get("/drills/exam", params=paper).json() | {"seconds": exam["seconds"]} == exam
    for body, cause in [({"paper": -1}, "paper"), ({"role": "dealer", "strategy": "pair"}, "only to")]:
        refusal = me.post("/drills/exam", json=paper | body)
        assert (refusal.status_code, cause in refusal.text) == (422, True)
    sitting = {"role": "player", "exam": exam["id"]}
    assert me.ok("/drills/exam/answer", **sitting, question=1, answer="f")["sheet"] is None
    over = me.ok("/drills/exam/hand-in", **sitting)
    assert (over["name"], len(over["sheet"]["questions"])) == ("Zoë", 1)
