"""One sitting at a drill: the conversation from the first question to the summary."""

import sys
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from caribbean_stud.casino.drills.questions import Layout, Prompt, Question
from caribbean_stud.casino.drills.service import Trainer
from caribbean_stud.cli.terminal import drill_screen
from caribbean_stud.cli.terminal.drawing import paytable
from caribbean_stud.cli.terminal.output import console
from caribbean_stud.cli.terminal.prompts import Leave, ask, complain
from caribbean_stud.game.errors import IllegalActionError
from caribbean_stud.game.rules import Rules


def run_drill(trainer: Trainer, rules: Rules, limit: int | None, is_kept: bool) -> None:
    finished: list[Question] = []
    with suppress(Leave, KeyboardInterrupt):
        while len(finished) != limit:
            if finished and sys.stdin.isatty():  # Or the next cards would push the explanation off the screen.
                ask("Enter for the next question, or q to quit:", str)
            try:
                question = trainer.ask(rules)
                if not finished:
                    drill_screen.notices(question.layout)
                finished.append(_work_through(trainer, question))
            except IllegalActionError as error:  # Another window has moved this drill on.
                complain(error)
    drill_screen.summary(finished, is_kept)


def _work_through(trainer: Trainer, question: Question) -> Question:
    drill_screen.heading(question)
    drawn = seat = None
    while question.prompt:
        if drawn != (showing := drill_screen.face_up(question.layout)):
            drill_screen.felt(question.layout)
            drawn = showing
        if len(question.layout.seats) > 1 and question.prompt.kind == "payment" and question.prompt.seat != seat:
            seat = question.prompt.seat
            drill_screen.close_up(question.layout, seat or 1)
        question = put(question.prompt, question.layout, partial(trainer.answer, question.number, len(question.marks)))
        drill_screen.mark(question.marks[-1])
    drill_screen.result(question)
    return question


def put[T](prompt: Prompt, layout: Layout, answer: Callable[[str], T]) -> T:
    """Ask until an answer is taken. "?" shows the table again."""

    def read(typed: str) -> T | None:
        if typed != "?":
            return answer(typed)
        console().print(paytable(layout.rules))
        drill_screen.notices(layout)
        drill_screen.felt(layout)
        return None

    while True:
        console().print(prompt.text, style="bold")
        if marked := ask(drill_screen.ways_to_answer(prompt), read):
            return marked
