"""Drills: raise or fold, and dealing the table. They never touch the bankroll."""

from dataclasses import dataclass

from fastapi import APIRouter, Request
from pydantic import Field, StrictInt

from caribbean_stud.casino.drills.questions import Drill, Progress, Question
from caribbean_stud.casino.drills.service import MAX_ANSWER_LENGTH, Trainer, progress
from caribbean_stud.game.errors import unknown
from caribbean_stud.odds.strategy import OPTIMAL, STRATEGIES
from caribbean_stud.web.routes.requests import MAX_ID, Body, Guest, server_of
from caribbean_stud.web.runtime.state import Visitor

router = APIRouter(prefix="/drills", tags=["drills"])


class Course(Body):
    drill: Drill
    """Raise or fold (`decide`), settle one hand (`deal`), or settle a full table (`table`)."""
    strategy: str = Field(OPTIMAL.name, examples=list(STRATEGIES))
    """What `decide` is marked against: a name from `GET /api/drills`."""

    def trainer(self, guest: Visitor) -> Trainer:
        if self.strategy not in STRATEGIES:
            raise unknown("strategy", self.strategy, STRATEGIES)
        return Trainer(guest.casino.db, guest.player, self.drill, STRATEGIES[self.strategy])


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
