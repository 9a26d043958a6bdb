"""What a candidate sees: the question that they are on, and at the end the result sheet."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

from caribbean_stud.casino.drills.exam.papers import Role
from caribbean_stud.casino.drills.questions import Layout, Mark, Prompt, ShownHand
from caribbean_stud.game.money import ZERO, Money


@dataclass(frozen=True)
class ExamQuestion:
    number: int
    layout: Layout
    prompt: Prompt


@dataclass(frozen=True)
class MarkedQuestion(ExamQuestion):
    skill: str
    mark: Mark
    seconds: float


@dataclass(frozen=True)
class SkillScore:
    skill: str
    asked: int
    correct: int
    lost: Money


@dataclass(frozen=True)
class ResultSheet:
    correct: int
    """A question that wasn't reached counts as wrong."""
    lost: Money
    """Mispaid by a dealer, or given up on average by a player."""
    weakest: tuple[SkillScore, ...]
    """The kinds of question with a miss, the worst first."""
    questions: tuple[MarkedQuestion, ...]
    """Those that were answered."""

    @classmethod
    def of(cls, questions: Sequence[MarkedQuestion]) -> Self:
        def score(skill: str) -> SkillScore:
            marks = [each.mark for each in questions if each.skill == skill]
            return SkillScore(skill, len(marks), sum(m.correct for m in marks), sum((m.lost for m in marks), ZERO))

        missed = map(score, dict.fromkeys(each.skill for each in questions if not each.mark.correct))
        weakest = sorted(missed, key=lambda each: (each.correct / each.asked, -each.asked, -each.lost))
        lost = sum((each.lost for each in weakest), ZERO)
        return cls(sum(each.mark.correct for each in questions), lost, tuple(weakest), tuple(questions))


@dataclass(frozen=True)
class Exam:
    """Until it is over, nothing in it depends on whether an answer was right."""

    id: int
    role: Role
    title: str
    strategy: str | None
    table: str
    paper: int
    name: str
    attempt: int
    """How many times the candidate has begun this paper."""
    started_at: float
    """In seconds since 1970."""
    seconds: float
    length: int
    question: ExamQuestion | None
    sheet: ResultSheet | None
    """Takes the place of `question` at the end."""


def unaided(layout: Layout) -> Layout:
    """The felt with no hand named and no other wager settled."""
    seats = tuple([replace(seat, hand=ShownHand(seat.hand.cards), results={}) for seat in layout.seats])
    return replace(layout, dealer=ShownHand(layout.dealer.cards), seats=seats)
