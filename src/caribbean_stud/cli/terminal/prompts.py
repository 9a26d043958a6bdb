"""Questions at the terminal. A mistyped answer asks again."""

import sys
import time
from collections.abc import Callable, Mapping

import typer

from caribbean_stud.cli.terminal.output import console
from caribbean_stud.game.cards import Card, format_cards
from caribbean_stud.game.errors import InputError, quoted
from caribbean_stud.game.hands import Hand
from caribbean_stud.game.money import Money
from caribbean_stud.game.moves import Action, Exchange, Move


class Leave(Exception):
    """The user quit, pressed Ctrl-C, or the input ended."""


_HABIT_SECONDS = 0.4
_last_key_at = float("-inf")


def ask[T](question: str, read: Callable[[str], T], one_key: bool = False) -> T:
    """Ask until `read` accepts the answer. "q" leaves. With `one_key`, a terminal doesn't wait for Enter."""
    while True:
        try:
            answer = _key(question) if one_key and sys.stdin.isatty() else _line(question)
        except EOFError, KeyboardInterrupt:
            print()
            raise Leave from None
        if answer.lower() in ("q", "quit", "exit"):
            raise Leave
        try:
            return read(answer)
        except InputError as error:
            complain(error)


def _key(question: str) -> str:
    global _last_key_at
    print(question, end=" ", flush=True)
    while not (key := typer.getchar()[:1]).isalpha():
        if not key:
            raise EOFError
    print(key)
    _last_key_at = time.monotonic()
    return key


def _line(question: str) -> str:
    answer = input(f"{question} ").lstrip("\ufeff").strip()
    if not answer and time.monotonic() - _last_key_at < _HABIT_SECONDS:
        return _line(question)  # An Enter pressed from habit, straight after a key, must not place a bet.
    if not sys.stdin.isatty():
        print(answer if answer.isprintable() else quoted(answer))  # So that a piped game reads as a typed one.
    return answer


def choose[T](question: str, choices: Mapping[str, T], default: T | None = None, one_key: bool = False) -> T:
    """Ask for one of these words, or its start."""

    def read(answer: str) -> T:
        if not answer and default is not None:
            return default
        matches = [word for word in choices if answer and word.startswith(answer.lower())]
        if len(matches) != 1:
            raise InputError(f"type {', '.join(f'{word[0]} for {word}' for word in choices)}, or q to quit")
        return choices[matches[0]]

    return ask(question, read, one_key)


def ask_decision(hand: Hand, fee: Money | None, with_hint: bool = False) -> Move | None:
    """Raise, fold or, for a `fee`, exchange. None asks for a hint."""
    words = ["raise", "fold", *["exchange"] * (fee is not None), *["hint"] * with_hint]
    *offers, last = (f"[{word[0]}]{word[1:]}" + (f" for {fee:,}" if word == "exchange" else "") for word in words)

    def read_discard(answer: str) -> Card | None:
        if answer and Card(answer) not in hand:
            raise InputError(f"you hold {format_cards(hand.arranged)}")
        return Card(answer) if answer else None

    question = f"{', '.join(offers)} or {last}?"
    while (word := choose(question, {word: word for word in words}, one_key=True)) == "exchange":
        if card := ask(f"Which card of {format_cards(hand.arranged)}? [Enter: none]", read_discard):
            return Exchange(card)
    return None if word == "hint" else Action(word)


def confirm(question: str, default: bool | None = None) -> bool:
    hint = {True: "Y/n", False: "y/N", None: "y/n"}[default]
    return choose(f"{question} [{hint}]", {"yes": True, "no": False}, default)


def complain(error: Exception) -> None:
    message = str(error)
    console().print(f"{message[:1].upper()}{message[1:]}.", style="yellow")
