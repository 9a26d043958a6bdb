"""The kinds of step: each reads an answer as people type it, and marks it."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Protocol

from caribbean_stud.casino.drills.questions import Mark, Prompt
from caribbean_stud.game.bets import Wager
from caribbean_stud.game.errors import InputError, quoted
from caribbean_stud.game.money import ZERO, Money
from caribbean_stud.game.settlement import Line

NONE, ALL = "none", "all"
_DEALERS_WORDS = {
    "take": ("lose", "loses", "lost", "collect"),
    "push": ("stand-off", "standoff", "stand off", "return", "tie"),
    "tie": ("push", "stand-off", "standoff", "stand off"),
    "dealer": ("house",),
    "yes": ("qualifies",),
    "no": ("no hand",),
}


class Skill(StrEnum):
    """What a step tests in a dealer."""

    BETS = "Checking bets"
    FEE = "Exchange fees"
    RAISES = "Checking raises"
    QUALIFYING = "Qualifying"
    READING = "Reading hands"
    ORDER = "Order of settling"
    TURNING_UP = "Turning hands up"
    ANTE = "Paying antes"
    RAISE = "Paying raises"
    CAP = "Capped wins"
    JACKPOT = "Jackpot prizes"
    ENVY = "Envy"
    BONUS = "The 5+1 bonus"


class Step(Protocol):
    @property
    def skill(self) -> str: ...

    @property
    def prompt(self) -> Prompt: ...

    def mark(self, answer: str) -> Mark:
        """Raises `InputError` for an answer that can't be read, which then doesn't count."""


def word_in(answer: str, words: Sequence[str]) -> str | None:
    """The word that this answer is the start of, or else that a dealer would mean by it."""
    start = answer.strip().lower()
    spellings = [*zip(words, words, strict=True), *((w, other) for w in words for other in _DEALERS_WORDS.get(w, ()))]
    return next((word for word, spelling in spellings if start and spelling.startswith(start)), None)


def _amount(answer: str, wanted: str) -> Money:
    """With or without the verb that a dealer would say first."""
    if not re.search(r"\d", answer):
        raise InputError(f"give {wanted}, not {quoted(answer)}")
    return Money(re.sub(r"^(pay|win|charge)s?\s*", "", answer.lower().strip()))


def sentence(text: str) -> str:
    return f"{text[:1].upper()}{text[1:]}."


def read_choice(answer: str, choices: Sequence[str]) -> str:
    if word := word_in(answer, choices):
        return word
    raise InputError(f"answer {', '.join(choices[:-1])} or {choices[-1]}, not {quoted(answer)}")


def spell_seats(seats: Sequence[int]) -> str:
    return f"seat{'s' * (len(seats) > 1)} {', '.join(map(str, seats))}" if seats else NONE


@dataclass(frozen=True)
class Choice:
    skill: Skill
    topic: str
    prompt: Prompt
    expected: str
    why: str

    def mark(self, answer: str) -> Mark:
        given = read_choice(answer, self.prompt.choices)
        return Mark(self.topic, given, self.expected, given == self.expected, self.why)


@dataclass(frozen=True)
class Seats:
    skill: Skill
    topic: str
    prompt: Prompt
    expected: Sequence[int]
    why: str
    about: Mapping[int, str]
    """What each seat did, to say if it was wrongly named or left out."""

    def mark(self, answer: str) -> Mark:
        given, expected = self._read(answer), list(self.expected)
        if self.prompt.kind == "seats":
            given, expected = sorted(given), sorted(expected)
        faults: dict[str, list[int]] = {}
        for seat in sorted(set(given).symmetric_difference(expected).intersection(self.about)):
            faults.setdefault(self.about[seat], []).append(seat)
        why = " ".join([*(f"{spell_seats(seats).capitalize()} {did}." for did, seats in faults.items()), self.why])
        return Mark(self.topic, spell_seats(given), spell_seats(expected), given == expected, why)

    def _read(self, answer: str) -> list[int]:
        if self.prompt.kind == "seats" and (word := word_in(answer, (NONE, "0", "nobody", "all seats", "everyone"))):
            return list(map(int, self.prompt.choices)) if word in ("all seats", "everyone") else []
        digits = re.sub(r"seats?|and|[\s,;>-]", "", answer.lower())
        if not digits or not set(digits) <= set(self.prompt.choices):
            example = f"such as 2 5, or {ALL}, or {NONE}" if self.prompt.kind == "seats" else "one after another"
            raise InputError(f"give seat numbers from 1 to {self.prompt.choices[-1]}, {example}, not {quoted(answer)}")
        if len(set(digits)) < len(digits):
            raise InputError(f"{quoted(answer)} names a seat twice")
        return list(map(int, digits))


@dataclass(frozen=True)
class Fee:
    prompt: Prompt
    expected: Money
    why: str

    skill = Skill.FEE

    def mark(self, answer: str) -> Mark:
        given = _amount(re.sub(r"(?i)^\s*(take|collect)(?=.*\d)", "", answer), "the fee, such as 10 or 7.50")
        if given < ZERO:
            raise InputError(f"a fee can't be negative: {given:,}")
        error = abs(given - self.expected)
        fault = f"{'Over' if given > self.expected else 'Under'}charged by {error:,}. " * bool(error)
        return Mark("Exchange fee", f"{given:,}", f"{self.expected:,}", not error, fault + self.why, error)


@dataclass(frozen=True)
class Payment:
    """One wager. The answer is what it wins, without the stake; or a push; or that the house takes it."""

    skill: Skill
    line: Line
    why: str
    slips: Mapping[Money, str]
    """Likely wrong amounts, and the fault in each."""
    name_seat: bool

    @property
    def _is_prize(self) -> bool:
        return self.line.wager in (Wager.JACKPOT, Wager.ENVY)

    @property
    def prompt(self) -> Prompt:
        line = self.line
        wager = f"{f'Seat {line.seat}: the' if self.name_seat else 'The'} {line.wager.label}"
        if line.wager is Wager.ENVY:
            return Prompt("payment", f"{wager}. What is paid in all?", (), line.seat, line.wager)
        wager += f" of {line.stake:,}"
        if line.wager is Wager.BONUS:
            wager += ", with the dealer's first card as the upcard"
        asked = "What prize is paid?" if self._is_prize else "What does it win, not counting the stake?"
        choices = ("take",) if self._is_prize else ("push", "take")
        return Prompt("payment", f"{wager}. {asked}", choices, line.seat, line.wager)

    def mark(self, answer: str) -> Mark:
        line, paid = self.line, self._read(answer)
        error = abs(paid - line.paid)
        why = self.why
        if error:
            slip = self.slips.get(self._win(paid), "")
            why = f"{'Overpaid' if paid > line.paid else 'Underpaid'} by {error:,}{slip and ': '}{slip}. {why}"
        topic = f"Seat {line.seat} " * self.name_seat + line.wager.label
        return Mark(topic.capitalize(), self._spell(paid), self._spell(line.paid), not error, why, error)

    def _win(self, paid: Money) -> Money:
        return paid if self._is_prize else paid - self.line.stake

    def _spell(self, paid: Money) -> str:
        if not paid:
            return "take"
        return f"pay {self._win(paid):,}" if self._win(paid) else "push"

    def _read(self, answer: str) -> Money:
        """All that the answer would hand back to the player, as `Line.paid` is."""
        stake, words = self.line.stake, " or ".join(self.prompt.choices) or "0"
        if word := word_in(answer, self.prompt.choices):
            return stake if word == "push" else ZERO
        win = _amount(answer, f"the amount won, such as 25 or 7.50, or {words}")
        if win == -stake or (not win and self.line.wager.is_side_bet):
            return ZERO
        if win <= ZERO:
            raise InputError(f"a win is above zero: for a wager that doesn't win, answer {words}")
        return win if self._is_prize else stake + win
