"""Questions at the terminal. A mistyped answer asks again."""

import sys
from collections.abc import Callable, Mapping

from caribbean_stud.cli.terminal.output import console
from caribbean_stud.game.errors import InputError, quoted


class Leave(Exception):
    """The user quit, pressed Ctrl-C, or the input ended."""


def ask[T](question: str, read: Callable[[str], T]) -> T:
    """Ask until `read` accepts the answer. "q" leaves."""
    while True:
        try:
            answer = input(f"{question} ").lstrip("\ufeff").strip()
        except EOFError, KeyboardInterrupt:
            print()
            raise Leave from None
        if not sys.stdin.isatty():
            print(answer if answer.isprintable() else quoted(answer))  # So that a piped game reads as a typed one.
        if answer.lower() in ("q", "quit", "exit"):
            raise Leave
        try:
            return read(answer)
        except InputError as error:
            complain(error)


def choose[T](question: str, choices: Mapping[str, T], default: T | None = None) -> T:
    """Ask for one of these words, or its start."""

    def read(answer: str) -> T:
        if not answer and default is not None:
            return default
        matches = [word for word in choices if answer and word.startswith(answer.lower())]
        if len(matches) != 1:
            raise InputError(f"type {', '.join(f'{word[0]} for {word}' for word in choices)}, or q to quit")
        return choices[matches[0]]

    return ask(question, read)


def confirm(question: str, default: bool | None = None) -> bool:
    hint = {True: "Y/n", False: "y/N", None: "y/n"}[default]
    return choose(f"{question} [{hint}]", {"yes": True, "no": False}, default)


def complain(error: Exception) -> None:
    message = str(error)
    console().print(f"{message[:1].upper()}{message[1:]}.", style="yellow")
