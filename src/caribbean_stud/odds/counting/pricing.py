"""The terms of a question, and what each outcome is worth on them, as `game` pays it."""

import re
from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from caribbean_stud.game.errors import InputError, quoted
from caribbean_stud.game.formats.numbers import parse_number
from caribbean_stud.game.money import ZERO, Amount, Money
from caribbean_stud.game.ranking import Category
from caribbean_stud.game.rules import Rules, RulesSource
from caribbean_stud.game.showdown import Outcome, winnings


class ByOutcome(NamedTuple):
    """A number for each `Outcome`, in the order that every array of counts uses."""

    no_qualify: int
    win: int
    push: int
    lose: int
    fold: int


type Tally = tuple[ByOutcome, ...]
"""Deals by the player's `Category`."""


class Stakes(NamedTuple):
    """All that the best play depends on, apart from the cards."""

    rules: Rules
    ante: Money
    meter: Money | None = None
    """None unless the round includes the jackpot bet."""

    @staticmethod
    def read(rules: RulesSource, ante: Amount | None, jackpot: bool = False, meter: Amount | None = None) -> Stakes:
        """As a user gives them. By default the ante is the table minimum, and the meter its seed."""
        rules = Rules.load(rules)
        ante = read_ante(rules, ante)
        if jackpot not in (True, False):
            raise InputError(f"jackpot is True or False, not {quoted(jackpot)}")
        if meter is not None and not jackpot:
            raise InputError("the meter matters only with a jackpot bet")
        return Stakes(rules, ante, rules.require_jackpot().read_meter(meter) if jackpot else None)

    def forfeit(self, hand: Category) -> Money:
        return ZERO if self.meter is None else self.rules.require_jackpot().forfeit(hand, self.meter)

    def jackpot_net(self, hand: Category) -> int:
        """The cents that the jackpot bet nets, if the hand isn't folded."""
        if self.meter is None:
            return 0
        jackpot = self.rules.require_jackpot()
        return jackpot.prize(hand, self.meter).cents - jackpot.bet.cents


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


def in_money(antes: Fraction, ante: Money) -> Money:
    return Money.from_cents(round(antes * ante.cents))


def total(counted: Tally) -> int:
    return sum(map(sum, counted))


def priced(counted: Tally, stakes: Stakes) -> Iterator[tuple[int, int]]:
    """Each count of deals, with the player's net on the ante and raise in cents."""
    for hand, row in zip(Category, counted, strict=True):
        yield from zip(row, net_cents(stakes.rules, hand, stakes.ante), strict=True)


def edge(counted: Tally, stakes: Stakes) -> Fraction:
    """The house edge on the ante and raise, per ante."""
    won = sum(deals * net for deals, net in priced(counted, stakes))
    return Fraction(-won, total(counted) * stakes.ante.cents)


def round_edge(counted: Tally, stakes: Stakes) -> Fraction:
    """The same with any jackpot bet."""
    rows = zip(Category, counted, strict=True)
    won = sum(sum(row) * stakes.jackpot_net(hand) - row.fold * stakes.forfeit(hand).cents for hand, row in rows)
    return edge(counted, stakes) - Fraction(won, total(counted) * stakes.ante.cents)
