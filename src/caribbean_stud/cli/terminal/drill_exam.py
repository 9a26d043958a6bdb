"""An exam in a terminal: the sitting, and its result sheet."""

import sys
from contextlib import suppress
from datetime import datetime
from functools import partial

from caribbean_stud.casino.drills.exam.papers import LENGTH, Role
from caribbean_stud.casino.drills.exam.service import Examiner
from caribbean_stud.casino.drills.exam.sheets import Exam, ResultSheet
from caribbean_stud.cli.terminal import drill_screen
from caribbean_stud.cli.terminal.drawing import paytable
from caribbean_stud.cli.terminal.drill_dialogue import put
from caribbean_stud.cli.terminal.drill_screen import duration
from caribbean_stud.cli.terminal.output import console, table
from caribbean_stud.cli.terminal.prompts import Leave, ask
from caribbean_stud.game.rules import Rules

_HAND_IN = "hand in"


def sit_exam(examiner: Examiner, rules: Rules, paper: int | None) -> None:
    out, exam = console(), examiner.latest(rules, paper)
    exam = exam if exam and exam.question else None
    out.print(paytable(rules))
    out.print(f"\nThere are {LENGTH} questions. They are timed, and marked only at the end.")
    out.print(f"Type ? to see the table again, '{_HAND_IN}' to end early, or q to leave with the clock running.")
    with suppress(Leave, KeyboardInterrupt):
        if exam is None and sys.stdin.isatty():
            ask("Enter starts the clock:", str)
        exam = examiner.start(rules, paper)
        _introduce(exam)
        while question := exam.question:
            out.print(f"\nQuestion {question.number} of {exam.length}, at {duration(exam.seconds)}", style="bold")
            drill_screen.felt(question.layout)
            exam = put(question.prompt, question.layout, partial(_answer, examiner, exam.id, question.number))
    if exam:
        print()
        show_standing(exam)


def _introduce(exam: Exam) -> None:
    console().print(f"\n{exam.title}, paper {exam.paper}", style="bold")
    if exam.role is Role.DEALER:
        console().print(drill_screen.HOW_TO_PAY, end="")
    if exam.question:
        drill_screen.notices(exam.question.layout)


def _answer(examiner: Examiner, exam: int, number: int, typed: str) -> Exam:
    return examiner.hand_in(exam) if typed.lower() == _HAND_IN else examiner.answer(exam, number, typed)


def show_standing(exam: Exam | None) -> None:
    if exam is None:
        print("No such exam yet at this table: leave out --progress to start one.")
    elif exam.sheet:
        _result_sheet(exam, exam.sheet)
    elif exam.question:
        print(f"The exam is open at question {exam.question.number} of {exam.length}, and its clock is running.")


def _result_sheet(exam: Exam, sheet: ResultSheet) -> None:
    out, is_player = console(), exam.role is Role.PLAYER
    began = f"{datetime.fromtimestamp(exam.started_at).astimezone():%Y-%m-%d %H:%M}"
    against = f", marked against {exam.strategy}" if exam.strategy else ""
    out.print(f"{exam.title}: {exam.name}", style="bold")
    out.print(f"The {exam.table} table{against}. Paper {exam.paper}, attempt {exam.attempt}, begun {began}.")
    score = drill_screen.score(is_player, sheet.correct, exam.length, sheet.lost)
    out.print(f"{score}, in {duration(exam.seconds)}.", style="bold")
    if left := exam.length - len(sheet.questions):
        out.print(f"Handed in with {left} unanswered, which count as wrong.")
    if sheet.weakest:
        weakest = table("Kind", ">Right", f">{'Given up' if is_player else 'Mispaid'}", title="\nWeakest first")
        for each in sheet.weakest:
            weakest.add_row(each.skill, f"{each.correct} of {each.asked}", f"{each.lost:,}" if each.lost else "")
        out.print(weakest)
    answers = table(">", "Kind", "Answer", "Mark", ">Time", title="\nEvery question")
    for asked in sheet.questions:
        verdict = "right" if asked.mark.correct else "WRONG"
        answers.add_row(str(asked.number), asked.skill, asked.mark.given, verdict, duration(asked.seconds))
    out.print(answers if sheet.questions else "")
    for asked in sheet.questions:
        if not asked.mark.correct:
            out.print(f"\nQuestion {asked.number}. {asked.prompt.text}", style="bold")
            drill_screen.felt(asked.layout, in_brief=True)
            drill_screen.mark(asked.mark)
