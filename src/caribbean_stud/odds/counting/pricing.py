"""The terms of a question, and what each outcome is worth on them, as `game` pays it."""

import re
from contextlib import suppress
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from caribbean_stud.game.errors import InputError, quoted
from caribbean_stud.game.formats.numbers import parse_number
from caribbean_stud.game.money import Amount, Money
from caribbean_stud.game.ranking import Category
from caribbean_stud.game.rules import Rules
from caribbean_stud.game.showdown import Outcome, winnings


class ByOutcome(NamedTuple):
    """A number for each `Outcome`, in the order that every array of counts uses."""

    no_qualify: int
    win: int
    push: int
    lose: int
    fold: int


def read_ante(rules: Rules, ante: Amount | None) -> Money:
    """An ante as a user gives it; the table minimum if they give none."""
    if ante is None:
        return rules.min_ante
    amount = Money.positive(ante, "the ante")
    rules.require_within_limits(amount)
    return amount


def read_count(count: object, what: str, most: int) -> int:
    """A whole number as a user gives it: 10000, "10,000" or "1e4"."""
    with suppress(ValueError):
        text = str(count).strip()
        number = Fraction(text) if re.fullmatch(r"[\d.]{1,20}[eE]\+?\d\d?", text) else parse_number(text)
        if number.denominator == 1 and 1 <= number <= most:
            return int(number)
    raise InputError(f"{what} must be a whole number from 1 to {most:,}, not {quoted(count)}")


@lru_cache(maxsize=4096)
def net_cents(rules: Rules, category: Category, ante: Money) -> ByOutcome:
    """The player's net on the ante and raise together."""
    return ByOutcome(
        *(
            sum(part.cents for part in winnings(rules, Outcome(outcome), category, ante))
            for outcome in ByOutcome._fields
        )
    )
