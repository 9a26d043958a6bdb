"""Drills: raise or fold, and dealing the table; and the exams. They never touch the bankroll."""

from dataclasses import dataclass
from typing import Annotated

from fastapi import APIRouter, Query, Request
from pydantic import Field, StrictInt

from caribbean_stud.casino.drills.exam.papers import Role
from caribbean_stud.casino.drills.exam.service import MAX_PAPER, Examiner
from caribbean_stud.casino.drills.exam.sheets import Exam
from caribbean_stud.casino.drills.questions import Drill, Progress, Question
from caribbean_stud.casino.drills.service import MAX_ANSWER_LENGTH, Trainer, progress
from caribbean_stud.casino.players import clean_name
from caribbean_stud.game.errors import unknown
from caribbean_stud.odds.strategy import OPTIMAL, STRATEGIES, Strategy
from caribbean_stud.web.routes.requests import MAX_ID, Body, Guest, server_of
from caribbean_stud.web.runtime.state import Visitor

router = APIRouter(prefix="/drills", tags=["drills"])


class Marking(Body):
    strategy: str = Field(OPTIMAL.name, examples=list(STRATEGIES))
    """What a player's decisions are marked against: a name from `GET /api/drills`."""

    def marked_against(self) -> Strategy:
        if self.strategy not in STRATEGIES:
            raise unknown("strategy", self.strategy, STRATEGIES)
        return STRATEGIES[self.strategy]


class Course(Marking):
    drill: Drill
    """Raise or fold (`decide`), settle one hand (`deal`), or settle a full table (`table`)."""

    def trainer(self, guest: Visitor) -> Trainer:
        return Trainer(
            guest.casino.db, guest.player, self.drill, self.marked_against(), sources=guest.casino.tables.sources
        )


class NextQuestion(Course):
    rules: str | None = None
    """A key from the lobby; by default, the first table on offer."""


class DrillAnswer(Course):
    question: StrictInt = Field(ge=1, le=MAX_ID)
    """From `number`."""
    step: StrictInt = Field(ge=0, le=MAX_ID)
    """How many `marks` the question had."""
    answer: str = Field(max_length=MAX_ANSWER_LENGTH, examples=["raise", "1,250.50", "push", "7 5 2"])
    """As a person would type it: see `prompt.kind`."""


class Candidacy(Marking):
    role: Role

    def examiner(self, guest: Visitor) -> Examiner:
        return Examiner(guest.casino.db, guest.player, self.role, self.marked_against(), guest.casino.tables.sources)


class Paper(Candidacy):
    rules: str | None = None
    """A key from the lobby; by default, the first table on offer."""
    paper: int | None = Field(None, ge=0, le=MAX_PAPER)
    """The same number gives everyone the same questions."""


class ExamStart(Paper):
    name: str | None = None
    """For the result sheet; by default, the player's."""


class Sitting(Candidacy):
    exam: StrictInt = Field(ge=1, le=MAX_ID)
    """From `id`."""


class ExamAnswer(Sitting):
    question: StrictInt = Field(ge=1, le=MAX_ID)
    """From `question.number`."""
    answer: str = Field(max_length=MAX_ANSWER_LENGTH)
    """As in a drill."""


@dataclass(frozen=True)
class Syllabus:
    drills: dict[Drill, str]
    """Each drill's title."""
    strategies: dict[str, str]
    """Each strategy's rule, by name."""
    progress: list[Progress]


@router.get("")
async def list_drills(guest: Guest) -> Syllabus:
    """The drills and strategies on offer, and your score at each that you have tried."""
    scores = await guest.queue.read(lambda: progress(guest.casino.db, guest.player))
    strategies = {name: strategy.description for name, strategy in STRATEGIES.items()}
    return Syllabus({drill: drill.label for drill in Drill}, strategies, scores)


@router.post("/question")
async def ask_question(request: Request, guest: Guest, body: NextQuestion) -> Question:
    """Your open question in this drill, or a new one if it is over or was for another table. Safe to repeat."""
    trainer, rules = body.trainer(guest), server_of(request).lobby.rules(body.rules)
    return await guest.queue.write(lambda: trainer.ask(rules))


@router.post("/answer")
async def answer_question(guest: Guest, body: DrillAnswer) -> Question:
    """Answer one step, and get its mark and the next prompt. Only the first readable answer counts."""
    trainer = body.trainer(guest)
    return await guest.queue.write(lambda: trainer.answer(body.question, body.step, body.answer))


@router.get("/exam")
async def find_exam(request: Request, guest: Guest, wanted: Annotated[Paper, Query()]) -> Exam | None:
    """The last exam that you began at this table, open or over; on this `paper`, if one is given."""
    examiner, rules = wanted.examiner(guest), server_of(request).lobby.rules(wanted.rules)
    return await guest.queue.read(lambda: examiner.latest(rules, wanted.paper))


@router.post("/exam")
async def start_exam(request: Request, guest: Guest, body: ExamStart) -> Exam:
    """Begin an exam, and start its clock; or go back to one that is open. Safe to repeat."""
    examiner, rules = body.examiner(guest), server_of(request).lobby.rules(body.rules)
    name = clean_name(body.name) if body.name else None
    return await guest.queue.write(lambda: examiner.start(rules, body.paper, name))


@router.post("/exam/answer")
async def answer_exam(guest: Guest, body: ExamAnswer) -> Exam:
    """Answer a question, and get the next, or after the last the result sheet. No mark is given before then."""
    examiner = body.examiner(guest)
    return await guest.queue.write(lambda: examiner.answer(body.exam, body.question, body.answer))


@router.post("/exam/hand-in")
async def hand_in_exam(guest: Guest, body: Sitting) -> Exam:
    """End an exam early, and get its result sheet. Questions that weren't answered count as wrong."""
    examiner = body.examiner(guest)
    return await guest.queue.write(lambda: examiner.hand_in(body.exam))
