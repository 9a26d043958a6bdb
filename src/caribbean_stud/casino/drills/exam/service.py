"""The exam under both the terminal and the browser. Each call is one durable transaction."""

import json
import sqlite3
from secrets import randbelow

from caribbean_stud.casino.drills.exam.papers import LENGTH, Role, set_question
from caribbean_stud.casino.drills.exam.sheets import Exam, ExamQuestion, MarkedQuestion, ResultSheet, unaided
from caribbean_stud.casino.drills.service import PUZZLES, elapsed, require_short, script_of, strategy_key
from caribbean_stud.casino.errors import NotFoundError
from caribbean_stud.casino.storage.database import Database
from caribbean_stud.casino.storage.rulebook import from_settings
from caribbean_stud.casino.table.sources import REAL, Sources
from caribbean_stud.game.errors import IllegalActionError, InputError
from caribbean_stud.game.rules import Rules
from caribbean_stud.odds.strategy import OPTIMAL, Strategy

MAX_PAPER = 999_999_999
KEPT = 100
"""Of each player's exams, the latest."""
_MINE = "player_id = ? AND role = ? AND strategy = ?"


class Examiner:
    """One candidate's exams in one role."""

    def __init__(
        self, db: Database, player: int, role: Role, strategy: Strategy = OPTIMAL, sources: Sources = REAL
    ) -> None:
        self._clock = sources.date
        self._db, self._player, self._role, self._strategy = db, player, role, strategy
        self._key = (player, role, strategy_key(strategy, role is Role.PLAYER))

    def latest(self, rules: Rules, paper: int | None = None) -> Exam | None:
        """The last exam begun at this table, on this paper if one is given."""
        with self._db.read():
            row = self._latest(rules, paper)
            return self._exam(row["id"]) if row else None

    def start(self, rules: Rules, paper: int | None = None, name: str | None = None) -> Exam:
        """The `latest` exam if it is still open, or else a new one, whose clock starts now."""
        with self._db.write():
            if (last := self._latest(rules, paper)) and last["seconds"] is None:
                return self._exam(last["id"])
            paper = 100_000 + randbelow(900_000) if paper is None else paper
            attempt = before["attempt"] + 1 if (before := self._latest(rules, paper)) else 1
            exam: int = self._db.value(
                "INSERT INTO exams (player_id, role, strategy, rules, paper, attempt, name, started_at) "
                "SELECT ?, ?, ?, ?, ?, ?, coalesce(?, name), ? FROM players WHERE id = ? RETURNING id",
                *(*self._key, json.dumps(rules.to_dict()), paper, attempt, name, self._clock(), self._player),
            )
            self._db.execute(
                "DELETE FROM exams WHERE id IN "
                "(SELECT id FROM exams WHERE player_id = ? ORDER BY id DESC LIMIT -1 OFFSET ?)",
                (self._player, KEPT),
            )
            self._ask(exam, rules, paper, 1)
            return self._exam(exam)

    def answer(self, exam: int, number: int, answer: str) -> Exam:
        """Take an answer and move on. A question keeps its first readable answer, so this is safe to repeat."""
        require_short(answer)
        with self._db.write():
            row, asked = self._row(exam), self._asked(exam)[-1]
            if row["seconds"] is not None or number < asked["number"]:
                return self._exam(exam)
            if number > asked["number"]:
                raise IllegalActionError(f"question {number} has not been asked")
            puzzle = PUZZLES.validate_json(asked["puzzle"])
            script_of(puzzle, self._strategy).steps[0].mark(answer)  # Refuses an answer that can't be read.
            self._db.execute(
                "UPDATE exam_questions SET answer = ?, seconds = ? WHERE exam_id = ? AND number = ?",
                (answer, elapsed(asked["asked_at"], self._clock()), exam, number),
            )
            if number == LENGTH:
                return self._close(row)
            self._ask(exam, puzzle.round.rules, row["paper"], number + 1)
            return self._exam(exam)

    def hand_in(self, exam: int) -> Exam:
        """End it now. Safe to repeat."""
        with self._db.write():
            return self._close(self._row(exam))

    def _close(self, row: sqlite3.Row) -> Exam:
        query = "UPDATE exams SET seconds = coalesce(seconds, ?) WHERE id = ?"
        self._db.execute(query, (elapsed(row["started_at"], self._clock()), row["id"]))
        return self._exam(row["id"])

    def _ask(self, exam: int, rules: Rules, paper: int, number: int) -> None:
        puzzle = PUZZLES.dump_json(set_question(self._role, rules, paper, number)).decode()
        query = "INSERT INTO exam_questions (exam_id, number, puzzle, asked_at) VALUES (?, ?, ?, ?)"
        self._db.execute(query, (exam, number, puzzle, self._clock()))

    def _latest(self, rules: Rules, paper: int | None) -> sqlite3.Row | None:
        if paper is not None and not 0 <= paper <= MAX_PAPER:
            raise InputError(f"a paper's number is from 0 to {MAX_PAPER}, not {paper}")
        query = f"SELECT * FROM exams WHERE {_MINE} AND paper = coalesce(?, paper) ORDER BY id DESC"
        rows = self._db.execute(query, (*self._key, paper)).fetchall()
        return next((row for row in rows if from_settings(row["rules"]) == rules), None)

    def _row(self, exam: int) -> sqlite3.Row:
        query = f"SELECT * FROM exams WHERE {_MINE} AND id = ?"
        row: sqlite3.Row | None = self._db.execute(query, (*self._key, exam)).fetchone()
        if row is None:
            raise NotFoundError(f"you have no {self._role.label.lower()} numbered {exam}")
        return row

    def _asked(self, exam: int) -> list[sqlite3.Row]:
        return self._db.execute("SELECT * FROM exam_questions WHERE exam_id = ? ORDER BY number", (exam,)).fetchall()

    def _exam(self, exam: int) -> Exam:
        row, asked = self._row(exam), self._asked(exam)
        is_open = row["seconds"] is None
        return Exam(
            *(exam, self._role, self._role.label, row["strategy"] or None, from_settings(row["rules"]).name),
            *(row["paper"], row["name"], row["attempt"], row["started_at"]),
            seconds=elapsed(row["started_at"], self._clock()) if is_open else row["seconds"],
            length=LENGTH,
            question=self._question(asked[-1]) if is_open else None,
            sheet=None
            if is_open
            else ResultSheet.of([self._marked(each) for each in asked if each["answer"] is not None]),
        )

    def _question(self, asked: sqlite3.Row) -> ExamQuestion:
        script = script_of(PUZZLES.validate_json(asked["puzzle"]), self._strategy)
        return ExamQuestion(asked["number"], unaided(script.layout(())), script.steps[0].prompt)

    def _marked(self, asked: sqlite3.Row) -> MarkedQuestion:
        script = script_of(PUZZLES.validate_json(asked["puzzle"]), self._strategy)
        [step] = script.steps
        mark = step.mark(asked["answer"])
        return MarkedQuestion(asked["number"], script.layout(()), step.prompt, str(step.skill), mark, asked["seconds"])
