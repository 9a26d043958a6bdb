"""The drill service under both the terminal and the browser. Each call is one durable transaction."""

import json
import sqlite3
from collections.abc import Callable
from random import Random
from statistics import median

from pydantic import TypeAdapter

from caribbean_stud.casino.drills import retries
from caribbean_stud.casino.drills.dealing import Dealing
from caribbean_stud.casino.drills.deciding import Deciding, decision, fresh_decision
from caribbean_stud.casino.drills.questions import Drill, Progress, Puzzle, Question
from caribbean_stud.casino.drills.showdowns import full_table, one_hand
from caribbean_stud.casino.storage.database import Database
from caribbean_stud.casino.table.sources import REAL, Sources
from caribbean_stud.game.errors import IllegalActionError, InputError
from caribbean_stud.game.money import Money
from caribbean_stud.game.rules import Rules
from caribbean_stud.odds.strategy import OPTIMAL, Strategy

RECENT = 20
MAX_ANSWER_LENGTH = 80
_MOST_CENTS = 2**62  # A mistyped payment can be out by any amount, and the column has 64 bits.
_ROWS = "SELECT * FROM drills LEFT JOIN drill_times ON drill_id = id"
_SETTERS: dict[Drill, Callable[[Rules, Random], Puzzle]] = {
    Drill.DECIDE: fresh_decision,
    Drill.DEAL: one_hand,
    Drill.TABLE: full_table,
}
PUZZLES = TypeAdapter(Puzzle)


def script_of(puzzle: Puzzle, strategy: Strategy) -> Deciding | Dealing:
    """The steps that a puzzle asks, and its felt. A round that is still open is the player's to decide."""
    return Deciding(puzzle, strategy) if puzzle.round.waiting_for else Dealing(puzzle)


def strategy_key(strategy: Strategy, applies: bool) -> str:
    """What scores are kept under."""
    if not (applies or strategy.is_optimal):
        raise InputError("a strategy applies only to the raise-or-fold drill")
    return strategy.name if applies else ""


def require_short(answer: str) -> None:
    if len(answer) > MAX_ANSWER_LENGTH:
        raise InputError(f"an answer may have {MAX_ANSWER_LENGTH} characters at most")


def elapsed(moment: float, now: float) -> float:
    """In seconds. The computer's clock may have been put back."""
    return max(now - moment, 0.0)


class Trainer:
    """One player at one drill. With a seed, the same answers get the same questions."""

    def __init__(
        self,
        db: Database,
        player: int,
        drill: Drill,
        strategy: Strategy = OPTIMAL,
        seed: int | None = None,
        sources: Sources = REAL,
    ) -> None:
        self._clock, self._set_fresh = sources.date, sources.puzzles.get(drill, _SETTERS[drill])
        self._db, self._player, self._drill, self._strategy = db, player, drill, strategy
        self._key = (player, drill, strategy_key(strategy, drill is Drill.DECIDE))
        self._random = Random(None if seed is None else str(seed))

    def ask(self, rules: Rules) -> Question:
        """The open question if it is for these rules, or else a new one."""
        with self._db.write():
            self._db.execute("INSERT OR IGNORE INTO drills (player_id, drill, strategy) VALUES (?, ?, ?)", self._key)
            row = self._row()
            # Time away from an open question isn't time spent on it.
            self._db.execute(
                "INSERT INTO drill_times (drill_id, shown_at) VALUES (?, ?) "
                "ON CONFLICT DO UPDATE SET shown_at = excluded.shown_at",
                (row["id"], self._clock()),
            )
            last = PUZZLES.validate_json(row["puzzle"]) if row["puzzle"] else None
            if last and last.round.rules == rules and (question := self._question(row)).prompt:
                return question
            self._db.execute(
                "UPDATE drills SET question = question + 1, puzzle = ?, answers = '[]' WHERE id = ?",
                (PUZZLES.dump_json(self._set(rules, row, last)).decode(), row["id"]),
            )
            self._db.execute("UPDATE drill_times SET seconds = 0 WHERE drill_id = ?", (row["id"],))
            return self._question(self._row())

    def answer(self, number: int, step: int, answer: str) -> Question:
        """Mark one step. A step that has been answered keeps its first answer, so this is safe to repeat."""
        require_short(answer)
        with self._db.write():
            row = self._row()
            if row["question"] != number:
                raise IllegalActionError(f"question {number} is not the one being asked")
            question = self._question(row)
            if step < len(question.marks):
                return question
            if step > len(question.marks) or question.prompt is None:
                raise IllegalActionError(f"step {step} of question {number} has not been asked")
            answers, now = json.dumps([*json.loads(row["answers"]), answer]), self._clock()
            self._db.execute("UPDATE drills SET answers = ? WHERE id = ?", (answers, row["id"]))
            self._db.execute(
                "UPDATE drill_times SET seconds = seconds + ?, shown_at = ? WHERE drill_id = ?",
                (elapsed(row["shown_at"] or now, now), now, row["id"]),
            )
            question = self._question(self._row())  # An answer that can't be read raises here, and is undone.
            if question.prompt:
                return question
            self._score(row, question)
            return self._question(self._row())

    def _row(self) -> sqlite3.Row:
        query = f"{_ROWS} WHERE player_id = ? AND drill = ? AND strategy = ?"
        row: sqlite3.Row | None = self._db.execute(query, self._key).fetchone()
        if row is None:
            raise IllegalActionError("no question has been asked in this drill yet")
        return row

    def _set(self, rules: Rules, row: sqlite3.Row, last: Puzzle | None) -> Puzzle:
        if self._drill is not Drill.DECIDE:
            return self._set_fresh(rules, self._random)
        retries.queue_table_mistakes(self._db, row["id"], self._player, self._strategy, rules)
        # At most every other question is an old one, so that a long list of mistakes doesn't crowd out new hands.
        if not (last and last.again) and (missed := retries.due(self._db, row["id"], row["question"] + 1, rules)):
            return decision(rules, *missed)
        return self._set_fresh(rules, self._random)

    def _question(self, row: sqlite3.Row) -> Question:
        puzzle = PUZZLES.validate_json(row["puzzle"])
        script = script_of(puzzle, self._strategy)
        steps = script.steps
        marks = tuple(step.mark(answer) for step, answer in zip(steps, json.loads(row["answers"]), strict=False))
        prompt = steps[len(marks)].prompt if len(marks) < len(steps) else None
        standing, seconds = _progress(self._db, row), row["seconds"] or 0.0
        return Question(row["question"], puzzle.again, script.layout(marks), marks, prompt, standing, seconds)

    def _score(self, row: sqlite3.Row, question: Question) -> None:
        correct = question.correct
        streak = row["streak"] + 1 if correct else 0
        lost = min(row["lost"] + question.lost.cents, _MOST_CENTS)
        self._db.execute(
            "UPDATE drills SET answered = answered + 1, correct = correct + ?, lost = ?, streak = ?, "
            "best_streak = max(best_streak, ?), recent = ? WHERE id = ?",
            (correct, lost, streak, streak, f"{row['recent']}{correct:d}"[-RECENT:], row["id"]),
        )
        times = json.dumps([*_times(row), question.seconds][-RECENT:])
        self._db.execute("UPDATE drill_times SET recent_seconds = ? WHERE drill_id = ?", (times, row["id"]))
        if self._drill is Drill.DECIDE:
            retries.record(self._db, row["id"], question.number, PUZZLES.validate_json(row["puzzle"]).round, correct)


def progress(db: Database, player: int) -> list[Progress]:
    """The player's score at each drill, and against each strategy, that they have tried."""
    with db.read():
        rows = db.execute(f"{_ROWS} WHERE player_id = ? AND answered ORDER BY id", (player,)).fetchall()
        return [_progress(db, row) for row in rows]


def _times(row: sqlite3.Row) -> list[float]:
    times: list[float] = json.loads(row["recent_seconds"] or "[]")
    return times


def _progress(db: Database, row: sqlite3.Row) -> Progress:
    return Progress(
        Drill(row["drill"]),
        row["strategy"] or None,
        row["answered"],
        row["correct"],
        Money.from_cents(row["lost"]),
        row["streak"],
        row["best_streak"],
        tuple(result == "1" for result in row["recent"]),
        retries.count(db, row["id"]),
        median(times) if (times := _times(row)) else None,
    )
